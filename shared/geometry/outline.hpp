#pragma once

#include <span>

#include "shared/geometry/shape.hpp"

// What the tests of turned shapes and polygons work on. Only this folder needs it.

namespace kasuri {

/// Outlines that overlap by less than this only touch.
constexpr double rounding_of_outlines = 1e-9;

/// All that moving and turning change of a shape.
struct Stance {
  Vec2 center;
  Vec2 up;
};

/// A shape without its radius: a point, a segment or a polygon. Each point is worked out as it is
/// read, so it takes no memory. It must not outlive the shape's polygon.
struct Outline {
  explicit Outline(const Shape& shape);

  /// Makes it that of its shape in another stance.
  void take(const Stance& stance) {
    center = stance.center;
    across = rotated_to({factors.x, 0}, stance.up);
    down = rotated_to({0, factors.y}, stance.up);
    if (size() == 2 && polygon == nullptr) across += down;
  }

  std::span<const Vec2> points;
  Vec2 factors;
  Vec2 center;
  Vec2 across;  ///< What the x of a point is a multiple of,
  Vec2 down;    ///< and its y.
  double radius = 0;
  double winding = 1;  ///< -1 if a flip has made its points go anticlockwise.
  const Polygon* polygon = nullptr;

  std::size_t size() const { return points.size(); }
  std::size_t after(std::size_t i) const { return i + 1 == size() ? 0 : i + 1; }
  std::size_t before(std::size_t i) const { return (i == 0 ? size() : i) - 1; }

  Vec2 operator[](std::size_t i) const {
    return center + (across * points[i].x + down * points[i].y);
  }

  /// Out of the side that runs along this unit vector.
  Vec2 outward(Vec2 along) const { return Vec2{along.y, -along.x} * winding; }

  Rect bounds() const;

  std::size_t part_count() const { return polygon != nullptr ? polygon->parts.size() : 1; }
  Outline part(std::size_t index) const;
};

/// From the nearest of the points of one outline, to the sides of another.
double squared_distance(const Outline& points, const Outline& sides);

Gap gap_between(const Outline& a, const Outline& b);

/// Whether the gap is below zero, without finding how far.
bool overlaps(const Outline& a, const Outline& b);

}  // namespace kasuri
