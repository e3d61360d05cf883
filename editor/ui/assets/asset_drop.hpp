#pragma once

#include "editor/ui/editor.hpp"

namespace kasuri::forms {

/// Takes images and sounds that are dropped on the window, or imported from the menu.
std::unique_ptr<Feature> make_asset_drop(Editor& editor);

}  // namespace kasuri::forms
