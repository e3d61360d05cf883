#pragma once

#include <cstddef>
#include <vector>

#include "shared/geometry/vec2.hpp"

namespace kasuri {

/// A journey along straight pieces, timed in ticks.
struct Route {
  struct Stop {
    double tick = 0;
    Vec2 at;
  };

  std::vector<Stop> stops{{}};  ///< In order of time, from the origin at tick 0.
  double repeat_from = -1;      ///< The tick that it goes back to after the last stop, if it does.
  Vec2 onward;                  ///< Else its velocity after the last stop.

  Vec2 at(double tick) const;
};

}  // namespace kasuri
