#include "editor/tools/snap.hpp"

#include "shared/level/settings.hpp"

namespace kasuri {
namespace {

/// The nearest way to line up along one axis, of those tried.
struct LineUp {
  double distance = 0;
  double shift = 0;
  std::optional<double> guide;

  void consider(double at, double half, double min, double max) {
    const auto attempt = [&](double mine, double line) {
      if (std::abs(line - mine) < distance) *this = {std::abs(line - mine), line - mine, line};
    };

    attempt(at, (min + max) / 2);
    for (const double line : {min, max}) {
      attempt(at - half, line);
      attempt(at + half, line);
    }
  }
};

}  // namespace

Snap snapped(const ToolContext& context, const ToolSettings& settings, Vec2 at, Vec2 half,
             bool invert, const Selection& ignored) {
  const bool any = settings.snap_to_grid || settings.snap_to_objects;
  const bool to_grid = invert ? !any : settings.snap_to_grid;

  Snap snap{whole_pixels(at)};
  if (to_grid) snap.at = whole_pixels((at - half) / settings.grid) * settings.grid + half;
  if (invert || !settings.snap_to_objects) return snap;

  const double reach = context.grip_reach() / context.view.zoom;
  LineUp x{reach};
  LineUp y{reach};
  const auto consider = [&](Rect other) {
    x.consider(at.x, half.x, other.min.x, other.max.x);
    y.consider(at.y, half.y, other.min.y, other.max.y);
  };

  const Document& document = context.document;
  consider({{}, settings_of(document.level()).field.size});
  for (const std::size_t index : document.layout().in_view(context.view.visible())) {
    if (ignored.contains(index)) continue;
    if (document.hidden().contains(document.level().objects[index].id)) continue;
    consider(document.layout().bounds(index));
  }

  if (x.guide) snap.at.x = at.x + x.shift;
  if (y.guide) snap.at.y = at.y + y.shift;
  snap.guide_x = x.guide;
  snap.guide_y = y.guide;
  return snap;
}

void draw_guides(const Snap& snap, const View& view, Sketch& sketch) {
  constexpr Color guide_color{244, 114, 182, 220};
  if (snap.guide_x) {
    const double x = view.to_screen(Vec2{*snap.guide_x, 0}).x;
    sketch.add(Sketch::Line{{{x, view.screen.min.y}, {x, view.screen.max.y}}, guide_color});
  }
  if (snap.guide_y) {
    const double y = view.to_screen(Vec2{0, *snap.guide_y}).y;
    sketch.add(Sketch::Line{{{view.screen.min.x, y}, {view.screen.max.x, y}}, guide_color});
  }
}

Vec2 axis_locked(Vec2 motion) {
  return std::abs(motion.x) >= std::abs(motion.y) ? Vec2{motion.x, 0} : Vec2{0, motion.y};
}

}  // namespace kasuri
