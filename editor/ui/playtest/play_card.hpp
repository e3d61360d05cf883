#pragma once

#include "editor/ui/editor.hpp"
#include "editor/ui/playtest/play_host.hpp"

namespace kasuri {

/// A card in the canvas's corner that says how a what-if, a re-run or the game came out, and offers
/// the next step. Returns where it is on the screen, which is empty when there is nothing to say.
Rect draw_play_card(PlayHost& host, const Canvas& canvas);

}  // namespace kasuri
