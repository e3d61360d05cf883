#pragma once

#include "runtime/sim/state/tick.hpp"

// Children, options, beams and resting balls, which belong to another object.

namespace kasuri {

/// The object that it belongs to, if that is still there.
std::optional<Slot> holder_of(const Tick& tick, const Actor& actor);

/// The same, but also one that has ended on this tick.
std::optional<Slot> find_holder(const Tick& tick, const Actor& actor);

void set_holder(const Tick& tick, Actor& actor, Slot holder);

/// Makes a child or a beam follow an actor, one step deeper than that.
void hang_from(const Tick& tick, Actor& actor, Slot holder);

/// How hard its path is bent on this tick: see Attachment::swerve.
inline double swerve_of(const Actor& actor) {
  return actor.is_fixed() ? actor.attachment.swerve : 0;
}

/// The same for the end of an arm that turns by some degrees in a tick.
inline double swerve_of(Vec2 arm, double turn) {
  return length(arm) * (turn * radians_per_degree) * (turn * radians_per_degree);
}

/// Sets a ball on a sticky bar, at a spot from the bar's centre.
void catch_ball(const Tick& tick, Actor& ball, Slot bar, Vec2 spot);

/// Ends a ball's rest, if it has one.
void release(const Tick& tick, Actor& ball);

/// Where a resting ball is, from its bar's centre.
Vec2 seat_on(const Tick& tick, Slot bar, const Actor& ball);

/// Takes an object's path along when it wraps around the view.
void wrap_path(const Tick& tick, Actor& actor, Vec2 shift);

}  // namespace kasuri
