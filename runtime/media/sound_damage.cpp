#include "runtime/media/sound_damage.hpp"

#include <algorithm>
#include <cstdint>

namespace kasuri {
namespace {

/// Of as many of its bytes as there are.
std::uint64_t little_endian_at(std::string_view bytes, std::size_t at, std::size_t size) {
  const std::string_view digits = bytes.substr(std::min(at, bytes.size()), size);
  std::uint64_t number = 0;
  for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit) {
    number = number << 8U | static_cast<unsigned char>(*digit);
  }
  return number;
}

/// The page that `rest` starts with; empty if that is not all there.
std::string_view ogg_page(std::string_view rest) {
  constexpr std::size_t header = 27;
  if (rest.size() < header || !rest.starts_with("OggS")) return {};

  // The header ends with a count of segments, and is followed by the length of each.
  const std::size_t segments = static_cast<unsigned char>(rest[header - 1]);
  std::size_t size = header + segments;
  for (const char length : rest.substr(header, segments)) {
    size += static_cast<unsigned char>(length);
  }
  return size <= rest.size() ? rest.substr(0, size) : std::string_view();
}

bool has_right_checksum(std::string_view page) {
  constexpr std::size_t place = 22;
  std::uint32_t sum = 0;
  for (std::size_t i = 0; i < page.size(); ++i) {
    const bool is_itself = i >= place && i < place + 4;
    if (!is_itself) sum ^= std::uint32_t{static_cast<unsigned char>(page[i])} << 24U;
    for (int bit = 0; bit < 8; ++bit) {
      sum = sum << 1U ^ (sum >> 31U) * 0x04c11db7U;
    }
  }
  return sum == little_endian_at(page, place, 4);
}

}  // namespace

bool has_sound_ogg_headers(std::string_view file) {
  for (int count = 0;; ++count) {
    // A page's position in the sound is 0 for a header, and all ones if no packet ends on it.
    const std::uint64_t position = little_endian_at(file, 6, 8);
    const bool is_audio = position != 0 && position != UINT64_MAX;
    const std::string_view page = ogg_page(file);
    if (page.empty()) return is_audio && count >= 2;
    if (!has_right_checksum(page)) return false;
    if (is_audio) return true;
    file.remove_prefix(page.size());
  }
}

bool has_last_ogg_page(std::string_view file) {
  const std::string_view page = ogg_page(file.substr(std::min(file.rfind("OggS"), file.size())));
  return !page.empty() && (page[5] & 4) != 0;
}

}  // namespace kasuri
