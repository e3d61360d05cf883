#pragma once

#include "editor/ui/forms/form.hpp"

// The parts that deserve more than a row for each key.

namespace kasuri::forms {

/// Draws the inside of a part that has an editor of its own, and returns whether it has.
bool draw_part_editor(Form& form, const Bound& bound);

void zone_editor(Form& form, const Bound& zones);
void sprite_editor(Form& form, const Bound& sprite);

/// Asks for an image, and makes it the sprite.
void choose_sprite(Form& form, const Place& sprite);

void edge_rows(Form& form, const Bound& edge);
void enter_rows(Form& form, const Bound& enter);

/// Menu items that add a fan, a ring, a spiral and so on.
void weapon_menu(Form& form, const Bound& weapons);

/// Menu items for some keys of a type, by section. Returns the one
/// that was chosen.
const Field* key_menu(const std::vector<const Field*>& fields);

}  // namespace kasuri::forms
