#pragma once

#include "editor/ui/forms/form.hpp"

namespace kasuri::forms {

/// The Inspector panel, the canvas handles, and the commands for types.
std::unique_ptr<Feature> make_inspector(Editor& editor);

/// How many phases of the first selected object the canvas should show as begun.
std::size_t shown_phase(const Editor& editor);

/// Says what is being edited, and what an edit reaches.
void subject_header(Form& form);

/// Values with errors, and unknown keys, each with ways to mend it.
void problem_cards(Form& form);

/// The sections of some objects, or of a type.
void parts_page(Form& form);

Icon part_icon(std::string_view key);

/// The popup of parts that the subject does not have yet.
void add_part_menu(Form& form);

}  // namespace kasuri::forms
