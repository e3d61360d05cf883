#pragma once

#include <cstddef>
#include <vector>

#include "runtime/stage/stage.hpp"

// What the design checks ask of hitboxes, whatever their shape, their frame and their turning.

namespace kasuri::design {

/// The numbers of the hitboxes that can collide. That leaves out those of a clip that nothing
/// plays or that is only for dying, and the type's own if every frame has others.
std::vector<std::size_t> live_hitboxes(const Parts& parts);

/// Whether it has other hitboxes on some frames than on others.
bool changes_hitboxes(const Kind& kind);

inline bool is_spun(const Parts& parts, const Hitbox& hitbox) {
  return parts.spin != 0 && !ignores_turns(hitbox);
}

/// How far a shape reaches from a point.
double furthest_from(Vec2 point, const Shape& shape);

/// About how many tests of two circles a test of this shape is worth.
inline std::size_t steps_to_test(const Shape& shape) {
  return shape.polygon ? 1 + shape.polygon->points.size() / 8 : 1;
}

}  // namespace kasuri::design
