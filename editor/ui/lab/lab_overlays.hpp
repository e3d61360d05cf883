#pragma once

#include "editor/lab/explain.hpp"
#include "editor/lab/prediction.hpp"
#include "editor/lab/recording.hpp"
#include "editor/lab/what_if.hpp"
#include "editor/ui/editor.hpp"

// What the lab draws over the field.

namespace kasuri {

/// Where the player and the balls went between two ticks, and each death.
void draw_run_trail(Canvas& canvas, const Recording& recording, int from, int to);

/// Dims all but the two hitboxes of a finding, as a world has them.
void draw_spotlight(Canvas& canvas, const Stage& stage, const World& world, const Finding& finding);

void draw_ghosts(Canvas& canvas, const WhatIf& ghosts);
void draw_finding(Canvas& canvas, const Finding& finding);
void draw_prediction(Canvas& canvas, const Prediction& prediction);

}  // namespace kasuri
