#pragma once

#include "runtime/replay/phase_start.hpp"

namespace kasuri {

struct Editor;

/// Starts a playtest with a boss in one of its phases, before the next frame is drawn.
void play_from_phase(Editor& editor, PhaseStart from);

}  // namespace kasuri
