#pragma once

#include "editor/ui/feature.hpp"

namespace kasuri::inspector {

/// The Inspector and Collisions panels, the canvas handles, and the commands for types.
std::unique_ptr<Feature> make_inspector(Editor& editor);

/// The Stage panel: when objects enter, and the level as it is at any time.
std::unique_ptr<Feature> make_stage_timeline(Editor& editor);

/// Takes images and sounds that are dropped on the window, or imported from the menu.
std::unique_ptr<Feature> make_asset_drop(Editor& editor);

std::unique_ptr<Feature> make_pack_editor(Editor& editor);

}  // namespace kasuri::inspector
