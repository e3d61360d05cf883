#pragma once

#include "editor/ui/stage/time_axis.hpp"

// Playtesters' deaths in the Stage panel.

namespace kasuri {

struct Editor;

/// Draws nothing if the level has none.
void draw_deaths_lane(Editor& editor, const forms::TimeAxis& axis);

/// A tick after the last of them; 0 if there are none.
int end_of_deaths_lane(Editor& editor);

}  // namespace kasuri
