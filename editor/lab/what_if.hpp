#pragma once

#include <optional>
#include <span>
#include <vector>

#include "runtime/replay/run_log.hpp"

namespace kasuri {

constexpr int what_if_ticks = 2 * ticks_per_second;

/// Where one object goes, on the field.
struct GhostTrail {
  Key key = 0;
  bool player = false;  ///< It is controlled, or a ball.
  std::vector<Vec2> points;
  bool destroyed = false;  ///< At its last point.
};

struct Future {
  std::vector<GhostTrail> trails;
  std::optional<int> death;  ///< The tick of the first.
};

/// The next two seconds of a run as they were, and as they would be under an edit.
struct WhatIf {
  Future before;
  Future after;
};

/// Both futures follow the recorded inputs. They have trails for what the player controls, balls,
/// `watched`, and some of whatever else the edit sends another way.
WhatIf what_if(const RunLog& log, const World& world, const SharedStage& edited,
               std::span<const Key> watched, int ticks = what_if_ticks);

}  // namespace kasuri
