#pragma once

#include "editor/system/task.hpp"
#include "runtime/replay/run_log.hpp"

// The part of a stage that runs by itself, before a playtest that begins in the middle.

namespace kasuri {

/// Plays with nothing pressed, and the player out of harm's way. It defeats what a hold of the
/// scroll waits for, and bosses that the stage has left behind, but never so that the game ends.
class LeadIn {
 public:
  explicit LeadIn(const Stage& stage);

  /// One tick.
  void step(World& world);

 private:
  void pass_hold(World& world) const;
  void pass_earlier_bosses(World& world) const;

  const Stage& stage_;
  Stepper stepper_;
  CategoryMask bosses_;
  int held_ = 0;
};

/// Runs a stage until a boss has come in, and takes that through its phases. Earlier bosses are
/// defeated on the way, as is whatever the scroll waits for. If it never comes, the result is the
/// world before the first tick.
Task<World> world_at_phase(SharedStage stage, Start how, PhaseStart wanted);

}  // namespace kasuri
