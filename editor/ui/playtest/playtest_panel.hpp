#pragma once

#include "editor/ui/playtest/play_host.hpp"
#include "editor/ui/playtest/run_timeline.hpp"

namespace kasuri {

/// The bottom panel of a playtest: its controls, over its timeline.
void draw_playtest_panel(PlayHost& host, RunTimeline& timeline);

/// The next speed of play up or down from this one.
double next_play_speed(double speed, int direction);

}  // namespace kasuri
