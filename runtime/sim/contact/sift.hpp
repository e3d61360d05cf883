#pragma once

#include "runtime/sim/state/tick.hpp"

// The quick way from pairs to contacts, for pools of any shapes in which nothing is turned aside
// within the tick. `model` is a contact of the row and the two pools.

namespace kasuri {

bool can_sift(const Tick& tick, const Contact& model);

/// Writes the contacts that Scratch::pairs have, by `who` and then `other`, and gives how many. The
/// pairs on the far side of an edge are passed over, and stay in the list, from which others may
/// go.
std::size_t sift_pairs(const Tick& tick, const Contact& model, Contact* out);

}  // namespace kasuri
