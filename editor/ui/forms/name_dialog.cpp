#include "editor/ui/forms/name_dialog.hpp"

#include <algorithm>
#include <utility>

#include "editor/document/types.hpp"
#include "editor/ui/kit/widgets.hpp"
#include "shared/text/text.hpp"

namespace kasuri::forms {
namespace {

std::string noun_of(FieldKind kind) {
  return kind == FieldKind::type ? "type" : "category";
}

}  // namespace

void NameDialog::open(const Document& document, Task task, FieldKind kind, const std::string& name,
                      std::string proposed) {
  *this = {};
  open_ = true;
  fresh_ = true;
  document_ = document.id();
  task_ = task;
  kind_ = kind;
  name_ = name;
  answer_ = std::move(proposed);
}

void NameDialog::ask_new(const Document& document, FieldKind kind,
                         std::function<void(const Value&)> made) {
  open(document, Task::make, kind, "", free_name(document.level(), kind, "new_" + noun_of(kind)));
  category_ = "enemy";
  made_ = std::move(made);
}

void NameDialog::ask_copy(const Document& document, FieldKind kind, const std::string& name) {
  open(document, Task::copy, kind, name, free_name(document.level(), kind, name));
}

void NameDialog::ask_rename(const Document& document, FieldKind kind, const std::string& name) {
  open(document, Task::rename, kind, name, name);
}

void NameDialog::ask_delete(Editor& editor, FieldKind kind, const std::string& name) {
  Document& document = *editor.document();
  open(document, Task::remove, kind, name, "");
  uses_ = uses_of(document.level(), kind, name);
  if (uses_.empty()) carry_out(editor, document);
}

void NameDialog::ask_type_from_object(const Document& document) {
  const std::string& type = document.level().objects[document.selection().front()].type;
  open(document, Task::from_object, FieldKind::type, type,
       free_name(document.level(), FieldKind::type, type));
}

std::string NameDialog::title() const {
  switch (task_) {
    case Task::copy:
      return "Duplicate " + noun_of(kind_);
    case Task::rename:
      return "Rename " + noun_of(kind_);
    case Task::remove:
      return "Delete " + noun_of(kind_);
    default:
      return "New " + noun_of(kind_);
  }
}

bool NameDialog::draw_naming(const Document& document) {
  ui::label("Name", ui::color::dim);
  ui::text_field("new name", answer_, {.live = true, .focus = std::exchange(fresh_, false)});

  const bool unchanged = task_ == Task::rename && answer_ == name_;
  const auto trouble = unchanged ? std::nullopt : name_trouble(document.level(), kind_, answer_);

  if (task_ == Task::make && kind_ == FieldKind::type) {
    ui::label("Category", ui::color::dim);
    ui::combo("new category", category_, category_names(document.level()));
  }

  if (trouble) {
    ui::paragraph(*trouble, ui::color::error);
  } else if (task_ == Task::rename) {
    ui::paragraph("Everything that uses it follows.");
  } else if (task_ == Task::from_object) {
    ui::paragraph("The type takes this object's overrides.");
  } else if (kind_ == FieldKind::category) {
    ui::paragraph(task_ == Task::copy ? "It will collide as " + in_quotes(name_) + " does."
                                      : "It collides with nothing until the table says so.");
  } else {
    ui::paragraph("It will be picked in the palette, ready to place.");
  }

  const int pressed =
      ui::dialog_buttons({task_ == Task::rename ? "Rename" : "Create", "Cancel"}, !trouble);
  if (pressed == 1) open_ = false;
  return !trouble && (pressed == 0 || ImGui::IsKeyPressed(ImGuiKey_Enter, false));
}

bool NameDialog::draw_deleting(const Document& document) {
  ui::paragraph(in_quotes(name_) + " is in use:", ui::color::text);
  for (const std::string& use : uses_) {
    ui::paragraph("\u2022 " + use);
  }
  ImGui::Spacing();

  const std::string nothing = "Nothing";
  std::vector<std::string> others = names_of(document.level(), kind_);
  std::erase(others, name_);

  ui::label("Put in its place", ui::color::dim);
  if (ui::begin_combo("replacement", answer_.empty() ? nothing : answer_)) {
    if (ui::selectable(nothing, answer_.empty(), Icon::close)) answer_.clear();
    for (const std::string& other : others) {
      if (ui::selectable(other, other == answer_)) answer_ = other;
    }
    ImGui::EndCombo();
  }

  if (!answer_.empty()) {
    ui::paragraph("Each of these will use " + in_quotes(answer_) + ". Undo brings it all back.");
  } else if (kind_ == FieldKind::type) {
    ui::paragraph(
        "Its objects go too, and so do the weapons, drops and options that name it. Undo brings it "
        "all back.");
  } else {
    ui::paragraph(
        "It leaves the table and the goals, and its types will collide with nothing. Undo brings "
        "it all back.");
  }

  const int pressed = ui::dialog_buttons({"Delete", "Cancel"});
  if (pressed == 1) open_ = false;
  return pressed == 0;
}

void NameDialog::carry_out(Editor& editor, Document& document) {
  open_ = false;
  const Level level = document.level();
  const bool is_type = kind_ == FieldKind::type;
  const std::string step = title() + " " + (task_ == Task::make ? answer_ : name_);

  if (task_ == Task::remove) {
    document.apply(step, without_named(level, kind_, name_, answer_));
    editor.messages.add(Tone::info, "Deleted the " + noun_of(kind_) + " " + in_quotes(name_));
  } else if (task_ == Task::rename) {
    document.apply(step, with_renamed(level, kind_, name_, answer_));
  } else if (task_ == Task::from_object) {
    if (document.selection().empty()) return;
    document.apply(step, with_type_from_object(level, document.selection().front(), answer_));
    return;
  } else {
    const Level made = task_ == Task::copy ? with_copy(level, kind_, name_, answer_)
                       : is_type           ? with_new_type(level, answer_, category_)
                                           : with_new_category(level, answer_);
    document.apply(step, made, is_type ? Selection() : document.selection());
    if (is_type) document.set_palette_type(answer_);
    if (made_) made_(answer_);
    return;
  }
  if (is_type && document.palette_type() == name_) document.set_palette_type(answer_);
}

void NameDialog::draw(Editor& editor) {
  Document* document = editor.workspace.find_document(document_);
  if (document == nullptr) open_ = false;
  if (!ui::begin_dialog(title(), open_, {task_ == Task::remove ? 440.0F : 380.0F, 0})) return;

  if (document != nullptr &&
      (task_ == Task::remove ? draw_deleting(*document) : draw_naming(*document))) {
    carry_out(editor, *document);
  }
  ui::end_dialog();
}

}  // namespace kasuri::forms
