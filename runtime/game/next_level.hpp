#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "runtime/game/start_counters.hpp"

namespace kasuri {

/// How a game's next level starts, after one that began as `how` and has come to `world`. `carry`
/// names the counters that go on. One that the level lacks goes on as it came.
inline Start next_level_start(const Stage& stage, const Start& how, const World& world,
                              const std::vector<std::string>& carry) {
  Start next{how.seed, world.lives, world.score, how.counters};
  for (std::size_t i = 0; i < world.counters.size(); ++i) {
    const std::string& name = stage.settings.counters[i].first;
    if (std::count(carry.begin(), carry.end(), name) > 0)
      set_counter(next, name, world.counters[i]);
  }
  return next;
}

}  // namespace kasuri
