#pragma once

#include <vector>

#include "shared/format/assets.hpp"
#include "shared/level/problem.hpp"

namespace kasuri {

/// The problems of a level's files: errors for patterns, and warnings for pictures and sounds.
std::vector<Problem> asset_problems(const Level& level, const Assets& assets);

}  // namespace kasuri
