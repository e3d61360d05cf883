#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "shared/level/settings.hpp"

// The triggers that have a moment in a stage: what the ruler shows and drags.

namespace kasuri {

/// Triggers that wait for the same tick or scroll distance.
struct StageMark {
  /// Where they do several of these, it is the last.
  enum class Kind { other, speed, checkpoint, hold };

  Kind kind = Kind::other;
  int tick = 0;  ///< At the level's own scroll speed.
  std::vector<std::size_t> triggers;
  std::optional<double> scroll;  ///< What they wait for, unless they go by the clock.
};

/// In order of time.
std::vector<StageMark> stage_marks(const Settings& settings);

/// By distance on a scrolling field, and else by the clock. A hold comes with a trigger that ends
/// it after five seconds.
Level with_stage_mark(const Level& level, StageMark::Kind kind, int tick);

Level with_mark_moved(const Level& level, const StageMark& mark, int tick);
Level without_mark(const Level& level, const StageMark& mark);

}  // namespace kasuri
