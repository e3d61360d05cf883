#pragma once

#include "runtime/sim/state/tick.hpp"

namespace kasuri {

/// What follows the contacts: lifetimes, healing, phases and firing; then play_remains().
void play_aftermath(const Tick& tick);

/// The children, drops, blasts and last volleys of all that has ended.
void play_remains(const Tick& tick);

}  // namespace kasuri
