#pragma once

#include <string>
#include <vector>

#include "shared/level/level.hpp"

namespace kasuri {

/// Something to start a level from. Each has the starter types and collision table.
struct LevelTemplate {
  std::string title;
  std::string summary;
  Level level;
};

/// The first is empty, and the rest can be played as they are.
std::vector<LevelTemplate> level_templates();

}  // namespace kasuri
