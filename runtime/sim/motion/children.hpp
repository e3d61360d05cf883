#pragma once

#include "runtime/sim/state/tick.hpp"

// Children, which take their place and their angle from their parents.

namespace kasuri {

/// What a child or an option was made from. Null if an edit has taken that away.
const ChildLink* link_of(const Tick& tick, const Actor& child, Slot holder);

/// Queues a new object's options and children, and the next link of its chain; or `only` one of its
/// Kind::children.
void spawn_children(const Tick& tick, Slot parent, std::uint32_t only = no_index);

/// The pose that an object has at a time within the tick, with its centre at a point.
Pose pose_of(const Tick& tick, Slot slot, Vec2 at, double time = 1);

/// Where a child's joint has it at a time within the tick, from its parent's centre.
Vec2 place_on_parent(const Tick& tick, Slot slot, Slot holder, double time);

/// Turns a child for this tick, and sets it out for its place on its holder.
void carry_child(const Tick& tick, Slot slot, Slot holder, Vec2 holder_goal);

/// Puts a child in place on a holder that has come to rest, `short_by` so much of where it was
/// bound for: it may have bounced, wrapped or been destroyed.
void settle_child(const Tick& tick, Slot slot, Slot holder, Vec2 short_by);

/// Whether an actor carries a child, at any depth, that is in view and would go with it.
bool has_child_in_view(const Tick& tick, Slot parent);

/// For an actor that has just been removed: ends its shield, and notes that it may leave orphans.
void leave_family(const Tick& tick, const Actor& actor);

/// Deals with all whose holders are gone. A child is destroyed with its parent, unless that only
/// left or was removed. Options, which otherwise go as followers settle, go only with
/// `options_too`.
void end_orphans(const Tick& tick, bool options_too);

}  // namespace kasuri
