#pragma once

#include "editor/ui/editor.hpp"

namespace kasuri {

/// The level's types, as tiles to pick from.
void draw_palette(Editor& editor);

}  // namespace kasuri
