#pragma once

#include "runtime/sim/state/tick.hpp"

namespace kasuri {

/// Once every motion is set: turns the pictures that face their travel, and starts the clips that
/// are due. Nothing changes either again within the tick, so what is drawn is what collided.
void turn_and_animate(const Tick& tick);

/// Starts the clip that is due, for one that has clips. A child's waits for its motion.
void choose_clip(const Tick& tick, Actor& actor, const Kind& kind);

/// Sets the turn that a child or a beam has by the end of this tick, and how much of it is new.
void set_turn(const Tick& tick, Slot slot, double turn, double turning);

/// For an object that becomes another kind, by a phase or an edit.
void refit_showing(Actor& actor, const Kind& from, const Kind& to);

/// Lets a new `spin` go on from the angle that the old one has reached, or `afresh` from
/// `rotation`.
void spin_on(Actor& actor, const Kind& from, const Kind& to, int age, bool afresh);

}  // namespace kasuri
