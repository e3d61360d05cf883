#pragma once

#include "runtime/sim/state/tick.hpp"

// Following a `path`, for an object that the player does not control.

namespace kasuri {

/// Gives an object the velocity that a bounce leaves it with, and reflects the rest of its path
/// too.
void deflect(const Tick& tick, Slot slot, Vec2 velocity);

/// Sets the velocity that takes it to its path's next point.
void follow_path(const Tick& tick, Slot slot, Actor& actor, const Kind& kind);

}  // namespace kasuri
