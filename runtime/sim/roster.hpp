#pragma once

#include "runtime/sim/tick.hpp"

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

/// An empty rig.
std::uint32_t take_rig(World& world);

/// Puts the placement at `index` into the world at once.
Slot enter(const Tick& tick, std::uint32_t index, bool comes_back);

/// Appends an object to its pool, with `actor` if that is given.
Slot append(const Tick& tick, Facts facts, Vec2 at, Vec2 motion, const Actor* actor);

/// The state that an object of this kind starts in.
Actor new_actor(const Tick& tick, const Kind& kind, Vec2 at, Vec2 velocity);

/// Whether a placed object of this kind scrolls away with the field.
bool is_on_field(const Stage& stage, const Kind& kind);

/// Queues a new object's options.
void spawn_options(const Tick& tick, Slot owner, std::size_t first = 0);

/// Closes the gaps that removed objects left.
void drop_the_dead(const Tick& tick);

/// Adds the queued objects, and puts every pool back in order.
void admit_births(const Tick& tick);

/// The object that an option or a resting ball belongs to, if it is still there.
std::optional<Slot> holder_of(const Tick& tick, const Actor& actor);
void set_holder(const Tick& tick, Actor& actor, Slot holder);

}  // namespace kasuri
