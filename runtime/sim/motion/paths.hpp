#pragma once

#include "runtime/sim/state/tick.hpp"

// Following a `path`, for an object that the player does not control.

namespace kasuri {

/// If a bounce has turned it since its path last set its velocity, turns the rest of its path too.
void reflect_path_if_turned(const Tick& tick, Actor& actor, const Kind& kind);

/// Sets the velocity that takes it to its path's next point.
void follow_path(const Tick& tick, Slot slot, Actor& actor, const Kind& kind);

}  // namespace kasuri
