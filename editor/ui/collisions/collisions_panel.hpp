#pragma once

#include "editor/ui/forms/form.hpp"

namespace kasuri::forms {

/// The Collisions panel: the matrix of categories, the rows in order, and the classic presets.
std::unique_ptr<Feature> make_collisions_panel(Editor& editor);

void classic_buttons(Form& form);

}  // namespace kasuri::forms
