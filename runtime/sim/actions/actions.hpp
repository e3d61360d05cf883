#pragma once

#include "runtime/sim/state/tick.hpp"

// All that can be done to objects and to the game. Contacts, pickups, phases and the ends of
// objects decide when, and call these. None of them knows what called it.

namespace kasuri {

/// The key of a kind's type that asked for an action. It takes the blame if a limit is met.
struct Asker {
  const Kind& kind;
  const char* key;
};

/// Takes health, unless the object is proof against it. Says whether it was hurt.
bool hurt(const Tick& tick, Slot slot, double amount, bool piercing);

/// Gives health, up to the object's full health. A negative amount takes it, but never the last.
void heal(const Tick& tick, Slot slot, double amount);

/// Scores and ends an object that has no health left. `time` is within the tick.
void destroy_if_spent(const Tick& tick, Slot slot, Key by, double time);

/// Takes an object out of play. Its drops, its blast and its last volley follow.
void end_object(const Tick& tick, Slot slot);

/// A negative count takes lives, but never the last.
void add_lives(const Tick& tick, int count);

/// Removes all objects of some categories but one, with those that are made on this tick.
void clear(const Tick& tick, CategoryMask categories, Slot spared, Asker asker);

/// Makes an object at a place, as its type has it. One that stands still stays with the field.
void spawn_at(const Tick& tick, Key key, std::uint32_t kind, Vec2 at, const Place& source);

/// Makes copies of an actor, which fan out from it. `salt` tells their keys from other copies'.
void multiply(const Tick& tick, Slot slot, int count, Key salt, Asker asker);

/// Gives one gift to `collector`, or to all that the gift names.
void give(const Tick& tick, const Gift& gift, const GiftLink& link, Slot collector, Key salt,
          Asker asker);

}  // namespace kasuri
