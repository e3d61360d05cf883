#pragma once

#include <optional>
#include <vector>

#include "editor/lab/bots/pilot.hpp"

namespace kasuri::bots {

/// The line along which a bar moves, and which balls come down on.
struct Lane {
  std::size_t axis = 0;  ///< That the bar moves along.
  double side = 1;       ///< The sign of a ball's motion towards it, on the other axis.
  double face = 0;       ///< The depth of the bar's face.
  double middle = 0;     ///< Of its face, from its centre.
  double half = 0;       ///< Half the length of its face.
  CategoryMask balls = 0;

  /// How much deeper than `face` the middle of a bar lies, if it is tilted or hollow.
  double drop = 0;

  /// Grows towards the bar.
  double depth(Vec2 v) const { return along(v, 1 - axis) * side; }
};

/// Nothing if no ball bounces off this pilot.
std::optional<Lane> lane_of(const Stage& stage, const Pilot& pilot);

/// A ball in flight.
struct Flight {
  Key key = 0;
  Vec2 at;
  Vec2 velocity;
  Vec2 reach;

  /// How far it has yet to come; negative once it is past the bar's face.
  double height(const Lane& lane) const {
    return lane.face - lane.depth(at) - along(reach, 1 - lane.axis);
  }
};

/// Fills `flights`, and says whether any ball rests on a bar.
bool gather_flights(std::vector<Flight>& flights, const Stage& stage, const World& world,
                    const Lane& lane);

/// When and where a ball reaches a lane.
struct Landing {
  Key key = 0;
  int tick = 0;
  double at = 0;
  double drift = 0;  ///< Its motion along the lane in a tick, and as it comes down the `drop`.
  int lead = 0;      ///< The ticks before `tick` in which it can meet the bar's high end.
};

/// If it is past the lane's face on the tick after `tick`, and has yet to land.
std::optional<Landing> imminent_landing(const Lane& lane, const Flight& flight, int tick);

/// If it flies straight on, but for the edges of the view.
std::optional<Landing> plain_landing(const Lane& lane, const Flight& flight, int tick, Vec2 view);

}  // namespace kasuri::bots
