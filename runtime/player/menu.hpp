#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "runtime/scene/pictures.hpp"

namespace kasuri {

/// Nothing that can be pressed is narrower or lower, in pixels at 100%: CSS pixels, on the web.
constexpr double smallest_target = 44;

struct MenuItem {
  static constexpr int most_steps = 10;

  std::string label;
  std::function<void()> choose;

  std::string value;                ///< Shown at the right.
  std::function<void(int)> adjust;  ///< With -1 for left, or 1 for right.
  std::optional<int> step;          ///< Shown as a gauge, from 0 to `most_steps`.
  std::function<void(int)> set_step;
};

/// Where the parts of a row with a value are.
struct RowParts {
  explicit RowParts(Rect row);

  Rect label;
  Rect less;
  Rect value;
  Rect more;

  /// The step of a gauge at a point. It is 0 to the left of the first.
  int step_at(Vec2 point) const;
};

/// Items in one column, or in two.
struct PageMenu {
  std::vector<MenuItem> items;
  Rect first_row;
  std::size_t rows = 1;  ///< In a column.

  Rect row(std::size_t index) const;
};

/// A screen with a menu. Its boxes are in the units of its lens, each at least a pixel at 100% in
/// any window of 320 by 500, or 560 by 300, unless a game has added many rows to its title menu.
struct Page {
  Lens lens;
  Rect head;  ///< For the heading, and what goes with it.
  PageMenu menu;
  Rect foot;  ///< For hints.
};

struct PageNeeds {
  double head_height = 0;
  double foot_height = 0;
};

/// Head, menu and foot go one above the other. In a window too low for that, a tall head goes
/// beside the menu, and a menu under a low one takes two columns.
Page lay_out_page(Vec2 window, double ui_scale, PageNeeds needs, std::vector<MenuItem> items);

/// The items go side by side at the bottom, and the head is all the rest.
Page lay_out_card_page(Vec2 window, double ui_scale, std::vector<MenuItem> items);

void draw_menu(DrawList& list, Pictures& pictures, const PageMenu& menu, std::size_t selected,
               double opacity = 1);

}  // namespace kasuri
