#pragma once

#include "editor/ui/project/project.hpp"

namespace kasuri::forms {

/// The game's screens, cards and levels, in the order in which a player meets them.
void draw_outline(Project& project);

/// The levels side by side, for the panel under a level.
void draw_level_strip(Project& project);

}  // namespace kasuri::forms
