#include "runtime/player/menu.hpp"

#include <array>

#include "runtime/game/hud.hpp"
#include "runtime/scene/lettering.hpp"

namespace kasuri {
namespace {

/// From the menu's middle to that of a value, and from there to its arrows.
constexpr double value_middle = 58;
constexpr double value_reach = 84;

void draw_chevron(DrawList& list, Vec2 tip, double side, Color color) {
  const std::array<Vec2, 3> corners{{tip + Vec2{-4 * side, -4}, tip, tip + Vec2{-4 * side, 4}}};
  stroke_path(list, corners, {.color = color, .width = 1.5 * list.lens.zoom / list.ui_scale});
}

void draw_gauge(DrawList& list, Vec2 middle, double level, Color color) {
  for (int i = 0; i < 10; ++i) {
    fill_box(list, Rect::around(middle + Vec2{13 * (i - 4.5), 0}, {5, 4}),
             faded(color, i + 0.5 < level * 10 ? 1 : 0.18), 1.5);
  }
}

}  // namespace

Rect Menu::row(std::size_t index) const {
  const Vec2 middle = top + Vec2{0, (static_cast<double>(index) + 0.5) * row_height};
  return Rect::around(middle, {width / 2, row_height / 2});
}

std::optional<std::size_t> Menu::row_at(Vec2 point) const {
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (row(i).contains(point)) return i;
  }
  return std::nullopt;
}

int Menu::side_at(Vec2 point) const {
  const double from_value = point.x - top.x - value_middle;
  return from_value < 0 && from_value > -value_reach - 16 ? -1 : 1;
}

void draw_menu(DrawList& list, Pictures& pictures, const Menu& menu, std::size_t selected,
               double opacity) {
  const Color accent = faded(hud_color::accent, opacity);
  for (std::size_t i = 0; i < menu.items.size(); ++i) {
    const MenuItem& item = menu.items[i];
    const Rect row = menu.row(i);
    const Vec2 middle = row.center();
    const Color color = faded(i == selected ? hud_color::text : hud_color::dim, opacity);

    if (i == selected) {
      stroke_box(list, row.grown(-2), {.color = faded(accent, 0.8), .width = 1.2, .fill = 0.2}, 9);
    }
    if (item.value.empty() && !item.level) {
      draw_text(list, pictures, item.label, middle,
                {.size = 16, .color = color, .align = TextAlign::center});
      continue;
    }

    const Vec2 value = middle + Vec2{value_middle, 0};
    draw_text(list, pictures, item.label, {row.min.x + 16, middle.y}, {.size = 15, .color = color});
    if (item.level) draw_gauge(list, value, *item.level, i == selected ? accent : color);
    draw_text(list, pictures, item.value, value,
              {.size = 14,
               .color = color,
               .align = TextAlign::center,
               .max_width = 2 * value_reach - 18});
    if (item.adjust) {
      draw_chevron(list, value - Vec2{value_reach, 0}, -1, color);
      draw_chevron(list, value + Vec2{value_reach, 0}, 1, color);
    }
  }
}

}  // namespace kasuri
