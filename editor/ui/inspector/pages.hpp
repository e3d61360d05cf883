#pragma once

#include "editor/ui/forms/form.hpp"

namespace kasuri::inspector {

/// Says what is being edited, and what an edit reaches.
void subject_header(Form& form);

/// Values with errors, and unknown keys, each with ways to mend it.
void problem_cards(Form& form);

/// The sections of some objects, or of a type.
void parts_page(Form& form);

/// The popup of parts that the subject does not have yet.
void add_part_menu(Form& form);

void level_page(Form& form);

/// The matrix of categories, the rows in order, and the classic presets.
void collision_page(Form& form, const std::vector<std::string>& categories);

void classic_buttons(Form& form);

}  // namespace kasuri::inspector
