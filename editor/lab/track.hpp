#pragma once

#include <optional>
#include <vector>

#include "runtime/sim/body.hpp"
#include "runtime/sim/event.hpp"
#include "runtime/sim/input.hpp"

namespace kasuri {

/// One tick that has been played.
struct PlayedTick {
  const Stage& stage;
  const World& before;
  const World& after;
  const Events& events;
  Input input;

  /// What begin_tick() makes of `before`, once a track has needed it.
  mutable std::optional<World> begun = std::nullopt;
};

/// The way that an object went during one tick, with a corner at each bounce. One that was removed
/// on the way is carried on to the tick's end.
struct Track {
  const Kind* kind = nullptr;
  Body body;    ///< As the tick began.
  Pose ended;   ///< Its angle as the tick ended, and the frame that it had throughout.
  Route route;  ///< On the field as the view stood after the tick; its time runs from 0 to 1.
  bool removed = false;
  bool warns = false;  ///< A beam that only warns so far. Its kind is that of the beam itself.

  Vec2 at(double time) const { return route.at(time); }
  Pose pose(double time) const { return moved_to(rewound(kind->parts, ended, 1 - time), at(time)); }

  /// One of its hitboxes, by number.
  Shape shape(std::size_t hitbox, double time) const {
    return kind->collider(hitbox, pose(time)).shape;
  }
};

std::optional<Track> track_of(const PlayedTick& tick, Key key);

/// When a hitbox of each, by number, are nearest or deepest in each other.
Approach closest_on_tracks(const Track& a, std::size_t of_a, const Track& b, std::size_t of_b);

}  // namespace kasuri
