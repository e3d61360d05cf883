#include "runtime/player/fingerprint.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>

#include "shared/geometry/hash.hpp"

namespace kasuri {
namespace {

constexpr std::size_t fingerprint_size = 128;

std::uint64_t with_number(std::uint64_t hash, double number) {
  return mix(hash, static_cast<std::uint64_t>(std::llround(number)));
}

}  // namespace

Fingerprint fingerprint_of(const Playlist& game) {
  std::set<std::uint32_t> lowest;
  const auto add = [&lowest](std::uint64_t hash) {
    lowest.insert(static_cast<std::uint32_t>(hash >> 32U));
    if (lowest.size() > fingerprint_size) lowest.erase(std::prev(lowest.end()));
  };

  // The paths of files are left out, since an export changes them.
  for (const Playlist::Entry& entry : game.levels) {
    const Level& level = entry.stage->level;
    for (const Member& type : level.root["types"].members()) {
      add(with_number(hash_text(type.key), type.value["score"].number()));
    }
    for (const Object& object : level.objects) {
      const std::uint64_t type = hash_text(object.type);
      add(mix(type, hash_text(object.id)));
      add(with_number(with_number(type, object.at.x), object.at.y));
    }
  }
  return {lowest.begin(), lowest.end()};
}

Fingerprint fingerprint_in(const Value& kept) {
  Fingerprint fingerprint;
  for (const Value& hash : kept["fingerprint"].items()) {
    fingerprint.push_back(static_cast<std::uint32_t>(std::clamp(hash.number(), 0.0, 0x1p32 - 1)));
  }
  std::sort(fingerprint.begin(), fingerprint.end());
  return fingerprint;
}

Value fingerprint_value(const Fingerprint& fingerprint) {
  std::vector<Value> hashes;
  hashes.reserve(fingerprint.size());
  for (const std::uint32_t hash : fingerprint) {
    hashes.emplace_back(static_cast<double>(hash));
  }
  return Value::list(std::move(hashes));
}

double likeness(const Fingerprint& a, const Fingerprint& b) {
  Fingerprint either;
  std::set_union(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(either));
  either.resize(std::min(either.size(), fingerprint_size));
  if (either.empty()) return 1;

  const auto both = std::count_if(either.begin(), either.end(), [&](std::uint32_t hash) {
    return std::binary_search(a.begin(), a.end(), hash) &&
           std::binary_search(b.begin(), b.end(), hash);
  });
  return static_cast<double>(both) / static_cast<double>(either.size());
}

}  // namespace kasuri
