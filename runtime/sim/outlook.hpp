#pragma once

#include <vector>

#include "runtime/sim/world.hpp"

// What a player could tell of a world, besides its bodies.

namespace kasuri {

/// An explosion that is yet to go off.
struct WaitingBlast {
  std::uint32_t kind = 0;
  int due = 0;
  Vec2 at;  ///< On the field.
};

std::vector<WaitingBlast> waiting_blasts(const World& world);

/// What pickups have multiplied an object's speed by. It searches only that category.
double speed_factor(const World& world, std::uint32_t category, Key key);

}  // namespace kasuri
