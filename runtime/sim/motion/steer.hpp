#pragma once

#include "runtime/sim/state/tick.hpp"

namespace kasuri {

/// Works out this tick's motion of every actor.
void steer(const Tick& tick);

}  // namespace kasuri
