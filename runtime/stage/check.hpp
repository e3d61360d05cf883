#pragma once

#include <vector>

#include "shared/format/assets.hpp"
#include "shared/level/problem.hpp"

namespace kasuri {

/// Every problem of a level: those of validate(), of its files and of its design, less the warnings
/// that it silences. The problems have places, but no file or line.
std::vector<Problem> check(const Level& level, const Assets& assets);

}  // namespace kasuri
