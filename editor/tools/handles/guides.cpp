#include "editor/tools/handles/guides.hpp"

#include <algorithm>

#include "editor/document/number_text.hpp"
#include "runtime/scene/overlay.hpp"
#include "shared/level/path_route.hpp"

namespace kasuri {
namespace {

constexpr Color path_color{167, 139, 250, 255};

Color with_opacity(Color color, std::uint8_t opacity) {
  color.a = opacity;
  return color;
}

void sketch_path(Sketch& sketch, const Shown& shown, const Path& path) {
  const auto on_screen = [&](Vec2 at) { return shown.view.to_screen(shown.home + at); };
  const Route route = route_of(path);

  // What follows the last point, such as the way back of a loop, is dashed.
  Path once = path;
  once.end = PathEnd::stop;
  Sketch::Line line{{}, path_color, 2};
  for (const Route::Stop& stop : route_of(once).stops) {
    const Vec2 point = on_screen(stop.at);
    if (line.points.empty() || line.points.back() != point) line.points.push_back(point);
  }
  if (line.points.size() < 2) return;

  const Vec2 end = line.points.back();
  if (path.end == PathEnd::loop) {
    sketch.add(Sketch::Line{{end, on_screen(route.stops.back().at)}, path_color, 1, true});
  } else if (path.end == PathEnd::leave) {
    const Vec2 away = end + with_length(route.onward, 70 * shown.ui_scale);
    sketch.add(Sketch::Line{{end, away}, path_color, 1, true, true});
  }
  sketch.add(std::move(line));

  for (const PathPoint& point : path.points) {
    std::string note = point.speed ? short_number(*point.speed) + " px/tick" : "";
    if (point.wait > 0) note += (note.empty() ? "wait " : ", wait ") + seconds_text(point.wait);
    if (note.empty()) continue;
    sketch.add(Sketch::Label{
        on_screen(point.to) + Vec2{10, -8} * shown.ui_scale, note, {0, 1}, path_color});
  }
}

}  // namespace

void sketch_zone_fractions(Sketch& sketch, const std::vector<Zone>& zones, Rect bar, double y,
                           double ui_scale) {
  const std::vector<Rect> bands = zone_bands(zones, bar);
  const bool tight =
      std::ranges::any_of(bands, [&](Rect band) { return band.size().x < 12 * ui_scale; }) ||
      bar.size().x < 22 * ui_scale * static_cast<double>(bands.size());
  std::array<double, 2> free_from{-1e9, -1e9};

  for (std::size_t i = 0; i < bands.size(); ++i) {
    const std::string text = fraction_text(bands[i].size().x / std::max(bar.size().x, 1e-9));
    const double half = (3.1 * static_cast<double>(text.size()) + 0.5) * ui_scale;
    const double x = bands[i].center().x;

    const std::size_t row = tight ? i % 2 : 0;
    if (x - half < free_from.at(row)) continue;
    free_from.at(row) = x + half;

    const Vec2 at{x, y - static_cast<double>(row) * 15 * ui_scale};
    sketch.add(Sketch::Label{at, text, {0.5, 0.5}, {226, 230, 238, 255}, false});
  }
}

void sketch_journey(Sketch& sketch, const Shown& shown) {
  const Parts& parts = shown.parts;
  if (parts.path) sketch_path(sketch, shown, *parts.path);
  if (!parts.wave || parts.wave->step == Vec2()) return;

  for (int member = 1; member < std::min(parts.wave->count, 64); ++member) {
    const Rect picture = picture_bounds(parts, {shown.home + parts.wave->step * member});
    sketch.add(Sketch::Box{shown.view.to_screen(picture), with_opacity(path_color, 150),
                           with_opacity(path_color, 30)});
  }
}

}  // namespace kasuri
