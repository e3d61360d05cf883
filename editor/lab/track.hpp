#pragma once

#include <optional>
#include <vector>

#include "runtime/sim/body.hpp"
#include "runtime/sim/event.hpp"

namespace kasuri {

/// One tick that has been played.
struct PlayedTick {
  const Stage& stage;
  const World& before;
  const World& after;
  const Events& events;
};

/// The way that an object went during one tick, with a corner at each bounce. One that was removed
/// on the way is carried on to the tick's end.
struct Track {
  Body body;    ///< As the tick began.
  Route route;  ///< On the field as the view stood after the tick; its time runs from 0 to 1.
  bool removed = false;

  Vec2 at(double time) const { return route.at(time); }
};

std::optional<Track> track_of(const PlayedTick& tick, Key key);

/// When two shapes, each given for an object at the origin, are nearest or deepest in each other.
Approach closest_on_tracks(const Track& a, const Shape& of_a, const Track& b, const Shape& of_b);

}  // namespace kasuri
