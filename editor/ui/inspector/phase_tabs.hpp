#pragma once

#include "editor/ui/forms/form.hpp"

// A boss's tabs: one for its opening, and one for each phase. Memory::phase is the one that is
// open.

namespace kasuri::forms {

/// How many phases all of the subject has.
std::size_t phase_count(const Form& form);

void phase_tabs(Form& form);

/// What the opening has besides the type's own sections.
void opening_rows(Form& form);

void phase_page(Form& form);

/// Menu items for the keys that the open phase does not set yet.
void phase_key_menu(Form& form);

}  // namespace kasuri::forms
