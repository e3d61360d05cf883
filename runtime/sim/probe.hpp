#pragma once

#include "runtime/sim/body.hpp"

// The only ways to change a World besides playing it. They are for trying things out on a copy, as
// bots and explanations do: a world that has been probed is no longer one that a replay leads to.

namespace kasuri {

/// Puts all that the player controls in its grace time until this tick.
void shelter(const Stage& stage, World& world, int until);

/// Moves each object of some categories to the place within the view that `to` gives for it.
void move_bodies(const Stage& stage, World& world, CategoryMask categories,
                 const std::function<Vec2(const Body&)>& to);

}  // namespace kasuri
