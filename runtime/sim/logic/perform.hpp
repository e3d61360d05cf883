#pragma once

#include "runtime/sim/state/tick.hpp"

namespace kasuri {

/// Runs the actions of a trigger, in order, and tells of that.
void perform(const Tick& tick, std::uint32_t trigger, const Occurrence& occurrence);

}  // namespace kasuri
