#pragma once

#include "editor/tools/handles/grips.hpp"
#include "editor/tools/sketch.hpp"

// The grips on what an object carries. The `index` of each is into Shown::family.

namespace kasuri {

inline bool is_on_child(GripKind kind) {
  return kind >= GripKind::joint;
}

void add_child_grips(const Shown& shown, std::vector<TuningGrip>& grips);

std::string child_value_text(const Relative& one, GripKind kind);

/// A change to the child's entry. `moved` is on the field.
Retune dragged_child(const Shown& shown, const TuningGrip& grip, Vec2 moved, const Pointer& to);

/// How far arms swing, and the circles of what orbits.
void sketch_child_motion(Sketch& sketch, const Shown& shown);

}  // namespace kasuri
