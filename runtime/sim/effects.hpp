#pragma once

#include "runtime/sim/tick.hpp"

// What contacts do, besides bouncing.

namespace kasuri {

/// For a row that does not bounce. Says whether the meeting counted as a contact.
bool apply_effect(const Tick& tick, const Contact& contact, const Touch& touch);

/// Counts a contact, and adds its event.
Detail& tell_contact(const Tick& tick, const Contact& contact, const Touch& touch);

/// Takes health, unless the object is proof against it. Says whether it was hurt.
bool hurt(const Tick& tick, Slot slot, double amount, bool piercing);

/// Hurts `target`, at one of its hitboxes, by the attacker's `damage`.
bool strike_with(const Tick& tick, Slot attacker, Slot target, std::size_t hitbox);

/// Removes and scores an object that has no health left.
void destroy_if_spent(const Tick& tick, Slot slot, Key by, double time);

}  // namespace kasuri
