#include "shared/check/expansion.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "shared/geometry/hash.hpp"
#include "shared/level/fields.hpp"
#include "shared/level/limits.hpp"

namespace kasuri {

namespace {

/// What a type takes in memory for the keys that it leaves out, in values.
constexpr std::uint64_t values_of_defaults = 16;
constexpr std::uint64_t bytes_in_a_value = 64;

/// Whether objects that differ in this key share all else in play.
bool is_own_to_object(const Member& member) {
  const std::string_view key = member.key;
  return key == "velocity" || key == "health" || key == "name" || key == "group" || key == "meta";
}

std::uint64_t variant_hash(const Object& object) {
  std::uint64_t hash = hash_text(object.type);
  for (const Member& member : object.overrides.members()) {
    if (!is_own_to_object(member))
      hash = mix(mix(hash, hash_text(member.key)), member.value.hash());
  }
  return hash;
}

struct TypeSize {
  std::uint64_t values = 0;
  std::uint64_t phases = 0;

  std::uint64_t expanded() const { return values * (1 + phases); }
};

/// Without `seen`, objects with equal overrides each count, which is quicker and errs upwards.
std::uint64_t expanded_values(const Level& level, std::unordered_set<std::uint64_t>* seen) {
  std::unordered_map<std::string_view, TypeSize> types;
  std::uint64_t total = 0;
  for (const Member& type : level.root["types"].members()) {
    const TypeSize size{
        values_of_defaults + type.key.size() / bytes_in_a_value + values_in(type.value),
        type.value["phases"].items().size()};
    types.emplace(type.key, size);
    total += size.expanded();
  }

  for (const Object& object : level.objects) {
    if (total > limits::expanded_values) break;
    const auto overrides = object.overrides.members();
    if (std::all_of(overrides.begin(), overrides.end(), is_own_to_object)) continue;
    if (seen != nullptr && !seen->insert(variant_hash(object)).second) continue;

    TypeSize size = types[object.type];
    size.values += values_in(object.overrides);
    if (const Value* phases = object.overrides.find("phases")) size.phases = phases->items().size();
    total += size.expanded();
  }
  return total;
}

}  // namespace

std::uint64_t values_in(const Value& value) {
  std::uint64_t count = 1 + value.text().size() / bytes_in_a_value;
  for (const Value& item : value.items()) {
    count += values_in(item);
  }
  for (const Member& member : value.members()) {
    if (member.key != "meta") count += values_in(member.value);
  }
  return count;
}

std::size_t members_of_wave(const Value& wave) {
  if (!wave.is_record()) return std::size_t{1};
  const double usual = type_record().find("wave")->record->find("count")->fallback->number();
  return static_cast<std::size_t>(std::clamp(wave["count"].number(usual), 1.0, 1000.0));
}

std::size_t objects_with_waves(const Level& level) {
  std::vector<std::pair<std::string_view, std::size_t>> waves;
  for (const Member& type : level.root["types"].members()) {
    if (type.value.has("wave")) waves.emplace_back(type.key, members_of_wave(type.value["wave"]));
  }
  std::sort(waves.begin(), waves.end());

  std::size_t count = 0;
  for (const Object& object : level.objects) {
    const auto wave = std::lower_bound(waves.begin(), waves.end(),
                                       std::pair(std::string_view(object.type), std::size_t{0}));
    if (const Value* own = object.overrides.find("wave")) {
      count += members_of_wave(*own);
    } else {
      count += wave != waves.end() && wave->first == object.type ? wave->second : 1;
    }
  }
  return count;
}

bool expands_too_far(const Level& level) {
  std::unordered_set<std::uint64_t> seen;
  return expanded_values(level, nullptr) > limits::expanded_values &&
         expanded_values(level, &seen) > limits::expanded_values;
}

}  // namespace kasuri
