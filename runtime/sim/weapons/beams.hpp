#pragma once

#include "runtime/sim/state/tick.hpp"

// A beam is an object at its owner's muzzle, with one long hitbox.

namespace kasuri {

/// Makes an actor that is about to be fired into a beam from `owner`, at an angle.
void fix_beam(const Tick& tick, Actor& beam, Slot owner, const Gun& gun, double angle);

/// Turns a beam for this tick. One that its owner left as it ended has no holder.
void sweep_beam(const Tick& tick, Slot slot, std::optional<Slot> holder);

/// Where its muzzle is at a time within the tick, from its owner's centre.
Vec2 place_on_owner(const Tick& tick, Slot slot, Slot holder, double time);

/// Turns a beam, and sets it out for its muzzle.
void carry_beam(const Tick& tick, Slot slot, Slot holder, Vec2 holder_goal);

/// Puts a beam at the muzzle of an owner that has come to rest.
void settle_beam(const Tick& tick, Slot slot, Slot holder);

/// From its muzzle to its far end at a time within the tick, if nothing stopped it.
Vec2 whole_beam(const Tick& tick, Slot slot, double time);

/// The share of that at which it meets the first thing that stops it, with its muzzle at a point.
double share_until_stopped(const Tick& tick, Slot slot, Vec2 from, double time);

/// Shortens a beam to what stops it as the tick ends. Objects must have moved.
void stop_beam(const Tick& tick, Slot slot);

/// Lights a beam or ends it, after a tick's contacts. So it is seen lit before it first hits.
void age_beam(const Tick& tick, Slot slot);

}  // namespace kasuri
