#pragma once

#include "runtime/sim/state/tick.hpp"

namespace kasuri {

/// Takes a life if a category that the player must keep has just lost its last object, and sets a
/// time for that category's objects to come back.
void count_lives(const Tick& tick);

/// Enters those whose time has come.
void bring_back(const Tick& tick);

}  // namespace kasuri
