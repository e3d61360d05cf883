#include "editor/tools/view.hpp"

namespace kasuri {
namespace {

constexpr double least_zoom = 1.0 / 256;
constexpr double most_zoom = 64;

}  // namespace

View zoomed(View view, double zoom, Vec2 point) {
  const Vec2 held = view.to_field(point);
  view.zoom = std::clamp(zoom, least_zoom, most_zoom);
  view.center += held - view.to_field(point);
  return view;
}

View fitted(View view, Rect area, double margin, double max_zoom) {
  const Vec2 room = view.screen.grown(-margin).size();
  const Vec2 size = area.size();
  const double zoom = std::min(room.x / std::max(size.x, 1.0), room.y / std::max(size.y, 1.0));

  view.center = area.center();
  view.zoom = std::clamp(zoom, least_zoom, max_zoom);
  return view;
}

}  // namespace kasuri
