#pragma once

#include "runtime/sim/state/tick.hpp"

// Objects coming and going. Slots hold through a tick, since both take effect only at its end.

namespace kasuri {

/// Takes an object out of play, with no score and no drops.
void remove(const Tick& tick, Slot slot);

/// Queues an object. With `actor`, it starts from that state. At the limit of live objects it stops
/// play instead, blaming `source`, and returns false.
bool spawn(const Tick& tick, Birth birth, const Actor* actor, const Place& source);

/// Takes the objects of some categories out of the queue.
void cancel_births(const Tick& tick, CategoryMask categories);

/// Where the level has a key of a kind's type.
Place place_in_type(const Kind& kind, std::string_view key);

/// The index of an empty one in State::firing.
std::uint32_t take_firing_state(State& state);

/// Puts the placement at `index` into the world at once.
Slot enter(const Tick& tick, std::uint32_t index, bool comes_back);

/// Appends an object to its pool, with `actor` if that is given.
Slot append(const Tick& tick, Instance instance, Vec2 at, Vec2 motion, const Actor* actor);

/// The state that an object of this kind starts in.
Actor new_actor(const Tick& tick, const Kind& kind, Vec2 at, Vec2 velocity);

/// Closes the gaps that removed objects left.
void drop_the_dead(const Tick& tick);

/// Adds the queued objects, and puts every pool back in order.
void admit_births(const Tick& tick);

}  // namespace kasuri
