#pragma once

#include "shared/level/level.hpp"

namespace kasuri {

/// How far the start of a stage has moved. One that scrolls up or left starts at the far end of its
/// field, which moves when the field is made longer or shorter.
Vec2 start_shift(const Level& level, const Level& before);

/// After a change of the field's size: its objects are as far from the start as they were.
Level with_start_kept(Level level, const Level& before);

Level with_all_moved(Level level, Vec2 shift);

}  // namespace kasuri
