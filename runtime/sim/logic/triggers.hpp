#pragma once

#include "runtime/sim/state/tick.hpp"

// Triggers run in rounds at the end of a tick. The first is for what the tick did, and each further
// one for what the actions of the round before did.

namespace kasuri {

/// Triggers that have seen the world as it is now. Their keys come from `salt`.
std::vector<TriggerState> fresh_triggers(const Stage& stage, const World& world, Key salt);

/// Whether `win.clear` waits for a `spawn` that is yet to have its `tick`, `scroll` or `after`.
bool is_spawn_to_come(const Tick& tick);

/// Plays each trigger once, in file order. Says whether any actions ran.
bool play_triggers(const Tick& tick, int round);

}  // namespace kasuri
