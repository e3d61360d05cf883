#include "runtime/scene/lettering.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/scene/typeface.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

constexpr int measuring_size = 16;
constexpr char32_t ellipsis = U'\u2026';

double letter_advance(Pictures& pictures, char32_t letter, const TextStyle& style) {
  return (pictures.glyph(letter, measuring_size).advance / measuring_size + style.tracking) *
         style.size;
}

double letters_width(Pictures& pictures, std::u32string_view letters, const TextStyle& style) {
  double width = 0;
  for (const char32_t letter : letters) {
    width += letter_advance(pictures, letter, style);
  }
  return letters.empty() ? 0 : width - style.tracking * style.size;
}

/// How many of the first letters fit.
std::size_t letters_within(Pictures& pictures, std::u32string_view letters, const TextStyle& style,
                           double width) {
  std::size_t count = 0;
  for (; count < letters.size(); ++count) {
    width -= letter_advance(pictures, letters[count], style);
    if (width < -style.tracking * style.size - 1e-6) break;
  }
  return count;
}

std::u32string shown_letters(Pictures& pictures, std::string_view text, const TextStyle& style) {
  std::u32string letters = code_points(text);
  if (style.max_width > 0 &&
      letters_within(pictures, letters, style, style.max_width) < letters.size()) {
    const double room = style.max_width - letter_advance(pictures, ellipsis, style);
    letters.resize(letters_within(pictures, letters, style, room));
    letters += ellipsis;
  }
  return letters;
}

/// Japanese and Chinese break between any two letters, but for those that belong to a neighbour.
bool can_break_between(char32_t before, char32_t after) {
  constexpr std::u32string_view never_last = U"「『（【〈《";
  constexpr std::u32string_view never_first =
      U"、。，．・：！？」』）】〉》ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ";
  return after == U' ' || (never_last.find(before) == std::u32string_view::npos &&
                           never_first.find(after) == std::u32string_view::npos);
}

}  // namespace

void draw_text(DrawList& list, Pictures& pictures, std::string_view text, Vec2 at,
               const TextStyle& style) {
  const double shown_size = style.size * list.lens.zoom;
  if (shown_size < 3) return;

  const std::u32string letters = shown_letters(pictures, text, style);
  const double width = letters_width(pictures, letters, style);
  const int pixels = static_cast<int>(std::lround(std::min(shown_size, 160.0)));
  const double unit = shown_size > 160 ? style.size / 160 : 1 / list.lens.zoom;

  // The baseline lies on a whole pixel, which keeps small text crisp.
  Vec2 start = list.lens.to_target(at + Vec2{0, style.size * capital_height / 2});
  start = list.lens.to_field({start.x, std::round(start.y)});
  if (style.align != TextAlign::left) {
    start.x -= style.align == TextAlign::center ? width / 2 : width;
  }

  const auto write = [&](Vec2 pen, Color color) {
    for (const char32_t letter : letters) {
      const Glyph& glyph = pictures.glyph(letter, pixels);
      draw_patch(list, glyph.patch, pen + (glyph.offset + glyph.size / 2) * unit, glyph.size * unit,
                 color);
      pen.x += letter_advance(pictures, letter, style);
    }
  };
  if (style.shadow) {
    const double drop = std::max(1.0, std::round(shown_size / 16)) / list.lens.zoom;

    // A game with light panels has dark letters, which a black shadow would smear.
    Color shadow = list.colors.panel.g > 128 ? list.colors.panel : Color{0, 0, 0};
    shadow.a = style.color.a;
    write(start + Vec2{0, drop}, faded(shadow, 0.65));
  }
  write(start, style.color);
}

double text_width(Pictures& pictures, std::string_view text, const TextStyle& style) {
  return letters_width(pictures, shown_letters(pictures, text, style), style);
}

std::vector<std::string> wrap_lines(Pictures& pictures, std::string_view text,
                                    const TextStyle& style, double width) {
  const std::u32string letters = code_points(text);
  std::vector<std::string> lines;
  for (std::u32string_view rest = letters; !rest.empty();) {
    std::size_t count = std::max<std::size_t>(letters_within(pictures, rest, style, width), 1);
    if (count < rest.size()) {
      const std::size_t space = rest.rfind(U' ', count);
      if (space != std::u32string_view::npos && space > 0) count = space;
      while (count > 1 && !can_break_between(rest[count - 1], rest[count])) {
        --count;
      }
    }

    std::string& line = lines.emplace_back();
    for (const char32_t letter : rest.substr(0, count)) {
      append_utf8(line, letter);
    }
    rest.remove_prefix(std::min(rest.find_first_not_of(U' ', count), rest.size()));
  }
  return lines;
}

}  // namespace kasuri
