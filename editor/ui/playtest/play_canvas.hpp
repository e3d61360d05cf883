#pragma once

#include "editor/ui/editor.hpp"
#include "editor/ui/playtest/play_host.hpp"

namespace kasuri {

/// Fills the canvas with the game and what the lab has to say of it, and takes clicks on it.
void draw_play_canvas(PlayHost& host, Canvas& canvas);

}  // namespace kasuri
