#pragma once

#include "editor/tools/handles/grips.hpp"

// The part of grips.hpp that is about hitboxes.

namespace kasuri {

/// For the hitboxes of the frame that shows.
void add_hitbox_grips(const Shown& shown, std::vector<TuningGrip>& grips);

std::string hitbox_value_text(const Hitbox& hitbox, const TuningGrip& grip);

/// A change to the grip's hitbox; none where that would make a polygon cross itself. `moved` is on
/// the field.
Retune dragged_hitbox(const Shown& shown, const TuningGrip& grip, Vec2 moved, const Pointer& to);

}  // namespace kasuri
