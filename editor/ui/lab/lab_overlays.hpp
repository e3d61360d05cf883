#pragma once

#include <cstdint>
#include <string>

#include "editor/lab/explain.hpp"
#include "editor/lab/heat_map.hpp"
#include "editor/lab/prediction.hpp"
#include "editor/lab/recording.hpp"
#include "editor/lab/what_if.hpp"
#include "editor/ui/editor.hpp"

// What the lab draws over the field.

namespace kasuri {

/// The sign of a death. `size` is a factor.
void stroke_cross(DrawList& scene, Vec2 at, Color color, double size = 1);

/// Over the dimmed field, with a key. Squares with a count of `peak` or more are the brightest.
void draw_heat_map(Canvas& canvas, const HeatMap& map, std::uint64_t peak,
                   const std::string& title);

/// Where the player and the balls went between two ticks, and each death.
void draw_run_trail(Canvas& canvas, const Recording& recording, int from, int to);

/// Dims all but the two hitboxes of a finding, as a world has them.
void draw_spotlight(Canvas& canvas, const Stage& stage, const World& world, const Finding& finding);

void draw_ghosts(Canvas& canvas, const WhatIf& ghosts);
void draw_finding(Canvas& canvas, const Finding& finding);
void draw_prediction(Canvas& canvas, const Prediction& prediction);

}  // namespace kasuri
