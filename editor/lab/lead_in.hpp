#pragma once

#include "editor/system/task.hpp"
#include "runtime/replay/run_log.hpp"

// The part of a stage that runs by itself, before a playtest that begins in the middle.

namespace kasuri {

/// One tick with nothing pressed, and the player out of harm's way.
void play_unattended(const Stage& stage, Stepper& stepper, World& world);

/// Runs a stage until a boss has come in, and takes that through its phases. Earlier bosses are
/// defeated on the way, as is whatever the scroll waits for. If it never comes, the result is the
/// world before the first tick.
Task<World> world_at_phase(SharedStage stage, Start how, PhaseStart wanted);

}  // namespace kasuri
