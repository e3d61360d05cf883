#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "runtime/scene/pictures.hpp"

namespace kasuri {

struct MenuItem {
  std::string label;
  std::function<void()> choose;

  std::string value;                ///< Shown at the right.
  std::function<void(int)> adjust;  ///< With -1 for left, or 1 for right.
  std::optional<double> level;      ///< Shown as a gauge, from 0 to 1.
};

/// A column of items, in the units of hud_lens().
struct Menu {
  static constexpr double width = 320;
  static constexpr double row_height = 34;

  Vec2 top;  ///< The middle of its top edge.
  std::vector<MenuItem> items;

  Rect row(std::size_t index) const;
  std::optional<std::size_t> row_at(Vec2 point) const;

  /// What a click at this point of a row adjusts it by: -1 at the left of its value, else 1.
  int side_at(Vec2 point) const;
};

void draw_menu(DrawList& list, Pictures& pictures, const Menu& menu, std::size_t selected,
               double opacity = 1);

}  // namespace kasuri
