#pragma once

#include "runtime/sim/state/tick.hpp"

// What contacts do, besides bouncing.

namespace kasuri {

/// For a row that does not bounce. Says whether the meeting counted as a contact.
bool apply_effect(const Tick& tick, const Contact& contact, const Touch& touch);

/// Counts a contact, and adds its event.
Detail& tell_contact(const Tick& tick, const Contact& contact, const Touch& touch);

/// Hurts `target`, at one of its hitboxes, by the attacker's `damage`.
bool strike_with(const Tick& tick, Slot attacker, Slot target, std::size_t hitbox);

/// Gives what the pickups collected on this tick hold. It waits for the last contact, so that no
/// hitbox changes under one that is already worked out.
void give_gifts(const Tick& tick);

}  // namespace kasuri
