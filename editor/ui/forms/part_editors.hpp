#pragma once

#include "editor/ui/forms/form.hpp"

// The parts that deserve more than a row for each key.

namespace kasuri::forms {

/// Draws the inside of a part that has an editor of its own, and returns whether it has.
bool draw_part_editor(Form& form, const Bound& bound);

/// The rows of one hitbox. For a lone one, those that tell it from others wait behind "more".
void hitbox_rows(Form& form, const Bound& hitbox, bool one_of_many);
void hitbox_editor(Form& form, const Bound& hitboxes);

/// For the hitboxes of the frame that the canvas shows: the subject's own, or those of a key.
void shown_hitbox_editor(Form& form);

/// Opens the subject's type in the workbench, where its clips are edited.
void workbench_button(Form& form, std::string_view label);
void clip_list(Form& form, const Bound& clips);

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
