#pragma once

#include <vector>

#include "shared/level/problem.hpp"

namespace kasuri {

/// Warnings about a level that is valid but will not play as meant, each with a stable code, a
/// place and, where there is one, a quick fix. The level must have no errors. `silence` is not
/// applied.
std::vector<Problem> design_problems(const Level& level);

}  // namespace kasuri
