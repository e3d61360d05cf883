#pragma once

#include "runtime/sim/state/work.hpp"

// All that can be done to objects and to the game. Contacts, pickups, phases, triggers and the ends
// of objects decide when, and call these. None of them knows what called it.

namespace kasuri {

/// Takes health, unless the object is proof against it. Says whether it was hurt.
bool hurt(const Tick& tick, Slot slot, double amount, bool piercing);

/// Gives health, up to the object's full health. A negative amount takes it, but never the last.
void heal(const Tick& tick, Slot slot, double amount);

/// Scores and ends an object. `time` is within the tick.
void destroy(const Tick& tick, Slot slot, Key by, double time);

/// The same for one that has no health left, unless a later phase will give it more.
void destroy_if_spent(const Tick& tick, Slot slot, Key by, double time);

/// Takes an object out of play. Its drops, its blast and its last volley follow.
void end_object(const Tick& tick, Slot slot);

/// A negative count takes lives, but never the last.
void add_lives(const Tick& tick, int count);

/// Counters are numbered as in Stage::counter_names. Each keeps within its bounds.
void set_counter(const Tick& tick, std::uint32_t counter, double value);
void add_to_counter(const Tick& tick, std::uint32_t counter, double amount);

/// Whether a counter can give so much, and stay at or above both 0 and its least.
bool can_pay(const Tick& tick, std::uint32_t counter, double amount);

/// Takes an actor to the phase that a kind is in, which may be an earlier one.
void begin_phase(const Tick& tick, Slot slot, std::uint32_t kind);

/// Makes an actor into another kind of the same phase.
void change_keys(const Tick& tick, Slot slot, std::uint32_t kind, Resets resets);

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
