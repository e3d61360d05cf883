#pragma once

#include <memory>

#include "editor/ui/editor.hpp"

namespace kasuri::forms {

/// The open pack's tab, its panel under a level, and their commands.
std::unique_ptr<Feature> make_project_feature(Editor& editor);

// These are for while the pack's tab is in front.

/// Fills the current window.
void draw_project_page(Editor& editor);
void escape_in_project(Editor& editor);

}  // namespace kasuri::forms
