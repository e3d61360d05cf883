#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "runtime/sim/step.hpp"

namespace kasuri::testing {

struct Fired {
  int tick = 0;
  double direction = 0;
  double speed = 0;
};

/// Where a pattern is played. Nothing collides, and no bullet leaves.
struct Range {
  double rank = 0.5;
  int ticks = 100;
  Vec2 owner{240, 120};
  std::optional<Vec2> target;  ///< With none, the aim is straight down.

  /// Play stops after the tick that brings the shots to this many.
  std::size_t enough = 3000;

  double aim_from(Vec2 at) const;
};

/// In single precision, as in the simulation: a bullet that circles its target makes much of
/// little.
Vec2 moved_by(Vec2 at, Vec2 velocity);

/// Every shot in order, by our interpreter alone.
std::vector<Fired> shots_of(const std::string& text, const Range& range = {});

/// The same by libbulletml, with each `$rand` at this value.
std::vector<Fired> reference_shots(const std::string& path, const Range& range, double random);

/// A level in which a still object runs a pattern, with `weapon` among its weapon's keys.
Stage stage_around(const std::string& text, const Range& range = {}, const Value& weapon = {});

/// Every shot, from the `fire` events of that level.
std::vector<Fired> shots_in(const Stage& stage, const Range& range = {}, Input input = {});

/// A file whose top action holds `commands`, with `others` after it.
std::string bulletml(const std::string& commands, const std::string& others = {});

}  // namespace kasuri::testing
