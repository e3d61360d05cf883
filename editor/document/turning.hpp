#pragma once

#include <set>
#include <string>

#include "shared/level/settings.hpp"

// Turning a stage by right angles, so that it plays as it did but runs another way.

namespace kasuri {

/// The quarter turns, clockwise, from straight up to the way that a level scrolls. 0 if it does
/// not.
int quarters_ahead(const Level& level);

/// The types that some type has as children. Their weapons turn with their parent.
std::set<std::string> child_types(const Level& level);

/// An offset or a velocity, turned clockwise. It is exact.
Vec2 quarter_turned(Vec2 offset, int quarters);

/// The field and its view, with all places, motion, pictures and weapons. Its libraries stay as
/// they are: it gets its own copy of each of their types that turns.
Level turned_level(Level level, int quarters);

}  // namespace kasuri
