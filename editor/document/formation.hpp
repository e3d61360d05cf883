#pragma once

#include <vector>

#include "shared/geometry/vec2.hpp"

// Where many objects go that are placed at once.

namespace kasuri {

/// More would not keep up with the pointer.
constexpr int most_wall_cells = 20'000;

/// Cells of `step` from the one around `from` to the one that holds `to`, in reading order. Past
/// `most_wall_cells`, it has only the rows that fit.
std::vector<Vec2> wall_points(Vec2 from, Vec2 to, Vec2 step);

/// Evenly spaced, with one at each end.
std::vector<Vec2> row_points(Vec2 from, Vec2 to, int count);

/// The same on a circle's arc that turns through `bend` degrees. Drawn from left to right, a
/// positive one sags.
std::vector<Vec2> arc_points(Vec2 from, Vec2 to, int count, double bend);

/// Clockwise around `center`, from `first`.
std::vector<Vec2> ring_points(Vec2 center, Vec2 first, int count);

Vec2 whole_pixels(Vec2 at);

}  // namespace kasuri
