#pragma once

#include "runtime/sim/state/tick.hpp"

namespace kasuri {

/// Finds and resolves the contacts of swept rows, and bounces at edges, in order of time.
void collide_within_tick(const Tick& tick);

/// The same for `overlap` and `center` rows, at the positions that the tick ends with.
void collide_at_end(const Tick& tick);

}  // namespace kasuri
