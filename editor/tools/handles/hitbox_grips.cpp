#include "editor/tools/handles/hitbox_grips.hpp"

#include <algorithm>
#include <cmath>

#include "editor/document/hitbox_edits.hpp"
#include "editor/document/number_text.hpp"
#include "editor/tools/snap.hpp"
#include "shared/level/limits.hpp"

namespace kasuri {
namespace {

// In screen pixels, before the interface's scale.
constexpr double nearest_grip = 12;
constexpr double clear_of_corners = 14;
constexpr double least_room_per_corner = 10;

/// The ways that a shape's own right and down point. A circle's grips stay where they are as it
/// turns, and a polygon's stand around its upright bounds.
struct ShapeAxes {
  Vec2 right{1, 0};
  Vec2 down{0, 1};

  explicit ShapeAxes(const Shape& shape) {
    if (shape.polygon || shape.is_circle()) return;
    right = rotated_to(right, shape.up);
    down = -shape.up;
  }
};

/// Corners that crowd on the screen could not be told apart, and would hide the object.
bool shows_corners(const Shown& shown, const Shape& shape, std::size_t count) {
  const double around = 4 * (shape.half.x + shape.half.y) * shown.view.zoom;
  return around >= least_room_per_corner * shown.ui_scale * static_cast<double>(count);
}

double extent_on(double wanted, double step) {
  return std::clamp(rounded_to(wanted, step), smallest_extent, limits::coordinate);
}

/// Each of the selected objects takes the edit only if its hitbox has the key.
Retune for_hitbox_with(const char* key, const Retune& edit) {
  return [=](const Value& old) { return old.has(key) ? edit(old) : old; };
}

Retune dragged_side(const Shown& shown, const Hitbox& hitbox, bool wide, Vec2 moved,
                    const Pointer& to) {
  const ShapeAxes axes(posed(shown.parts, hitbox, shown.pose));
  const Vec2 way = wide ? axes.right : axes.down;
  const Vec2 own_way = unposed_point(shown.parts, hitbox, shown.pose, shown.pose.at + way);
  const bool one_side = to.shift;
  const Vec2 box = hitbox.box.value_or(Vec2());
  const double growth = dot(moved, way) * length(own_way) * (one_side ? 1 : 2);
  const double side = extent_on((wide ? box.x : box.y) + growth, to.ctrl ? 0.1 : 1);

  return for_hitbox_with("box", [=](const Value& old) {
    const Vec2 before = old["box"].pair().value_or(box);
    const Value resized = old.with("box", wide ? Vec2{side, before.y} : Vec2{before.x, side});
    const double grown = side - (wide ? before.x : before.y);
    return one_side ? moved_hitbox(resized, with_length(own_way, grown / 2)) : resized;
  });
}

/// A polygon grows about its own middle.
Retune dragged_size(const Shape& shape, Vec2 moved, const Pointer& to) {
  const double reach = std::max(shape.bounds().size().x / 2, smallest_extent);
  const double factor = std::max(rounded_to(1 + moved.x / reach, to.ctrl ? 0.001 : 0.01), 0.05);
  return for_hitbox_with("polygon", [factor](const Value& old) {
    const Vec2 center = center_of(old);
    std::vector<Vec2> corners = corners_of(old);
    for (Vec2& corner : corners) {
      corner = lerp(center, corner, factor);
    }
    return factor == 1 ? old : with_corners(old, corners).value_or(old);
  });
}

Retune dragged_corner(const Hitbox& hitbox, std::size_t corner, Vec2 own_motion, double step) {
  std::vector<Vec2> points = hitbox.outline ? hitbox.polygon : hitbox.capsule;
  const Vec2 point = on_steps(points.at(corner) + own_motion, step);
  points[corner] = point;
  if (hitbox.outline && !is_simple_polygon(points)) return {};

  const char* key = hitbox.outline ? "polygon" : "capsule";
  return [=](const Value& old) {
    if (corner >= old[key].items().size()) return old;
    return old.with(key, old[key].with_item(corner, point));
  };
}

}  // namespace

void add_hitbox_grips(const Shown& shown, std::vector<TuningGrip>& grips) {
  const std::span<const Hitbox> hitboxes = hitboxes_of(shown.parts, shown.pose).hitboxes;
  for (std::size_t i = 0; i < hitboxes.size(); ++i) {
    const Hitbox& hitbox = hitboxes[i];
    const Shape shape = posed(shown.parts, hitbox, shown.pose);
    const ShapeAxes axes(shape);
    const Vec2 center =
        shown.view.to_screen(shape.polygon ? shape.bounds().center() : shape.center);
    const Vec2 reach =
        shape.polygon ? shape.bounds().size() / 2 : shape.half + Vec2{shape.radius, shape.radius};

    const auto add = [&](GripKind kind, Vec2 way, double on_field, double lift = 0) {
      const double distance = on_field * shown.view.zoom;
      const double clear =
          std::max(distance + lift * shown.ui_scale, nearest_grip * shown.ui_scale);
      grips.push_back({kind, i, center + way * clear, center + way * distance});
    };
    switch (hitbox.kind()) {
      case ShapeKind::circle:
        add(GripKind::radius, axes.right, reach.x);
        add(GripKind::offset, -axes.right, reach.x);
        break;
      case ShapeKind::box:
        add(GripKind::width, axes.right, reach.x);
        add(GripKind::height, axes.down, reach.y);
        add(GripKind::offset, -axes.right, reach.x);
        if (hitbox.angle != 0) add(GripKind::angle, -axes.down, reach.y, clear_of_corners);
        break;
      case ShapeKind::capsule:
        add(GripKind::radius, axes.down, reach.y);
        add(GripKind::offset, -axes.down, reach.y);
        break;
      case ShapeKind::polygon:
        add(GripKind::size, axes.right, reach.x, clear_of_corners);
        add(GripKind::offset, -axes.right, reach.x, clear_of_corners);
        break;
    }

    const std::vector<Vec2>& corners = hitbox.outline ? hitbox.polygon : hitbox.capsule;
    for (std::size_t k = 0; k < corners.size() && shows_corners(shown, shape, corners.size());
         ++k) {
      const Vec2 at = shown.view.to_screen(
          posed_point(shown.parts, hitbox, shown.pose, hitbox.offset + corners[k]));
      grips.push_back({GripKind::corner, i, at, at, k});
    }
  }
}

std::string hitbox_value_text(const Hitbox& hitbox, const TuningGrip& grip) {
  const std::vector<Vec2>& corners = hitbox.outline ? hitbox.polygon : hitbox.capsule;
  if (grip.kind == GripKind::offset) return pair_text(hitbox.offset, ", ") + " px";
  if (grip.kind == GripKind::angle) return short_number(hitbox.angle) + "\u00b0";
  if (grip.kind == GripKind::corner) {
    return grip.corner < corners.size() ? pair_text(corners[grip.corner], ", ") + " px" : "";
  }
  if (hitbox.radius) return short_number(*hitbox.radius) + " px";

  const Vec2 size =
      hitbox.outline ? on_steps(hitbox.outline->bounds.size(), 0.1) : hitbox.box.value_or(Vec2());
  return pair_text(size, " \u00d7 ") + " px";
}

Retune dragged_hitbox(const Shown& shown, const TuningGrip& grip, Vec2 moved, const Pointer& to) {
  const Parts& parts = shown.parts;
  const Hitbox& hitbox = hitboxes_of(parts, shown.pose).hitboxes[grip.index];
  const Shape shape = posed(parts, hitbox, shown.pose);
  const double step = to.ctrl ? 0.1 : 1;

  if (grip.kind == GripKind::size) return dragged_size(shape, moved, to);
  if (grip.kind == GripKind::width || grip.kind == GripKind::height) {
    return dragged_side(shown, hitbox, grip.kind == GripKind::width, moved, to);
  }

  if (grip.kind == GripKind::radius) {
    const Vec2 out = with_length(grip.screen - shown.view.to_screen(shape.center), 1);
    const double radius =
        extent_on(hitbox.radius.value_or(0) + dot(moved, out) / parts.scale, to.ctrl ? 0.05 : 0.5);
    return for_hitbox_with("radius", [=](const Value& old) { return old.with("radius", radius); });
  }

  if (grip.kind == GripKind::angle) {
    const Vec2 arm = shown.view.to_field(grip.screen) - shape.center;
    const double turn = turn_between(angle_of(arm), angle_of(arm + moved));
    const double angle =
        turn_between(0, rounded_to(hitbox.angle + handedness(parts.flip ^ shown.pose.flip) * turn,
                                   to.shift ? 15 : step));
    return for_hitbox_with("box", [=](const Value& old) {
      return angle == 0 ? old.without("angle") : old.with("angle", angle);
    });
  }

  const Vec2 own_motion = unposed_point(parts, hitbox, shown.pose,
                                        shown.pose.at + (to.shift ? axis_locked(moved) : moved));
  if (grip.kind == GripKind::corner)
    return dragged_corner(hitbox, grip.corner, own_motion, step / 2);

  const Vec2 offset = on_steps(hitbox.offset + own_motion, step);
  return [offset](const Value& old) { return old.is_record() ? with_offset(old, offset) : old; };
}

}  // namespace kasuri
