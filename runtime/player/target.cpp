#include "runtime/player/target.hpp"

#include <algorithm>
#include <array>

#include "runtime/game/hud.hpp"

namespace kasuri {
namespace {

void line_up(std::vector<Target>& buttons, Vec2 corner, double size, Vec2 direction) {
  for (Target& button : buttons) {
    button.box = {corner, corner + Vec2{size, size}};
    corner += direction * size;
  }
}

}  // namespace

Rect ButtonRoom::pause_button() const {
  const Vec2 half = Vec2{24, 24} * ui_scale;
  const Rect in_corner = Rect::around({window.x - 28 * ui_scale, 28 * ui_scale}, half);
  if (!in_corner.overlaps(view)) return in_corner;

  // Down the right side, and then down the left, to the first place that no item has.
  for (const double x : {view.max.x - half.x, view.min.x + half.x}) {
    for (int step = 0; !taken.empty() && (step + 4) * half.y < view.size().y; ++step) {
      const Rect spot = Rect::around({x, view.min.y + (step + 1) * half.y}, half);
      const auto covers = [&spot](Rect item) { return spot.grown(-3).overlaps(item); };
      if (std::none_of(taken.begin(), taken.end(), covers)) return spot;
    }
  }

  // A wide HUD has a gap beside the lives. Under a narrow one, it keeps clear of a boss's bar.
  const double zoom = std::max(hud_zoom(view.size()), ui_scale);
  const bool has_gap = view.size().x >= 440 * zoom;
  return Rect::around(has_gap ? Vec2{view.max.x - 138 * zoom, view.min.y + 24 * zoom}
                              : Vec2{view.max.x - half.x, view.min.y + 84 * zoom},
                      half);
}

void ButtonRoom::place_actions(std::vector<Target>& buttons) const {
  const double size = 68 * ui_scale;
  const double margin = 6 * ui_scale;
  if (view.min.x >= size + margin) {
    // Clear of a phone's rounded corner and its camera, if there is room.
    const double left = std::min(44 * ui_scale, view.min.x - size);
    return line_up(buttons, {left, window.y - size - 4 * margin}, size, {0, -1});
  }

  const double below = window.y - view.max.y;
  const double top =
      below >= size ? view.max.y + (below - size) / 2 : view.max.y - size - 4 * margin;
  line_up(buttons, {margin, top}, size, {1, 0});
}

void ButtonRoom::place_strip(std::vector<Target>& buttons) const {
  const auto count = static_cast<double>(buttons.size());
  const double size = std::min(56 * ui_scale, std::min(window.x, window.y) / count);
  const Vec2 around = window - view.max;
  if (around.x >= size) {
    const double left = view.max.x + std::min(size / 4, around.x - size);
    return line_up(buttons, {left, (window.y - count * size) / 2}, size, {0, 1});
  }

  const double top =
      around.y >= size ? view.max.y + std::min(size / 4, around.y - size) : view.max.y - size * 1.6;
  line_up(buttons, {(window.x - count * size) / 2, top}, size, {1, 0});
}

void draw_button(DrawList& list, Pictures& pictures, const Target& button, bool is_down) {
  const double unit = list.ui_scale;
  const Rect face = button.box.grown(-3 * unit);
  const Vec2 middle = face.center();
  const double corners = button.holds ? face.size().x / 2 : 12 * unit;
  const Color color = is_down ? list.colors.accent : faded(list.colors.text, 0.85);

  fill_box(list, face, faded(list.colors.button, 0.55), corners);
  stroke_box(list, face, {.color = faded(color, 0.35), .width = 1, .fill = is_down ? 0.6 : 0},
             corners);

  if (button.look == Target::Look::pause) {
    for (const double side : {-4.5, 4.5}) {
      fill_box(list, Rect::around(middle + Vec2{side * unit, 0}, Vec2{2, 7.5} * unit), color, unit);
    }
  } else if (button.look == Target::Look::play) {
    const std::array<Vec2, 3> sign{
        {middle + Vec2{-5, -8} * unit, middle + Vec2{8, 0} * unit, middle + Vec2{-5, 8} * unit}};
    fill_convex(list, sign, color);
  } else {
    draw_text(list, pictures, button.name, middle,
              {.size = legible(list, 0), .color = color, .align = TextAlign::center});
  }
}

}  // namespace kasuri
