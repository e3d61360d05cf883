#pragma once

#include "runtime/sim/state/tick.hpp"

namespace kasuri {

/// What follows the contacts: lifetimes, healing, phases and firing; then the drops, blasts and
/// last volleys of all that ended.
void play_aftermath(const Tick& tick);

}  // namespace kasuri
