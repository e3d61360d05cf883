#pragma once

#include "runtime/sim/state/tick.hpp"

// A checkpoint is a copy of the world. Going back to it restores the stage, and keeps what the
// player has earned: the score, the lives, and the counters that do not ask to be restored.

namespace kasuri {

/// Call it once the tick is over.
void keep_checkpoint(const Tick& tick);

/// What waits to come back is left out, and still waits.
void go_back_to_checkpoint(const Tick& tick);

}  // namespace kasuri
