#include "runtime/media/font_file.hpp"

#include <stb/stb_truetype.h>

#include <cstdint>
#include <set>

namespace kasuri {
namespace {

/// A font's numbers are big-endian. What lies past the end counts as 0.
std::uint64_t font_number(std::string_view bytes, std::uint64_t at, std::uint64_t size) {
  std::uint64_t number = 0;
  for (std::uint64_t i = at; i < at + size; ++i) {
    const char byte = i < bytes.size() ? bytes[static_cast<std::size_t>(i)] : '\0';
    number = number << 8U | static_cast<unsigned char>(byte);
  }
  return number;
}

}  // namespace

std::string font_trouble(std::string_view bytes) {
  const std::string_view tag = bytes.substr(0, 4);
  if (bytes.empty()) return "the file is empty";
  if (tag == "wOFF" || tag == "wOF2") {
    return "it is a WOFF font, which is packed for the web; use its .ttf or .otf file";
  }
  if (tag == "PK\3\4") return "it is a zip archive; unpack it, and use the .ttf or .otf file in it";
  if (tag != "ttcf" && tag != "OTTO" && tag != "true" && font_number(bytes, 0, 4) != 0x10000) {
    return "it is not a TrueType or OpenType font (.ttf, .otf or .ttc)";
  }

  // stb_truetype trusts the table directory, so that is checked first.
  constexpr const char* cut_short = "the font is cut short";
  const std::uint64_t start = tag == "ttcf" ? font_number(bytes, 12, 4) : 0;
  const std::uint64_t end = start + 12 + 16 * font_number(bytes, start + 4, 2);
  if (end > bytes.size()) return cut_short;

  std::set<std::string_view> tables;
  for (std::uint64_t entry = start + 12; entry < end; entry += 16) {
    const std::uint64_t length = font_number(bytes, entry + 12, 4);
    if (font_number(bytes, entry + 8, 4) + length > bytes.size()) return cut_short;
    if (length > 0) tables.insert(bytes.substr(static_cast<std::size_t>(entry), 4));
  }
  if (tables.count("CFF2") > 0) {
    return "it is a variable font with CFF2 outlines; use its .ttf file, or one of a fixed weight";
  }
  if (tables.count("glyf") + tables.count("CFF ") == 0) {
    return "the font has only bitmaps, and no outlines; use its .ttf version";
  }

  stbtt_fontinfo font;
  const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
  if (stbtt_InitFont(&font, data, static_cast<int>(start)) == 0) {
    return "the font is damaged, or does not say which Unicode characters it has";
  }
  return {};
}

}  // namespace kasuri
