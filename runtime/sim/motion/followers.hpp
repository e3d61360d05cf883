#pragma once

#include "runtime/sim/state/tick.hpp"

// How options and resting balls move: after their holders, and with them.

namespace kasuri {

/// Gives an option its owner's heading, and has it fire when its owner does.
void take_after_owner(const Tick& tick, Actor& option);

/// Launches a resting ball, if it is let go on this tick.
void rest_or_launch(const Tick& tick, Slot slot, Actor& ball, const Kind& kind);

/// Works out this tick's motion of each of Scratch::followers.
void follow_holders(const Tick& tick);

/// The same for children and beams, parents first. They need their holders' angles for this tick.
void follow_parents(const Tick& tick);

/// Shortens each beam to what stops it. Objects must have moved.
void stop_beams(const Tick& tick);

/// Once the swept contacts are done: puts children and beams in place on their holders.
void settle_families(const Tick& tick);

/// Does so again if a change has moved a holder since, and cuts new beams short. Every pool must be
/// in order.
void settle_displaced(const Tick& tick);

/// Once the tick's contacts, gifts and phases are done: removes options whose owners have gone, and
/// makes up for their holders, and those of resting balls, that did not end where they were bound
/// for.
void settle_followers(const Tick& tick);

/// Sets each ball that waits to be served, and has no bar yet, on its bar.
void seat_balls(const Tick& tick);

}  // namespace kasuri
