#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runtime/replay/coda.hpp"
#include "runtime/replay/phase_start.hpp"
#include "runtime/replay/replay.hpp"

namespace kasuri {

using SharedStage = std::shared_ptr<const Stage>;

/// An edit made during play. It holds for the ticks after `tick`.
struct Tuning {
  int tick = 0;
  SharedStage stage;
};

/// All that decides a run. It is cheap to copy, so a job can have its own.
struct RunLog {
  SharedStage stage;  ///< As the run began.
  Start start;
  int from_tick = 0;  ///< Up to here the stage ran by itself, with the player out of harm's way.
  InputLog inputs;
  std::vector<Tuning> tunings;  ///< In order.
  std::string player;           ///< As in Replay.

  /// With this, `from_tick` is wherever the stage gets to that phase.
  std::optional<PhaseStart> from_phase;

  int last_tick() const { return std::max(from_tick, inputs.ticks()); }

  /// The stage that the world has after this tick, and that plays the next.
  const SharedStage& stage_at(int tick) const;

  /// The edits that were made just after a tick.
  std::span<const Tuning> tunings_after(int tick) const;

  /// The same inputs on another stage from the start.
  RunLog on(SharedStage other) const;
};

/// Plays the next tick of a run, but for the edits made after it.
const Events& play_logged_tick(const RunLog& log, Stepper& stepper, World& world);

/// Carries a world over the edits that were made after its tick.
void apply_tunings(const RunLog& log, World& world);

}  // namespace kasuri
