#include "runtime/media/font_file.hpp"

#include <stb/stb_truetype.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

namespace kasuri {
namespace {

using FontOffset = std::uint64_t;

/// A font's numbers are big-endian. What lies past the end counts as 0.
struct FontBytes {
  std::string_view bytes;

  std::uint64_t number(FontOffset at, std::uint64_t size = 2) const {
    std::uint64_t sum = 0;
    for (FontOffset i = at; i < at + size; ++i) {
      const char byte = i < bytes.size() ? bytes[static_cast<std::size_t>(i)] : '\0';
      sum = sum << 8U | static_cast<unsigned char>(byte);
    }
    return sum;
  }

  bool reach(FontOffset end) const { return end <= bytes.size(); }
};

/// A subtable of `cmap`, which gives each character its glyph.
bool is_whole_character_map(FontBytes font, FontOffset map) {
  switch (font.number(map)) {
    case 0:
      return font.reach(map + std::max<FontOffset>(font.number(map + 2), 4));
    case 6:
      return font.reach(map + 10 + 2 * font.number(map + 8));
    case 12:
    case 13:
      return font.reach(map + 16 + 12 * font.number(map + 12, 4));
    case 4:
      break;
    default:
      return font.reach(map + 2);
  }

  // The search goes by its own two numbers, and not by the count of segments.
  const FontOffset column = font.number(map + 6) / 2 * 2;
  const FontOffset searched = std::max<FontOffset>(font.number(map + 8), 2) + font.number(map + 12);
  for (FontOffset end = map + 14; end + 2 <= map + 14 + searched; end += 2) {
    const FontOffset link = end + 2 + 3 * column;
    if (!font.reach(link + 2)) return false;

    // Many fonts link U+FFFF, which is no character, to nowhere.
    const std::uint64_t first = font.number(end + 2 + column);
    const std::uint64_t last = std::min<std::uint64_t>(font.number(end), 0xfffe);
    if (font.number(link) == 0 || first > last) continue;
    if (!font.reach(link + font.number(link) + 2 * (last - first + 1))) return false;
  }
  return true;
}

/// Where an INDEX of a `CFF ` table has the start of an item; for its count, its end.
FontOffset cff_item(FontBytes cff, FontOffset index, std::uint64_t item) {
  const std::uint64_t count = cff.number(index);
  const std::uint64_t size = cff.number(index + 2, 1);
  if (count == 0) return index + 2;

  const std::uint64_t offset = size > 4 ? 0 : cff.number(index + 3 + item * size, size);
  return offset == 0 ? cff.bytes.size() + 1 : index + 2 + (count + 1) * size + offset;
}

FontOffset cff_index_end(FontBytes cff, FontOffset index) {
  return cff_item(cff, index, cff.number(index));
}

/// The two first operands that a DICT has for an operator. One that is missing is 0, and one that
/// can be no offset is past any file's end.
std::vector<FontOffset> cff_operands(FontBytes cff, FontOffset at, FontOffset end,
                                     std::uint64_t wanted) {
  constexpr FontOffset nowhere = 1U << 31U;
  std::vector<FontOffset> operands;
  while (at < end) {
    const std::uint64_t lead = cff.number(at++, 1);
    if (lead < 28) {
      if ((lead == 12 ? 0x100 + cff.number(at++, 1) : lead) == wanted) {
        operands.resize(2);
        return operands;
      }
      operands.clear();
    } else if (lead == 30) {
      for (bool is_last = false; at < end && !is_last; ++at) {
        is_last = cff.number(at, 1) % 16 == 15 || cff.number(at, 1) / 16 == 15;
      }
      operands.push_back(nowhere);
    } else {
      const std::uint64_t size = lead == 28 ? 2 : lead == 29 ? 4 : lead > 246 && lead < 255 ? 1 : 0;
      const std::uint64_t rest = cff.number(at, size);
      at += size;
      operands.push_back(at > end                     ? nowhere
                         : size > 1                   ? rest
                         : lead >= 139 && lead <= 246 ? lead - 139
                         : lead > 246 && lead <= 250  ? (lead - 247) * 256 + rest + 108
                                                      : nowhere);
    }
  }
  return {0, 0};
}

/// Whether a `CFF ` table has all that is read as a font is opened.
bool is_whole_cff(FontBytes cff) {
  const FontOffset dicts = cff_index_end(cff, cff.number(2, 1));
  const FontOffset strings = cff_index_end(cff, dicts);
  const FontOffset top = cff_item(cff, dicts, 0);
  const FontOffset top_end = cff_item(cff, dicts, 1);
  if (cff.number(dicts) == 0 || top > top_end || !cff.reach(top_end)) return false;

  const std::vector<FontOffset> own = cff_operands(cff, top, top_end, 18);
  const FontOffset own_end = own[1] + own[0];
  if (!cff.reach(own_end) || !cff.reach(cff_operands(cff, top, top_end, 0x125)[0])) return false;

  // The global and the private subroutines, the glyphs, and the fonts within a CID font.
  const FontOffset subroutines = cff_operands(cff, own[1], own_end, 19)[0];
  const auto is_whole = [&](FontOffset at) { return at == 0 || cff.reach(cff_index_end(cff, at)); };
  return is_whole(cff_index_end(cff, strings)) &&
         is_whole(subroutines == 0 ? 0 : own[1] + subroutines) &&
         is_whole(cff_operands(cff, top, top_end, 17)[0]) &&
         is_whole(cff_operands(cff, top, top_end, 0x124)[0]);
}

bool is_whole_simple_glyph(FontBytes font, FontOffset glyph) {
  const FontOffset instructions = glyph + 10 + 2 * font.number(glyph);
  const std::uint64_t points = font.number(instructions - 2) + 1;
  bool ends_in_lone_point = points == 1;
  for (FontOffset end = glyph + 10; end < instructions; end += 2) {
    ends_in_lone_point = ends_in_lone_point || font.number(end) + 2 == points;
  }

  FontOffset at = instructions + 2 + font.number(instructions);
  std::uint64_t coordinates = 0;
  std::uint64_t flags = 0;
  for (std::uint64_t point = 0; point < points;) {
    flags = font.number(at++, 1);
    const std::uint64_t repeats = (flags & 8U) != 0 ? font.number(at++, 1) : 0;
    const std::uint64_t count = std::min(repeats + 1, points - point);
    for (const std::uint64_t axis : {flags, flags >> 1U}) {
      coordinates += count * ((axis & 2U) != 0 ? 1 : (axis & 16U) != 0 ? 0 : 2);
    }
    point += count;
  }

  // For a contour that starts off the curve, the next point is read, even if there is none.
  return font.reach(at + coordinates) && ((flags & 1U) != 0 || !ends_in_lone_point);
}

/// `parts_left` ends a glyph that is made of itself.
bool is_whole_outline(FontBytes font, const stbtt_fontinfo& info, std::uint64_t index,
                      int& parts_left) {
  if (index >= static_cast<std::uint64_t>(info.numGlyphs) || --parts_left < 0) return false;

  const std::uint64_t size = info.indexToLocFormat == 0 ? 2 : 4;
  const FontOffset entry = static_cast<FontOffset>(info.loca) + index * size;
  if (!font.reach(entry + 2 * size)) return false;
  if (font.number(entry, size) == font.number(entry + size, size)) return true;

  const FontOffset glyph = static_cast<FontOffset>(info.glyf) + font.number(entry, size) * 4 / size;
  const std::uint64_t contours = font.number(glyph);
  if (!font.reach(glyph + 10)) return false;
  if (contours < 0x8000) return contours == 0 || is_whole_simple_glyph(font, glyph);

  for (FontOffset part = glyph + 10;;) {
    const std::uint64_t flags = font.number(part);
    const auto has = [flags](unsigned bits) { return (flags & bits) == bits; };
    if (!is_whole_outline(font, info, font.number(part + 2), parts_left)) return false;

    part += has(3) ? 8U : has(2) ? 6U : 4U;
    part += has(8) ? 2U : has(0x40) ? 4U : has(0x80) ? 8U : 0U;
    if (!has(0x20)) return font.reach(part);
  }
}

/// Past the table of contents: whether the font could be opened, and its tables can be read.
bool opens_whole(FontBytes font, FontOffset start, std::map<std::string_view, FontOffset> tables,
                 stbtt_fontinfo& info) {
  const FontOffset cmap = tables["cmap"];
  const std::uint64_t metrics = font.number(tables["hhea"] + 34);
  if (!font.reach(cmap + 4 + 8 * font.number(cmap + 2)) || !font.reach(tables["head"] + 52) ||
      !font.reach(tables["maxp"] + 6) || !font.reach(tables["hhea"] + 36) || metrics == 0 ||
      !font.reach(tables["hmtx"] + 4 * metrics) || font.number(tables["head"] + 18) == 0) {
    return false;
  }

  const bool is_cff = tables["glyf"] == 0;
  const FontBytes cff{font.bytes.substr(static_cast<std::size_t>(tables["CFF "]))};
  if (is_cff && !is_whole_cff(cff)) return false;

  const auto* data = reinterpret_cast<const unsigned char*>(font.bytes.data());
  if (stbtt_InitFont(&info, data, static_cast<int>(start)) == 0) return false;
  if (is_cff) {
    // It keeps within these sizes, but has only guessed them.
    const int excess = info.cff.size - static_cast<int>(cff.bytes.size());
    info.cff.size -= excess;
    info.fdselect.size = std::max(info.fdselect.size - excess, 0);
  }
  return is_whole_character_map(font, static_cast<std::uint32_t>(info.index_map));
}

}  // namespace

std::string font_trouble(std::string_view bytes) {
  stbtt_fontinfo font;
  return open_font(bytes, font);
}

std::string open_font(std::string_view bytes, stbtt_fontinfo& font) {
  const FontBytes file{bytes};
  const std::string_view tag = bytes.substr(0, 4);
  if (bytes.empty()) return "the file is empty";
  if (tag == "wOFF" || tag == "wOF2") {
    return "it is a WOFF font, which is packed for the web; use its .ttf or .otf file";
  }
  if (tag == "PK\3\4") return "it is a zip archive; unpack it, and use the .ttf or .otf file in it";
  if (tag != "ttcf" && tag != "OTTO" && tag != "true" && file.number(0, 4) != 0x10000) {
    return "it is not a TrueType or OpenType font (.ttf, .otf or .ttc)";
  }

  constexpr const char* cut_short = "the font is cut short";
  const FontOffset start = tag == "ttcf" ? file.number(12, 4) : 0;
  const FontOffset end = start + 12 + 16 * file.number(start + 4);
  if (!file.reach(end)) return cut_short;

  std::map<std::string_view, FontOffset> tables;
  bool has_outlines = false;
  for (FontOffset entry = start + 12; entry < end; entry += 16) {
    const FontOffset table = file.number(entry + 8, 4);
    const std::uint64_t length = file.number(entry + 12, 4);
    if (!file.reach(table + length)) return cut_short;

    const std::string_view name = bytes.substr(static_cast<std::size_t>(entry), 4);
    tables.emplace(name, table);
    has_outlines = has_outlines || (length > 0 && (name == "glyf" || name == "CFF "));
  }
  if (tables.count("CFF2") > 0) {
    return "it is a variable font with CFF2 outlines; use its .ttf file, or one of a fixed weight";
  }
  if (!has_outlines) return "the font has only bitmaps, and no outlines; use its .ttf version";
  if (!opens_whole(file, start, std::move(tables), font)) {
    return "the font is damaged, or does not say which Unicode characters it has";
  }
  return {};
}

bool is_sound_glyph(std::string_view bytes, const stbtt_fontinfo& font, int glyph) {
  int parts_left = 64;
  if (glyph < 0 || glyph >= font.numGlyphs) return false;
  if (font.cff.size == 0 &&
      !is_whole_outline({bytes}, font, static_cast<std::uint64_t>(glyph), parts_left)) {
    return false;
  }

  // Its picture is as large as its box says.
  constexpr float most_ems = 8;
  int left = 0;
  int bottom = 0;
  int right = 0;
  int top = 0;
  stbtt_GetGlyphBox(&font, glyph, &left, &bottom, &right, &top);
  const float em = stbtt_ScaleForMappingEmToPixels(&font, 1);
  const auto is_within = [&](int low, int high) {
    return low <= high && static_cast<float>(low) * em > -most_ems &&
           static_cast<float>(high) * em < most_ems;
  };
  return is_within(left, right) && is_within(bottom, top);
}

}  // namespace kasuri
