#pragma once

#include "editor/ui/project/project.hpp"

namespace kasuri::forms {

/// The rows of the project's spot, in a form whose level holds the pack's keys.
void draw_spot_rows(Project& project, Form& form);

/// What the editor calls an item of a HUD.
std::string hud_item_title(const HudItem& item);

}  // namespace kasuri::forms
