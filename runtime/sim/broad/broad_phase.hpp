#pragma once

#include "runtime/sim/state/tick.hpp"

namespace kasuri {

/// Fills Scratch::pairs with the pairs of a pairing that may touch, unsorted. None that do touch is
/// missed, wherever a bounce may send them. An index past a pool's end stands for one that wrapped,
/// on the side that it left by. Past the limit of pairs, it stops play and gives false.
bool find_candidates(const Tick& tick, std::size_t rule, Rule::Pairing pairing, bool swept);

}  // namespace kasuri
