#pragma once

#include "runtime/sim/tick.hpp"

namespace kasuri {

/// Works out this tick's motion of every actor.
void steer(const Tick& tick);

/// Sets each ball that waits to be served, and has no bar yet, on its bar.
void seat_balls(const Tick& tick);

}  // namespace kasuri
