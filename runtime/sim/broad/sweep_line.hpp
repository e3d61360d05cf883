#pragma once

#include "runtime/sim/broad/grid.hpp"

namespace kasuri {

/// Finds the same pairs as Grid::find_pairs(), and gives up once `pairs` has more than `most`. It
/// is far slower than the grid on ordinary scenes, but no layout can make it slower still: it takes
/// O((boxes + pairs) log boxes).
void sweep_for_pairs(const BoxList& who, const BoxList& other, std::size_t most, PairList& pairs);

}  // namespace kasuri
