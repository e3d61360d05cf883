#include "runtime/game/hud_layout.hpp"

#include <algorithm>

#include "runtime/game/hud.hpp"

namespace kasuri {
namespace {

/// The fewest pixels at 100% to a unit. An item of the usual height then still holds two lines of
/// the smallest text.
constexpr double least_layout_zoom = 0.75;

bool lies_within(Rect inner, Rect outer) {
  outer = outer.grown(1);
  return outer.contains(inner.min) && outer.contains(inner.max);
}

/// Whether in a view of size `now` an item leaves the frame or meets another, as it does not in the
/// view that it was laid out for. Pictures may lie under anything.
bool is_crowded(const HudLayout& layout, Vec2 meant, Vec2 now) {
  for (const HudItem& item : layout.items) {
    const auto is_inside = [&](Vec2 view) {
      return lies_within(item_box(item, view), hud_frame(layout, view));
    };
    if (item.show == HudShow::image) continue;
    if (is_inside(meant) && !is_inside(now)) return true;

    for (const HudItem& other : layout.items) {
      const auto meet = [&](Vec2 view) {
        return item_box(item, view).grown(-4).overlaps(item_box(other, view).grown(-4));
      };
      if (other.show != HudShow::image && meet(now) && !meet(meant)) return true;
    }
  }
  return false;
}

Rect letterboxed(Vec2 view, Rect room) {
  const Lens lens = lens_to_fit({{}, view}, room);
  return {lens.to_target({}), lens.to_target(view)};
}

}  // namespace

Vec2 hud_view_size(Vec2 view) {
  return view / hud_zoom(view);
}

std::optional<HudPlace> place_hud(const HudLayout& layout, Rect view, Vec2 target,
                                  double ui_scale) {
  if (view.size().x < 1 || view.size().y < 1) return std::nullopt;

  const double zoom = std::max(hud_zoom(view.size()), least_layout_zoom * ui_scale);
  const HudPlace place{{view.min / -zoom, zoom}, view.size() / zoom};
  if (!lies_within(place.pixels_of(hud_frame(layout, place.view)), {{}, target}) ||
      is_crowded(layout, hud_view_size(view.size()), place.view)) {
    return std::nullopt;
  }
  return place;
}

Rect view_beside_panels(const HudLayout& layout, Vec2 view, Vec2 target, double ui_scale) {
  const Rect alone = letterboxed(view, {{}, target});
  const Vec2 before{layout.left, layout.top};
  const Vec2 after{layout.right, layout.bottom};
  if (before + after == Vec2{}) return alone;

  const double natural = lens_to_fit(hud_frame(layout, hud_view_size(view)), {{}, target}).zoom;
  const double zoom = std::max(natural, least_layout_zoom * ui_scale);
  const Rect room{before * zoom, target - after * zoom};
  if (room.size().x < 1 || room.size().y < 1) return alone;

  const Rect beside = letterboxed(view, room);
  const bool is_squeezed = zoom > natural && beside.size().x < 0.7 * alone.size().x;
  return is_squeezed || !place_hud(layout, beside, target, ui_scale) ? alone : beside;
}

}  // namespace kasuri
