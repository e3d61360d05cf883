#pragma once

#include "runtime/sim/state/tick.hpp"

// A sweep takes an object to go straight and to keep its shape. A child that is swung fast goes
// along an arc, and a beam that can be stopped changes its length. For their pairs the tick is cut
// into pieces, within each of which that is near enough to true.

namespace kasuri {

/// Takes the swept contacts of such objects out of Scratch::contacts, and puts every pair that they
/// can be part of into Scratch::open_pairs.
void open_piecewise_pairs(const Tick& tick);

/// swept_touch(), piece by piece if either object needs it.
std::optional<Touch> piecewise_touch(const Tick& tick, const Rule& rule, Slot who, Slot other,
                                     double from);

}  // namespace kasuri
