#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "shared/geometry/vec2.hpp"

namespace kasuri {

/// A simple polygon, convex or not, made ready for testing.
struct Polygon {
  /// The most that Box2D, and so LÖVE, takes for one shape.
  static constexpr std::size_t most_points_of_a_part = 8;

  Rect bounds;  ///< Of the points as they were given.

  /// From the centre of `bounds`, and clockwise on the screen. Points that are repeated, or that
  /// lie on a straight line between their neighbours, are left out.
  std::vector<Vec2> points;

  /// Convex pieces that cover it exactly, in the same terms.
  std::vector<std::vector<Vec2>> parts;
};

/// Takes either winding. It never fails, so that points which are no simple polygon can be drawn
/// and mended, but its parts are then of no use.
std::shared_ptr<const Polygon> make_polygon(std::span<const Vec2> points);

/// Two sides that cross, touch or fold back on each other, each by the index of its first point.
/// A point that is repeated at once, or again at the end, makes no side.
std::optional<std::pair<std::size_t, std::size_t>> crossing_sides(std::span<const Vec2> points);

/// Positive for points that go clockwise on the screen.
double signed_area(std::span<const Vec2> points);

/// Whether the points make a polygon that has some area and does not meet itself.
bool is_simple_polygon(std::span<const Vec2> points);

}  // namespace kasuri
