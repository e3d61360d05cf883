#pragma once

#include "runtime/sim/state/tick.hpp"

// A beam is an object at its owner's muzzle, with one long hitbox.

namespace kasuri {

/// Makes an actor that is about to be fired into a beam from `owner`, at an angle.
void fix_beam(const Tick& tick, Actor& beam, Slot owner, double angle);

/// Ages and turns a beam, and sets it out for its muzzle.
void carry_beam(const Tick& tick, Slot slot, Slot holder, Vec2 holder_goal);

/// Shortens a beam to what stops it. Objects must have moved.
void stop_beam(const Tick& tick, Slot slot);

void end_beam_if_spent(const Tick& tick, Slot slot);

}  // namespace kasuri
