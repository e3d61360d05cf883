#pragma once

#include "runtime/sim/tick.hpp"

namespace kasuri {

/// Gives what the pickups collected on this tick hold. It waits for the last contact, so that no
/// hitbox changes under one that is already worked out.
void give_gifts(const Tick& tick);

}  // namespace kasuri
