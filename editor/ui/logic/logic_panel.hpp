#pragma once

#include <memory>

#include "editor/ui/editor.hpp"

namespace kasuri::forms {

/// The Logic panel: counters, triggers and recipes.
std::unique_ptr<Feature> make_logic_panel(Editor& editor);

/// Shows the counter or the trigger that a place is in, and returns whether it is in one.
bool reveal_logic(Editor& editor, const Place& place);

}  // namespace kasuri::forms
