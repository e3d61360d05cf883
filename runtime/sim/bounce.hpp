#pragma once

#include "runtime/sim/edges.hpp"

// The `bounce` and `break` effects, and bounces at edges. Those that return a flag say whether the
// meeting counted as a contact.

namespace kasuri {

/// Under a swept row. The ball always starts a new leg.
bool bounce_within_tick(const Tick& tick, const Contact& contact, const Touch& touch);

/// Under `overlap` or `center`. Only its velocity changes.
bool bounce_at_end(const Tick& tick, const Contact& contact, const Touch& touch);

void meet_edge(const Tick& tick, Slot slot, const EdgeMeeting& edge);

/// Keeps a deflecting object where it is for the rest of the tick.
void halt(const Tick& tick, Slot slot, double time);

/// Whether it was halted, or has had all the bounces that one tick allows.
bool has_halted(const Leg& leg);

/// After `who` has bounced: ends the shove that it gave the other at that same moment, if it gave
/// one. Returns whether it did.
bool end_shove(const Tick& tick, const Contact& contact, const Touch& touch);

}  // namespace kasuri
