#pragma once

#include "runtime/sim/state/tick.hpp"

namespace kasuri {

/// Plays one tick of an object's BulletML: its own part as a bullet, and its weapons' patterns. It
/// runs before the object moves.
void play_patterns(const Tick& tick, Slot slot, Actor& actor, const Kind& kind);

}  // namespace kasuri
