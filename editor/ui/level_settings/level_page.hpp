#pragma once

#include "editor/ui/forms/form.hpp"

namespace kasuri::forms {

/// The level's own settings, which the inspector shows while nothing is selected.
void level_page(Form& form);

}  // namespace kasuri::forms
