#include "runtime/media/jpeg.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>

namespace kasuri {
namespace {

/// 0 for a number that lies past the end.
std::size_t number_at(std::string_view bytes, std::size_t at, std::size_t size, bool big_endian) {
  if (at > bytes.size() || size > bytes.size() - at) return 0;

  std::size_t number = 0;
  for (std::size_t i = 0; i < size; ++i) {
    number = number << 8U | static_cast<unsigned char>(bytes[at + (big_endian ? i : size - 1 - i)]);
  }
  return number;
}

struct JpegSegment {
  char marker = 0;
  std::string_view body;
};

/// Takes the next segment off the front of `rest`, passing over coded pixels and padding.
std::optional<JpegSegment> take_segment(std::string_view& rest) {
  while (true) {
    rest.remove_prefix(std::min(rest.find('\xff'), rest.size()));
    if (rest.size() < 4 || rest[1] == '\xd9') return std::nullopt;

    const auto marker = static_cast<unsigned char>(rest[1]);
    if (marker >= 0xc0 && marker != 0xff && (marker < 0xd0 || marker > 0xd8)) break;
    rest.remove_prefix(1);
  }

  const std::size_t size = std::max<std::size_t>(number_at(rest, 2, 2, true), 2);
  const JpegSegment segment{rest[1], rest.substr(4, size - 2)};
  rest.remove_prefix(4 + segment.body.size());
  return segment;
}

/// EXIF is a TIFF structure in an APP1 segment, before the picture's data.
std::string_view exif_segment(std::string_view jpeg) {
  constexpr std::string_view label("Exif\0\0", 6);
  while (const std::optional<JpegSegment> segment = take_segment(jpeg)) {
    if (segment->marker == '\xda') break;
    if (segment->marker == '\xe1' && segment->body.starts_with(label)) {
      return segment->body.substr(label.size());
    }
  }
  return {};
}

/// Each table is a byte that names it, 16 counts of codes, and a value for each code.
bool are_huffman_tables(std::string_view rest) {
  while (!rest.empty()) {
    std::size_t codes = 0;
    for (std::size_t i = 1; i <= 16; ++i) {
      codes += number_at(rest, i, 1, true);
    }
    if (codes > 256 || 17 + codes > rest.size()) return false;
    rest.remove_prefix(17 + codes);
  }
  return true;
}

}  // namespace

PhotoTurn exif_turn(std::string_view file) {
  constexpr std::size_t orientation_tag = 0x112;
  constexpr std::size_t entry_bytes = 12;
  if (!file.starts_with("\xff\xd8")) return {};

  const std::string_view tiff = exif_segment(file.substr(2));
  const auto number = [tiff](std::size_t at, std::size_t size) {
    return number_at(tiff, at, size, tiff.starts_with("MM"));
  };

  const std::size_t directory = number(4, 4);
  for (std::size_t i = 0; i < number(directory, 2); ++i) {
    const std::size_t entry = directory + 2 + i * entry_bytes;
    if (number(entry, 2) != orientation_tag) continue;

    const std::size_t way = number(entry + 8, 2);
    return {.swaps = way >= 5 && way <= 8,
            .mirrors_x = way == 2 || way == 3 || way == 6 || way == 7,
            .mirrors_y = way == 3 || way == 4 || way == 7 || way == 8};
  }
  return {};
}

std::string_view jpeg_trouble(std::string_view file) {
  constexpr std::string_view rare_frames = "\xc3\xc9\xca\xcb";
  if (!file.starts_with("\xff\xd8") && !file.starts_with("\xff\xff")) return {};

  bool has_tables = false;
  while (const std::optional<JpegSegment> segment = take_segment(file)) {
    has_tables |= segment->marker == '\xc4';
    if (segment->marker == '\xda' && !has_tables) {
      return "lacks its Huffman tables, as a frame from a webcam may; save it as PNG";
    }
    if (rare_frames.find(segment->marker) != std::string_view::npos) {
      return "is lossless or has arithmetic coding, which cannot be read; save it as PNG";
    }
    if (segment->marker == '\xc4' && !are_huffman_tables(segment->body)) {
      return file.empty() ? "is cut off" : "is damaged";
    }
  }
  return {};
}

}  // namespace kasuri
