#pragma once

#include <memory>

#include "editor/ui/editor.hpp"
#include "runtime/sim/step.hpp"

// What playtests and bots take from the game that the current level is part of.

namespace kasuri {

/// That of the open pack, if the level is in it; else the plain one.
std::shared_ptr<const Face> face_of_level(const Editor& editor);

/// With the counters that the pack's menu starts at, and those that the designer has set.
Start with_starting_counters(const Editor& editor, Start how = {});

/// Says what those are, and opens the dialog that sets them. Nothing for a level with no counters.
void draw_starting_counters_button(Editor& editor, float width);

std::unique_ptr<Feature> make_starting_counters_dialog(Editor& editor);

}  // namespace kasuri
