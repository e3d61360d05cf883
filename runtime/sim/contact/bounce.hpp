#pragma once

#include "runtime/sim/motion/edges.hpp"

// The `bounce` and `break` effects, and bounces at edges. Those that return a flag say whether the
// meeting counted as a contact.

namespace kasuri {

/// Under a swept row. The ball always starts a new segment.
bool bounce_within_tick(const Tick& tick, const Contact& contact, const Touch& touch);

/// Under `overlap` or `center`. Only its velocity changes.
bool bounce_at_end(const Tick& tick, const Contact& contact, const Touch& touch);

void meet_edge(const Tick& tick, Slot slot, const EdgeImpact& edge);

/// For a ball that has had the one bounce that its row allows in a tick. It must not go through.
void hold_back(const Tick& tick, const Contact& contact, const Touch& touch);

/// Whether it has been stopped for this tick, or has had all the bounces that one tick allows.
bool has_halted(const Segment& segment);

/// After `who` has bounced: ends the shove that it gave the other at that same moment, if it gave
/// one. Returns whether it did.
bool end_shove(const Tick& tick, const Contact& contact, const Touch& touch);

}  // namespace kasuri
