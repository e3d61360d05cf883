#pragma once

#include "runtime/sim/body.hpp"
#include "runtime/sim/input.hpp"

// The only ways to change a World besides playing it. They are for trying things out on a copy, as
// bots and explanations do: a world that has been probed is no longer one that a replay leads to.

namespace kasuri {

/// Puts all that the player controls in its grace time until this tick.
void shelter(const Stage& stage, World& world, int until);

/// While this is on, what is lost comes back at no cost: no life goes, no trigger hears of one, and
/// the stage does not return to its checkpoint.
void spare_lives(World& world, bool on);

/// Moves each object of some categories to the place within the view that `to` gives for it.
void move_bodies(const Stage& stage, World& world, CategoryMask categories,
                 const std::function<Vec2(const Body&)>& to);

/// Plays the next tick as far as its contacts, and no further. Everything has moved, and has the
/// angle and the frame with which it collides, be it something that the tick goes on to remove.
void begin_tick(const Stage& stage, World& world, Input input);

/// From here on, every body is read as it was turned some of a tick earlier: see rewound().
void turn_back(World& world, double share);

}  // namespace kasuri
