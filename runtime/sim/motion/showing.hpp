#pragma once

#include "runtime/sim/state/tick.hpp"

namespace kasuri {

/// Once every motion is set: turns the pictures that face their travel, and starts the clips that
/// are due. Nothing changes either again within the tick, so what is drawn is what collided.
void turn_and_animate(const Tick& tick);

/// Sets the turn that a child or a beam has by the end of this tick, and how much of it is new.
void set_turn(const Tick& tick, Slot slot, double turn, double turning);

/// For an object that becomes another kind, by a phase or an edit.
void refit_showing(Actor& actor, const Kind& from, const Kind& to);

}  // namespace kasuri
