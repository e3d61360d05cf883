#pragma once

#include <string>
#include <string_view>

#include "runtime/scene/pictures.hpp"

namespace kasuri {

enum class TextAlign { left, center, right };

struct TextStyle {
  double size = 14;  ///< In the units of the list's lens, like `at`.
  Color color;
  TextAlign align = TextAlign::left;
  double tracking = 0;  ///< Extra space between letters, as a share of the size.
  bool shadow = false;
  double max_width = 0;  ///< Longer text is cut, and ends with an ellipsis. 0 for no limit.
};

/// One line of UTF-8. `at.y` is halfway up the capitals.
void draw_text(DrawList& list, Pictures& pictures, std::string_view text, Vec2 at,
               const TextStyle& style);

double text_width(Pictures& pictures, std::string_view text, const TextStyle& style);

/// Breaks text into lines no wider than `width`, at spaces where there are any.
std::vector<std::string> wrap_lines(Pictures& pictures, std::string_view text,
                                    const TextStyle& style, double width);

}  // namespace kasuri
