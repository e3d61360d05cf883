#pragma once

#include "editor/fit/traced_art.hpp"
#include "shared/geometry/shape.hpp"

// The search for circles, boxes and capsules. trace.hpp is the way to it.

namespace kasuri {

/// The two ends of "forgiving", and its middle.
struct ConvexRange {
  Shape covering;
  Shape matching;
  Shape inside;

  Shape at(double forgiving) const;
};

ConvexRange convex_range(const TracedArt& art, ShapeKind kind, bool may_turn);

bool covers(const Shape& convex, const TracedArt& art);
bool lies_inside(const Shape& convex, const TracedArt& art);

}  // namespace kasuri
