#include "editor/tools/workbench/shape_grips.hpp"

#include <algorithm>
#include <cmath>

#include "editor/document/number_text.hpp"
#include "editor/fit/trace.hpp"
#include "editor/tools/snap.hpp"

namespace kasuri::workbench {
namespace {

using Kind = ShapeGrip::Kind;

// In the interface's pixels.
constexpr double grip_reach = 8;
constexpr double outline_reach = 5;
constexpr double turn_grip_lift = 26;

constexpr double turn_step = 15;

Vec2 nearest_on_segment(Vec2 from, Vec2 to, Vec2 point) {
  const double squared = dot(to - from, to - from);
  if (squared == 0) return from;
  return lerp(from, to, std::clamp(dot(point - from, to - from) / squared, 0.0, 1.0));
}

/// From a circle's centre, or from the line between a capsule's ends.
double distance_from_core(const Shape& shape, Vec2 point) {
  const std::vector<Vec2> core = points_of(shape);
  return length(point - nearest_on_segment(core.front(), core.back(), point));
}

std::optional<ShapeGrip> side_at(const std::vector<Vec2>& corners, Vec2 at, double reach) {
  std::optional<ShapeGrip> found;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 on_side = nearest_on_segment(corners[i], corners[(i + 1) % corners.size()], at);
    if (length(on_side - at) >= reach) continue;

    reach = length(on_side - at);
    found = {Kind::side, on_side, i};
  }
  return found;
}

/// The far side stays where it is, or with Alt the centre does.
Value resized_box(const Value& hitbox, const ShapeGrip& grip, const PixelGrid& grid, Vec2 moved,
                  bool about_center) {
  const Hitbox box = to_hitbox(hitbox);
  const Vec2 size = box.box.value_or(Vec2());
  const Vec2 along = box.angle == 0 ? grid.point(grip.at + moved) - grip.at
                                    : grid.motion(rotated(moved, -box.angle));
  const Vec2 wanted = size + scaled(along, grip.way) * (about_center ? 2 : 1);
  const Vec2 resized{grip.way.x == 0 ? size.x : std::max(wanted.x, smallest_extent),
                     grip.way.y == 0 ? size.y : std::max(wanted.y, smallest_extent)};

  const Vec2 shift =
      about_center ? Vec2() : rotated(scaled(resized - size, grip.way) / 2, box.angle);
  return with_shape_of(hitbox, box_hitbox(box.offset + shift, resized, box.angle));
}

}  // namespace

PixelGrid PixelGrid::of(Vec2 size, Vec2 texels) {
  const auto step_of = [](double length, double count) {
    return count >= 1 && length / count >= 0.5 ? length / count : 1;
  };
  return {size / -2, {step_of(size.x, texels.x), step_of(size.y, texels.y)}};
}

Vec2 PixelGrid::motion(Vec2 by) const {
  return {std::round(by.x / step.x) * step.x, std::round(by.y / step.y) * step.y};
}

double PixelGrid::radius(double wanted) const {
  const double half = std::min(step.x, step.y) / 2;
  return std::max(std::round(wanted / half) * half, std::max(half, smallest_extent));
}

std::vector<ShapeGrip> grips_of_hitbox(const Value& hitbox, double pixel) {
  const Hitbox read = to_hitbox(hitbox);
  const Shape shape = shape_of(hitbox);
  const auto at = [&](Vec2 point) { return shape.center + rotated_to(point, shape.up); };
  std::vector<ShapeGrip> grips;

  if (read.kind() == ShapeKind::circle) {
    for (const double angle : {0, 90, 180, 270}) {
      grips.push_back({Kind::radius, at(direction(angle) * shape.radius)});
    }
    return grips;
  }

  Vec2 top{center_of(hitbox).x, shape.bounds().min.y - turn_grip_lift * pixel};
  if (read.box) {
    top = at({0, -shape.half.y - turn_grip_lift * pixel});
    for (const double y : {-1, 0, 1}) {
      for (const double x : {-1, 0, 1}) {
        const Vec2 way{x, y};
        if (way != Vec2()) grips.push_back({Kind::extent, at(scaled(shape.half, way)), 0, way});
      }
    }
  }

  const std::vector<Vec2> corners = corners_of(hitbox);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    grips.push_back({Kind::point, corners[i], i});
  }
  if (!read.capsule.empty()) {
    grips.push_back({Kind::radius, at({0, shape.radius})});
    grips.push_back({Kind::radius, at({0, -shape.radius})});
  }
  grips.push_back({Kind::turn, top});
  return grips;
}

std::optional<ShapeGrip> grip_at(const Value& hitbox, Vec2 at, double pixel) {
  std::optional<ShapeGrip> found;
  double nearest = grip_reach * pixel;
  for (const ShapeGrip& grip : grips_of_hitbox(hitbox, pixel)) {
    if (length(grip.at - at) >= nearest) continue;

    nearest = length(grip.at - at);
    found = grip;
  }

  // However small it shows, its middle is for moving it.
  const Shape shape = shape_of(hitbox);
  if (found) return length(shape.center - at) < nearest ? std::nullopt : found;

  const double reach = outline_reach * pixel;
  if (shape.polygon) return side_at(corners_of(hitbox), at, reach);
  if (shape.radius > 2 * reach && std::abs(distance_from_core(shape, at) - shape.radius) < reach) {
    return ShapeGrip{Kind::radius, at};
  }
  return std::nullopt;
}

std::vector<Vec2> dragged_corners(const Value& hitbox, const ShapeGrip& grip, Vec2 to) {
  std::vector<Vec2> corners = corners_of(hitbox);
  if (grip.kind == Kind::side) {
    corners.insert(corners.begin() + static_cast<std::ptrdiff_t>(grip.index) + 1, to);
  } else {
    corners.at(grip.index) = to;
  }
  return corners;
}

GripTurn turn_of(const Value& hitbox, const Pointer& from, const Pointer& to) {
  const Vec2 pivot = to.alt ? Vec2() : center_of(hitbox);
  const double turn = turn_between(angle_of(from.at - pivot), angle_of(to.at - pivot));

  // A box lands on a round angle, whatever angle it had.
  const double before = hitbox["angle"].number();
  return {pivot, rounded_to(before + turn, to.shift ? turn_step : 1) - before};
}

std::optional<Value> dragged_shape(const Value& hitbox, const ShapeGrip& grip,
                                   const PixelGrid& grid, const Pointer& from, const Pointer& to) {
  const Vec2 moved = to.shift ? axis_locked(to.at - from.at) : to.at - from.at;
  switch (grip.kind) {
    case Kind::body:
      return moved_hitbox(hitbox, grid.motion(moved));
    case Kind::radius:
      return hitbox.with(
          "radius", rounded_to(grid.radius(distance_from_core(shape_of(hitbox), to.at)), 0.01));
    case Kind::extent:
      return resized_box(hitbox, grip, grid, moved, to.alt);
    case Kind::turn: {
      const GripTurn turn = turn_of(hitbox, from, to);
      return turned_hitbox(hitbox, turn.pivot, turn.degrees);
    }
    case Kind::point:
    case Kind::side:
      break;
  }

  // A capsule's end is the centre of a circle, which may as well be a pixel's centre.
  const Vec2 place = (hitbox.has("polygon") ? grid : grid.halved()).point(grip.at + moved);
  return with_corners(hitbox, dragged_corners(hitbox, grip, place));
}

std::optional<Value> drawn_shape(ShapeKind kind, const PixelGrid& grid, Vec2 from,
                                 const Pointer& to) {
  if (kind == ShapeKind::box) {
    const Vec2 corner = grid.point(from);
    Vec2 span = grid.point(to.at) - corner;
    if (to.shift) {
      const double side = std::max(std::abs(span.x), std::abs(span.y));
      span = {std::copysign(side, span.x), std::copysign(side, span.y)};
    }
    if (span.x == 0 || span.y == 0) return std::nullopt;
    return box_hitbox(corner + span / 2, {std::abs(span.x), std::abs(span.y)});
  }

  const Vec2 start = grid.halved().point(from);
  const double reach = length(to.at - start);
  if (kind == ShapeKind::circle) return circle_hitbox(start, grid.radius(reach));

  const Vec2 straight = direction(rounded_to(angle_of(to.at - start), 45)) * reach;
  const Vec2 end = grid.halved().point(to.shift ? start + straight : to.at);
  if (end == start) return std::nullopt;
  return capsule_hitbox(start, end, grid.radius(reach / 8));
}

}  // namespace kasuri::workbench
