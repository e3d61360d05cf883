#pragma once

#include <vector>

#include "shared/format/field_check.hpp"
#include "shared/level/fields.hpp"
#include "shared/level/problem.hpp"

namespace kasuri {

/// Whether a level keeps to the format: keys, forms, ranges, names and ids. A level with no error
/// here can be played. The problems have places, but no file or line.
std::vector<Problem> validate(const Level& level, const PlaceWords& words = {});

}  // namespace kasuri
