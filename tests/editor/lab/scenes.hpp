#pragma once

#include <string>

#include "editor/lab/recording.hpp"

namespace kasuri::testing {

/// A level with a ship of radius 4, orbs of radius 3, a 60x10 bar and balls of radius 5, and these
/// objects. One life goes with the ship or the ball.
Level lab_level(const std::string& objects);

/// A ship at (100, 200), and an orb that passes 6 px to its right, 2 px a tick downward from 100 px
/// above. The hitboxes are 7 px together, so it hits on tick 49; under a radius of 3 it misses.
Level close_call_level();

Level with(const Level& level, const std::string& pointer, const Value& value);
SharedStage stage_of(const Level& level);

/// A run in which nothing is pressed.
Recording idle_run(const Level& level, int ticks);

/// One that is yet to be played.
Recording new_run(RunLog log, std::size_t budget = default_keyframe_budget);

constexpr const char* ship_radius = "/types/ship/hitboxes/0/radius";

}  // namespace kasuri::testing
