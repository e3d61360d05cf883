#pragma once

#include <string_view>

#include "shared/level/level.hpp"

namespace kasuri {

/// A level with the starter types and collision table, and no objects.
Level starter_level();

/// The classic shooter: an enemy hits ships and their bullets by `overlap`, takes the first only,
/// and all three have the default radii.
Level with_classic_shooter(const Level& level);

/// The classic paddle: a ball hits a bar by `center`, and bars have zones of 1, 4 and 1 that
/// reverse, reflect and reverse. Balls lose the parts that would change their bounce.
Level with_classic_paddle(const Level& level);

/// The classic paddle's zones.
Value classic_zones();

}  // namespace kasuri
