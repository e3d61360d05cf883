#pragma once

#include "runtime/sim/state/tick.hpp"

// Children, which take their place and their angle from their parents.

namespace kasuri {

/// What a child or an option was made from. Null if an edit has taken that away.
const ChildLink* link_of(const Tick& tick, const Actor& child, Slot holder);

/// Queues a new object's options and children, and the next link of its chain.
void spawn_children(const Tick& tick, Slot parent);

/// Queues one of its Kind::children, or with `no_index` the next link of its chain if it has one.
void spawn_child(const Tick& tick, Slot parent, std::uint32_t index);

/// The pose that an object has when its motion is done. Before they move, pass where it will be.
Pose pose_of(const Tick& tick, Slot slot, Vec2 at);

/// Turns a child for this tick, and sets it out for its place on its holder.
void carry_child(const Tick& tick, Slot slot, Slot holder, Vec2 holder_goal);

/// Puts a child that follows exactly where its holder has come to, which a bounce may have changed.
void settle_child(const Tick& tick, Slot slot, Slot holder);

/// Deals with all whose holders are gone. A child is destroyed with its parent, unless that only
/// left or was removed. Options, which otherwise go as followers settle, go only with
/// `options_too`.
void end_orphans(const Tick& tick, bool options_too);

}  // namespace kasuri
