#pragma once

#include "editor/ui/forms/form.hpp"

// Widgets for choosing. Each fills the rest of its line.

namespace kasuri::forms {

void choice_picker(Form& form, const Bound& bound);
void type_picker(Form& form, const Bound& bound);
void clip_picker(Form& form, const Bound& bound);
void category_picker(Form& form, const Bound& bound);
void counter_picker(Form& form, const Bound& bound);

/// For a text that names a group, an object, a phase, a hitbox or a clip.
void name_picker(Form& form, const Bound& bound);

/// Whether name_picker() would have anything to offer.
bool has_names(const Form& form, const Bound& bound);

/// What a picker shows while its field is left out.
std::string unnamed_text(const Field& field);

/// One line of a list, with its picture.
bool type_choice(Form& form, const std::string& type, bool selected);
bool category_choice(const Form& form, const std::string& category, bool selected);

/// For a list of categories, or of other names.
void name_chips(Form& form, const Bound& bound);

/// The built-in pictures, as pictures.
void art_picker(Form& form, const Bound& bound);

void color_picker(Form& form, const Bound& bound);

/// The contents of a popup that edits a colour, which is `shown` now.
void color_popup(Form& form, const Bound& bound, Color shown);

void file_picker(Form& form, const Bound& bound);

/// Asks for a file, brings it into the level's folder, and gives its path from there.
void choose_file(Form& form, FileKind kind, std::function<void(const std::string&)> chosen);

/// Imports a file for a level or a pack, or logs why it cannot.
std::optional<std::string> bring_file(Editor& editor, const EditedFile& document,
                                      const std::string& file, FileKind kind);

ImU32 category_color(const Level& level, std::string_view category);

/// with_sprite() for an image that has been brought in. It says so if the image is shown smaller.
void give_sprite(Editor& editor, Document& document, const Subject& subject, const Place& owner,
                 const std::string& path);

/// Says so if an image of this name is not shown at its own size.
void note_shrinking(Editor& editor, const std::string& path, Vec2 image, Vec2 shown);

}  // namespace kasuri::forms
