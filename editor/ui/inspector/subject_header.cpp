#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "editor/document/object_edits.hpp"
#include "editor/ui/forms/field_rows.hpp"
#include "editor/ui/forms/rows.hpp"
#include "editor/ui/inspector/inspector.hpp"
#include "editor/ui/libraries/sharing_marks.hpp"
#include "editor/ui/logic/logic_panel.hpp"

namespace kasuri::forms {
namespace {

std::size_t objects_of_types(const Form& form) {
  std::size_t count = 0;
  for (const std::string& type : form.survey.types()) {
    count += form.document.layout().count_of(type);
  }
  return count;
}

/// The subject's name, and a line about it.
std::pair<std::string, std::string> subject_titles(const Form& form) {
  const Subject& subject = form.subject();
  if (subject.objects.empty()) {
    return {subject.type, "Type \u00b7 " + counted(objects_of_types(form), "object")};
  }

  const std::vector<std::string> types = form.survey.types();
  if (subject.objects.size() > 1) {
    return {
        counted(subject.objects.size(), "object"),
        types.size() == 1 ? "Of type " + types.front() : fmt::format("Of {} types", types.size())};
  }

  const Object& object = form.level().objects[subject.objects.front()];
  const std::string& name = object.overrides["name"].text();
  if (name.empty()) return {object.type, object.id};
  return {name, object.type + " \u00b7 " + object.id};
}

void subject_menu(Form& form) {
  const std::vector<std::string> types = form.survey.types();
  const bool one_type = types.size() == 1 && form.level().root["types"].has(types.front());
  NameDialog& names = form.memory.names;
  const auto item = [](std::string_view label, Icon icon, bool enabled) {
    return ui::menu_item(label, {.icon = icon, .enabled = enabled});
  };

  if (item("Rename type\u2026", Icon::edit, one_type))
    names.ask_rename(form.editor, FieldKind::type, types.front());
  if (item("Duplicate type\u2026", Icon::copy, one_type))
    names.ask_copy(form.editor, FieldKind::type, types.front());
  if (item("New type from this object\u2026", Icon::add, form.subject().objects.size() == 1))
    form.editor.commands.run("type.from_object");
  if (item("Delete type\u2026", Icon::trash, one_type))
    names.ask_delete(form.editor, FieldKind::type, types.front());
  ImGui::Separator();
  if (item("Level settings", Icon::settings, true)) form.editor.commands.run("level.settings");
}

/// One of the two choices of reach, in the colour that its grips have on the canvas.
bool reach_button(std::string_view name, const std::string& label, bool on, Color color,
                  float width) {
  const ImVec2 min = ImGui::GetCursorScreenPos();
  ImGui::PushID(name.data(), name.data() + name.size());
  const bool pressed = ImGui::InvisibleButton("reach", {width, ImGui::GetFrameHeight()});
  ImGui::PopID();
  ui::record(label);
  ui::record(name);

  const ImVec2 max = ImGui::GetItemRectMax();
  const ImU32 ink = ui::packed(color);
  const ImU32 idle = ImGui::IsItemHovered() ? ui::color::control : ui::color::field;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(min, max, on ? ui::faded(ink, 0.16F) : idle, ui::px(5));
  if (on) list.AddRect(min, max, ink, ui::px(5));

  const std::string text = ui::elided(label, width - ui::px(10));
  const float x = std::floor((min.x + max.x - ui::text_size(text).x) / 2);
  ui::draw_text(list, {x, min.y + ImGui::GetStyle().FramePadding.y}, text,
                on ? ink : ui::color::dim);
  return pressed;
}

void reach_switch(Form& form) {
  const Selection& objects = form.subject().objects;
  const std::size_t all = objects_of_types(form);
  const std::vector<std::string> types = form.survey.types();

  ImGui::AlignTextToFramePadding();
  ui::label("Changes", ui::color::dim);
  ImGui::SameLine(0, ui::px(10));

  const std::string whole =
      all > 1 ? fmt::format("All {} of {}", all, types.size() > 1 ? "the types" : "the type")
              : "The type";
  if (objects.empty()) {
    ui::label(all > 1 ? fmt::format("all {} of this type", all) : "everything of this type",
              ui::packed(type_reach_color));
    ui::tooltip("Every object of this type changes, and all that are spawned in play.");
    return;
  }

  Reach& reach = form.memory.handles.reach.of(objects);
  const std::string own =
      objects.size() == 1 ? "This one" : fmt::format("These {}", objects.size());
  if (reach_button("selection only", own, reach == Reach::selection, own_reach_color,
                   std::floor(room(form) * 0.38F))) {
    reach = Reach::selection;
  }
  ui::tooltip("Edits, here and on the canvas, become overrides of the selected objects.");

  ImGui::SameLine(0, ui::px(4));
  if (reach_button("whole type", whole, reach == Reach::type, type_reach_color, room(form))) {
    reach = Reach::type;
  }
  ui::tooltip(
      "Edits, here and on the canvas, change the type, and so every object of it.",
      "Placement, paths, waves and values that are marked as overrides stay the selection's own.");
}

void problem_card(Form& form, const Problem& problem) {
  const bool error = problem.severity == Severity::error;
  const std::string& top = problem.place.empty() ? problem.code : problem.place.steps[0].key;
  const bool in_type = top == "types" && !form.subject().objects.empty();
  Card card(form,
            icon_text(error ? Icon::error : Icon::warning) + (error ? "  Error" : "  Warning"),
            in_type ? "in the type" : "");

  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + room(form));
  ui::label(problem.message, error ? ui::color::error : ui::color::warning);
  ImGui::PopTextWrapPos();

  const auto mend = [&](const std::string& step, const std::vector<Change>& changes) {
    form.document.apply(step, with_changes(form.document.level(), changes));
  };
  if (problem.place.empty()) return;

  const std::optional<Value> value = value_at(form.level(), problem.place);
  if ((top == "triggers" || top == "counters") && problem.place.steps.size() > 1) {
    if (ui::button("Show it in the Logic panel", {.icon = Icon::bolt, .width = room(form)}))
      reveal_logic(form.editor, problem.place);
  } else {
    json_field(form, "value", {{value.value_or(Value())}}, [&](const Value& typed) {
      mend("Mend a value",
           {{problem.place, typed.is_null() ? std::nullopt : std::optional(typed)}});
    });
  }

  const bool removes = problem.fix && problem.fix->changes.size() == 1 &&
                       problem.fix->changes[0].place == problem.place &&
                       !problem.fix->changes[0].value;

  // Without a key that its record needs, a warning would become an error.
  const Field* field = field_at(problem.place);
  const Field* owner = field_at(problem.place.parent());
  const bool is_needed =
      field != nullptr && !field->key.empty() &&
      (field->required || (owner != nullptr && owner->record != nullptr &&
                           std::ranges::count(owner->record->keys_of_forms(), field->key) > 0));
  const bool can_go = value && (removes || error || !is_needed);
  if (problem.fix && !removes) {
    const std::string label = ui::elided(problem.fix->label, room(form) - ui::px(120));
    if (ui::button(label, {.icon = Icon::wand})) mend(problem.fix->label, problem.fix->changes);
    if (can_go) ImGui::SameLine();
  }
  if (can_go && ui::button("Remove", {.icon = Icon::trash})) {
    mend("Remove " + problem.place.steps.back().key, {{problem.place, std::nullopt}});
  }
}

}  // namespace

void subject_header(Form& form) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float side = ui::px(38);
  const float height = ImGui::GetFrameHeight();
  const float right = at.x + room(form);
  const float add_width = ui::text_size("Add part").x + ui::px(38);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(at, {at.x + side, at.y + side}, ui::color::field, ui::px(6));
  draw_thumbnail(list, form.editor.thumbnails.of(form.record()),
                 {at.x + ui::px(2), at.y + ui::px(2)}, side - ui::px(4));

  const auto [title, detail] = subject_titles(form);
  const float left = at.x + side + ui::px(8);
  const float width = right - left - add_width - height - ui::px(8);
  ImGui::SetCursorScreenPos({left, at.y + ui::px(1)});
  ui::label(ui::elided(title, width), ui::color::text, ui::Font::strong);
  ImGui::SetCursorScreenPos({left, at.y + ui::px(20)});
  ui::label(ui::elided(detail, width * 1.1F), ui::color::faint, ui::Font::small);

  ImGui::SetCursorScreenPos(
      {right - add_width - height - ui::px(2), at.y + std::floor((side - height) / 2)});
  if (ui::button("Add part", {.icon = Icon::add,
                              .tooltip = "Weapons, movement, drops and all else that it can do",
                              .width = add_width})) {
    ImGui::OpenPopup("parts");
  }
  ImGui::SameLine(0, ui::px(2));
  if (ui::icon_button("Type and level", Icon::more)) ImGui::OpenPopup("subject");
  if (begin_dropdown("parts")) {
    add_part_menu(form);
    ImGui::EndPopup();
  }
  if (begin_dropdown("subject")) {
    subject_menu(form);
    ImGui::EndPopup();
  }

  ImGui::SetCursorScreenPos(at);
  ImGui::Dummy({side, side + ui::px(1)});
  reach_switch(form);

  const std::vector<std::string> types = form.survey.types();
  if (types.size() == 1 && form.level().root["types"].has(types.front())) {
    sharing_line(form.editor, Place() / "types" / types.front(), room(form));
  }
}

void problem_cards(Form& form) {
  constexpr std::size_t most_shown = 3;
  const ui::Scope scope("problems");
  for (std::size_t i = 0; i < std::min(form.problems.size(), most_shown); ++i) {
    const ui::Scope one(i);
    problem_card(form, form.problems[i]);
  }
  if (form.problems.size() > most_shown &&
      link(fmt::format("And {} more", form.problems.size() - most_shown), ui::color::accent)) {
    form.editor.panels.show("problems");
  }
}

}  // namespace kasuri::forms
