#pragma once

#include <string>
#include <vector>

#include "scenes.hpp"

// The benchmarks. Each prints its figures, and one that has a peer gives whether the two found the
// same contacts.

namespace kasuri::bench {

bool compare_with_chipmunk(const std::vector<Scene>& scenes);
bool compare_with_slower_peers(const std::vector<Scene>& scenes);
bool compare_with_box2d();
void time_balls();

/// What it costs to have one thing that is no circle among a scene's most numerous bullets.
void time_mixed_categories(const std::vector<Scene>& scenes);

/// `levels` is the folder of the samples.
void time_replay(const std::string& levels);

/// `kasuri` is the program.
void time_files(const std::string& kasuri);

}  // namespace kasuri::bench
