#pragma once

#include "shared/level/settings.hpp"

// Turning a stage by right angles, so that it plays as it did but runs another way.

namespace kasuri {

/// The quarter turns, clockwise, from straight up to the way that a level scrolls. 0 if it does
/// not.
int quarters_ahead(const Level& level);

/// A weapon that fires so many quarter turns further clockwise.
Value turned_weapon(Value weapon, int quarters);

/// An offset or a velocity, turned clockwise. It is exact.
Vec2 quarter_turned(Vec2 offset, int quarters);

/// The field and its view, with all places, motion, pictures and weapons.
Level turned_level(const Level& level, int quarters);

}  // namespace kasuri
