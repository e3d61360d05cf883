#pragma once

#include <functional>
#include <string>

#include "editor/ui/lab/runs_review.hpp"

// Where playtesters' deaths show outside the lab's own page. A click on one watches it.

namespace kasuri {

/// Green if it would be spared, grey if it is from an older version, and else red.
ImU32 death_color(const ShownDeath& shown);

/// "12 of 40 deaths spared"
std::string spared_text(const DeathCount& count);

void draw_death_marks(RunsReview& review, Canvas& canvas);

/// A bar for the deaths of each few pixels along the stage's clock, in a widget of this size at the
/// cursor. `x_of` gives a tick's place on the screen.
void draw_death_bars(RunsReview& review, ImVec2 size, const std::function<float(int)>& x_of);

/// The count of deaths spared, over whatever has the canvas: hitboxes are dragged in the level, in
/// a playtest and on the workbench.
void draw_spared_card(const RunsReview& review);

}  // namespace kasuri
