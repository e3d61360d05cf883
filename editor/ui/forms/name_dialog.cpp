#include "editor/ui/forms/name_dialog.hpp"

#include <utility>

#include "editor/document/types.hpp"
#include "editor/ui/kit/widgets.hpp"
#include "editor/ui/libraries/sharing_marks.hpp"
#include "shared/level/library.hpp"
#include "shared/text/text.hpp"

namespace kasuri::forms {

void NameDialog::open(const Editor& editor, Task task, FieldKind kind, const std::string& name,
                      std::string proposed) {
  *this = {};
  open_ = true;
  fresh_ = true;
  tie_ = editor.workspace.tie_to_level();
  naming_ = {task, kind, name, std::move(proposed), "enemy"};

  const Place entry = Place() / (kind == FieldKind::type ? "types" : "counters") / name;
  const Level& level = editor.document()->level();
  if (kind != FieldKind::category) {
    if (origin_of(level, entry).library) shared_by_ = sharing_words(editor, entry);
  } else if (const auto library = library_for_row(level, Value::record({{"who", name}}))) {
    shared_by_ = "Shared with other levels, in " + libraries_of(level)[*library].path;
  }
}

void NameDialog::ask_new(const Editor& editor, FieldKind kind,
                         std::function<void(const Value&)> made) {
  open(editor, Task::make, kind, "", "");
  naming_.answer = free_name(editor.document()->level(), kind, "new_" + naming_.noun());
  made_ = std::move(made);
}

void NameDialog::ask_copy(const Editor& editor, FieldKind kind, const std::string& name) {
  open(editor, Task::copy, kind, name, free_name(editor.document()->level(), kind, name));
}

void NameDialog::ask_rename(const Editor& editor, FieldKind kind, const std::string& name) {
  open(editor, Task::rename, kind, name, name);
}

void NameDialog::ask_delete(Editor& editor, FieldKind kind, const std::string& name) {
  Document& document = *editor.document();
  open(editor, Task::remove, kind, name, "");
  uses_ = uses_of(document.level(), kind, name);
  if (is_of_local_copy(document.level(), naming_)) uses_.clear();
  if (!shared_by_.empty()) {
    uses_.push_back(shared_by_ + (kind == FieldKind::category
                                      ? ". Their own goals, rows and types will still name it."
                                      : ". The others keep a copy if they need it."));
  }
  if (uses_.empty()) finish(editor, document);
}

void NameDialog::ask_type_from_object(const Editor& editor) {
  const Document& document = *editor.document();
  const std::string& type = document.level().objects[document.selection().front()].type;
  open(editor, Task::from_object, FieldKind::type, type,
       free_name(document.level(), FieldKind::type, type));
}

bool NameDialog::draw_naming(const Document& document) {
  ui::label("Name", ui::color::dim);
  ui::text_field("new name", naming_.answer, {.live = true, .focus = std::exchange(fresh_, false)});

  const bool unchanged = naming_.task == Task::rename && naming_.answer == naming_.name;
  const auto trouble =
      unchanged ? std::nullopt : name_trouble(document.level(), naming_.kind, naming_.answer);

  if (naming_.task == Task::make && naming_.kind == FieldKind::type) {
    ui::label("Category", ui::color::dim);
    ui::combo("new category", naming_.category, category_names(document.level()));
  }

  if (trouble) {
    ui::paragraph(*trouble, ui::color::error);
  } else if (naming_.task == Task::rename) {
    ui::paragraph("Everything that uses it follows.");
    if (!shared_by_.empty()) {
      ui::paragraph(shared_by_ + ". Those that are closed follow when you save.", shared_color);
    }
  } else if (naming_.task == Task::from_object) {
    ui::paragraph("The type takes this object's overrides.");
  } else if (naming_.kind == FieldKind::counter) {
    ui::paragraph("Triggers can change it, and formulas can read it.");
  } else if (naming_.kind == FieldKind::category) {
    ui::paragraph(naming_.task == Task::copy
                      ? "It will collide as " + in_quotes(naming_.name) + " does."
                      : "It collides with nothing until the table says so.");
  } else {
    ui::paragraph("It will be picked in the palette, ready to place.");
  }

  const int pressed =
      ui::dialog_buttons({naming_.task == Task::rename ? "Rename" : "Create", "Cancel"}, !trouble);
  if (pressed == 1) open_ = false;
  return !trouble && (pressed == 0 || ImGui::IsKeyPressed(ImGuiKey_Enter, false));
}

bool NameDialog::draw_deleting(const Document& document) {
  ui::paragraph(in_quotes(naming_.name) + " is in use:", ui::color::text);
  for (const std::string& use : uses_) {
    ui::paragraph("\u2022 " + use);
  }
  ImGui::Spacing();

  const std::string nothing = "Nothing";
  std::vector<std::string> others = names_of(document.level(), naming_.kind);
  std::erase(others, naming_.name);

  ui::label("Put in its place", ui::color::dim);
  if (ui::begin_combo("replacement", naming_.answer.empty() ? nothing : naming_.answer)) {
    if (ui::selectable(nothing, naming_.answer.empty(), Icon::close)) naming_.answer.clear();
    for (const std::string& other : others) {
      if (ui::selectable(other, other == naming_.answer)) naming_.answer = other;
    }
    ImGui::EndCombo();
  }

  if (!naming_.answer.empty()) {
    ui::paragraph("Each of these will use " + in_quotes(naming_.answer) +
                  ". Undo brings it all back.");
  } else if (naming_.kind == FieldKind::counter) {
    ui::paragraph(
        "The triggers and actions that need it go too, and weapons that it pays for. Other "
        "formulas keep the value that it starts at. Undo brings it all back.");
  } else if (naming_.kind == FieldKind::type) {
    ui::paragraph(
        "Its objects go too, and so do the weapons, drops, children, triggers and actions that "
        "need "
        "it. Undo brings it all back.");
  } else {
    ui::paragraph(
        "It leaves the table and the goals, and its types will collide with nothing. The triggers "
        "and actions that need it go too. Undo brings it all back.");
  }

  const int pressed = ui::dialog_buttons({"Delete", "Cancel"});
  if (pressed == 1) open_ = false;
  return pressed == 0;
}

void NameDialog::finish(Editor& editor, Document& document) {
  open_ = false;
  carry_out(document, naming_);
  if (made_) made_(naming_.answer);
  if (naming_.task == Task::remove) {
    editor.messages.add(Tone::info,
                        "Deleted the " + naming_.noun() + " " + in_quotes(naming_.name));
  }
}

void NameDialog::draw(Editor& editor) {
  // Each panel has one of these, and two with the same title must not be taken for one.
  ImGui::PushID(this);
  const bool deleting = naming_.task == Task::remove;
  if (ui::begin_dialog(naming_.title(), open_, tie_, {deleting ? 440.0F : 380.0F, 0})) {
    Document& document = *editor.document();
    if (deleting ? draw_deleting(document) : draw_naming(document)) finish(editor, document);
    ui::end_dialog();
  }
  ImGui::PopID();
}

}  // namespace kasuri::forms
