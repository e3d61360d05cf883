#pragma once

#include <vector>

#include "shared/format/assets.hpp"
#include "shared/level/problem.hpp"

namespace kasuri {

/// Every problem of a level: those of validate(), of its files and of its design, less the warnings
/// that it silences. The problems have places, but no file or line.
std::vector<Problem> check(const Level& level, const Assets& assets);

/// Only those of its files: errors for patterns, and warnings for pictures and sounds.
std::vector<Problem> asset_problems(const Level& level, const Assets& assets);

}  // namespace kasuri
