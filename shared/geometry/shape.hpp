#pragma once

#include <optional>

#include "shared/geometry/vec2.hpp"

namespace kasuri {

/// A circle or an axis-aligned box, held as a box with rounded corners. Two such shapes add up to
/// another, so one test serves every pairing.
struct Shape {
  Vec2 center;
  Vec2 half;          ///< Half the size of a box; zero for a circle.
  double radius = 0;  ///< Zero for a box.

  friend constexpr bool operator==(const Shape&, const Shape&) = default;
  static constexpr Shape circle(Vec2 center, double radius) { return {center, {}, radius}; }
  static constexpr Shape box(Vec2 center, Vec2 size) { return {center, size * 0.5, 0}; }

  constexpr bool is_circle() const { return half == Vec2{}; }
  constexpr Vec2 reach() const { return {half.x + radius, half.y + radius}; }
  constexpr Rect bounds() const { return Rect::around(center, reach()); }
  constexpr Shape moved(Vec2 by) const { return {center + by, half, radius}; }
};

/// Whether two shapes share some area. Touching is not enough.
bool overlaps(const Shape& a, const Shape& b);

/// The classic paddle test: the two overlap in y, and the centre of `who` is strictly inside the
/// width of `other`.
bool center_touches(const Shape& who, const Shape& other);

struct Gap {
  double distance = 0;  ///< Between the outlines; negative by the depth when they overlap.
  Vec2 normal;          ///< The way that takes `a` away from `b` soonest.
};

Gap gap_between(const Shape& a, const Shape& b);

struct Impact {
  double time = 0;      ///< The fraction of the motion, in [0, 1).
  Vec2 normal;          ///< From `b` towards `a`.
  bool corner = false;  ///< It met a corner of a box, and no face.
};

/// When `a`, moving by `motion` relative to `b`, first overlaps it, if it does. Shapes that already
/// overlap meet at 0.
std::optional<Impact> first_contact(const Shape& a, const Shape& b, Vec2 motion);

struct Approach {
  double time = 0;      ///< The fraction of the motion, in [0, 1].
  double distance = 0;  ///< As in Gap.
};

/// Where `a`, moving by `motion` relative to `b`, is nearest to it or deepest in it.
Approach closest_approach(const Shape& a, const Shape& b, Vec2 motion);

}  // namespace kasuri
