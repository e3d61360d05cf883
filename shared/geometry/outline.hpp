#pragma once

#include <span>

#include "shared/geometry/shape.hpp"

// What the tests of turned shapes and polygons work on. Only this folder needs it.

namespace kasuri {

/// Outlines that overlap by less than this only touch.
constexpr double rounding_of_outlines = 1e-9;

/// A shape without its radius: a point, a segment or a polygon. Each point is worked out as it is
/// read, so it takes no memory. It must not outlive the shape's polygon.
struct Outline {
  explicit Outline(const Shape& shape);

  std::span<const Vec2> points;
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

Gap gap_between(const Outline& a, const Outline& b);

/// Whether the gap is below zero, without finding how far.
bool overlaps(const Outline& a, const Outline& b);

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

}  // namespace kasuri
