#pragma once

#include "editor/tools/toolbox.hpp"
#include "runtime/scene/pictures.hpp"
#include "shared/level/settings.hpp"

namespace kasuri {

struct LevelLook {
  bool hitboxes = true;
  bool grid = false;
  std::size_t phase = 0;  ///< How many phases of the first selected object have begun.
};

/// A level as it is edited: its field, objects, guides, selection and ghosts. Returns how many
/// objects are in view.
std::size_t draw_level_scene(DrawList& list, Pictures& pictures, const Document& document,
                             const Settings& settings, const Toolbox& toolbox,
                             const LevelLook& look);

/// Only what a player would see of it, within the list's view: for pictures of levels.
void draw_level_picture(DrawList& list, Pictures& pictures, const Document& document,
                        const Settings& settings);

}  // namespace kasuri
