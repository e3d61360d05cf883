#pragma once

#include "runtime/sim/state/tick.hpp"

// Scratch::contacts: the contacts of objects that go straight through the tick, found in bulk.

namespace kasuri {

/// Appends the contacts of the row at `index`, by `who` and then the other. A swept pair that
/// cannot be settled in advance, since one may be turned or has wrapped, goes into
/// Scratch::open_pairs instead.
void list_contacts(const Tick& tick, std::size_t index);

/// Sorts swept contacts by moment, and drops those that would come after the tick. Those of one
/// moment keep their order.
void sort_contacts_by_moment(Scratch& scratch);

}  // namespace kasuri
