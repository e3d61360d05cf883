#pragma once

#include "runtime/sim/state/tick.hpp"

// Triggers run in rounds at the end of a tick. The first is for what the tick did, and each further
// one for what the actions of the round before did.

namespace kasuri {

/// A trigger that has seen the world as it is now.
TriggerState fresh_trigger(const World& world, const TriggerLink& trigger);

/// Plays each trigger once, in file order. Says whether any actions ran.
bool play_triggers(const Tick& tick, int round);

}  // namespace kasuri
