#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "shared/geometry/angle.hpp"
#include "shared/geometry/polygon.hpp"

namespace kasuri {

enum class ShapeKind { circle, box, capsule, polygon };

/// Any hitbox. All but a polygon are held as a box with rounded corners, which may be turned: a
/// circle is all corner, and a capsule is a box of no height.
struct Shape {
  Vec2 center;
  Vec2 half;          ///< Half the size of the box, or of a polygon's bounds, before it is turned.
  double radius = 0;  ///< Zero for a box and a polygon.
  Vec2 up = straight_up;  ///< Where its own straight up points.

  std::shared_ptr<const Polygon> polygon = nullptr;
  Vec2 factors{1, 1};  ///< What a polygon's points are multiplied by. Below zero, it is flipped.

  friend bool operator==(const Shape&, const Shape&) = default;
  static Shape circle(Vec2 center, double radius) { return {center, {}, radius}; }
  static Shape box(Vec2 center, Vec2 size) { return {center, size * 0.5, 0}; }
  static Shape capsule(Vec2 from, Vec2 to, double radius);

  /// Its points are multiplied by `factors`, and then moved to `origin`.
  static Shape of(std::shared_ptr<const Polygon> polygon, Vec2 origin = {}, Vec2 factors = {1, 1});

  ShapeKind kind() const {
    if (polygon) return ShapeKind::polygon;
    if (half == Vec2{}) return ShapeKind::circle;
    return radius > 0 && half.y == 0 ? ShapeKind::capsule : ShapeKind::box;
  }

  bool is_circle() const { return half == Vec2{}; }

  /// Whether `center`, `half` and `radius` say all: it is neither turned nor a polygon. Two such
  /// shapes add up to another, so one short test serves every pairing of them.
  bool is_upright() const { return !polygon && up == straight_up; }

  /// Half the size of an upright box about `center` that holds it. For a turned polygon, bounds()
  /// is tighter.
  Vec2 reach() const {
    const Vec2 lean{std::abs(up.x), std::abs(up.y)};
    return {half.x * lean.y + half.y * lean.x + radius, half.x * lean.x + half.y * lean.y + radius};
  }

  Rect bounds() const;

  Shape moved(Vec2 by) const {
    Shape shape = *this;
    shape.center += by;
    return shape;
  }

  /// Turned about a point, by the turn that takes straight up to the unit vector `to`.
  Shape turned(Vec2 pivot, Vec2 to) const;
};

/// A circle's centre, a capsule's two ends, or the corners of a box or a polygon, clockwise on the
/// screen. The shape is all within its `radius` of what they enclose.
std::vector<Vec2> points_of(const Shape& shape);

/// The same for each convex part of a polygon. Any other shape is one part.
std::vector<std::vector<Vec2>> convex_parts_of(const Shape& shape);

/// Whether two shapes share some area. Touching is not enough.
bool overlaps(const Shape& a, const Shape& b);

/// The classic paddle test: the two overlap in y, and the centre of `who` is strictly inside the
/// width of `other`. If `other` is turned, x and y are its own.
bool center_touches(const Shape& who, const Shape& other);

struct Gap {
  /// Between the outlines; negative by the depth when they overlap. Far inside a polygon of several
  /// parts, the depth is exact only for a circle.
  double distance = 0;
  Vec2 normal;  ///< The way that takes `a` away from `b` soonest.
};

Gap gap_between(const Shape& a, const Shape& b);

struct Impact {
  double time = 0;      ///< The fraction of the motion, in [0, 1).
  Vec2 normal;          ///< From `b` towards `a`.
  bool corner = false;  ///< Two corners met, or a circle met a corner, and no face.
  Vec2 point = {};      ///< Where they touch. It is given only if either shape is turning.
};

/// When a point outside a circle at the origin enters it.
inline std::optional<Impact> circle_impact(Vec2 point, Vec2 motion, double radius, bool corner) {
  const double closing = -dot(point, motion);
  if (closing <= 0) return std::nullopt;

  const double outside = dot(point, point) - radius * radius;
  const double discriminant = closing * closing - dot(motion, motion) * outside;
  if (discriminant <= 0) return std::nullopt;

  const double time = std::max(0.0, outside / (closing + std::sqrt(discriminant)));
  if (time >= 1) return std::nullopt;
  return Impact{time, with_length(point + motion * time, 1), corner};
}

/// When `a`, moving by `motion` relative to `b`, first overlaps it, if it does. Shapes that already
/// overlap meet at 0. sweep.hpp has the same for shapes that turn as they go.
std::optional<Impact> first_contact(const Shape& a, const Shape& b, Vec2 motion);

struct Approach {
  double time = 0;      ///< The fraction of the motion, in [0, 1].
  double distance = 0;  ///< As in Gap.
};

/// Where `a`, moving by `motion` relative to `b`, is nearest to it or deepest in it.
Approach closest_approach(const Shape& a, const Shape& b, Vec2 motion);

}  // namespace kasuri
