#pragma once

#include <cstdint>
#include <functional>

#include "scenes.hpp"

// Other ways to move a scene's circles and find those that overlap. None does more than count them.

namespace kasuri::bench {

/// Plays one tick, and gives how many contacts it found.
using Runner = std::function<std::uint64_t()>;

Runner chipmunk_hash(const Scene& scene);
Runner box2d_tree(const Scene& scene);
Runner all_pairs(const Scene& start);
Runner moving_alone(const Scene& start);

/// A sum over the keys of the pairs that touch in the scene's first tick, by Chipmunk's index.
std::uint64_t first_tick_digest(const Scene& scene, bool swept);

}  // namespace kasuri::bench
