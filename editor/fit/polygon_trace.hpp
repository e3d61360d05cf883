#pragma once

#include <cstddef>
#include <vector>

#include "editor/fit/traced_art.hpp"

// The search for polygons. trace.hpp is the way to it.

namespace kasuri {

/// A simple polygon, clockwise. `most_points` is at least 3.
std::vector<Vec2> traced_polygon(const TracedArt& art, std::size_t most_points, double forgiving);

}  // namespace kasuri
