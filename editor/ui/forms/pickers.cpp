#include "editor/ui/forms/pickers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "editor/document/list_edits.hpp"
#include "editor/document/logic_names.hpp"
#include "editor/document/phrases.hpp"
#include "editor/document/starters.hpp"
#include "editor/system/page.hpp"
#include "editor/ui/forms/rows.hpp"
#include "runtime/scene/overlay.hpp"
#include "shared/level/logic.hpp"

namespace kasuri::forms {
namespace {

using Emblem = std::function<void(ImDrawList& list, ImVec2 min, float side)>;

/// A list's box, with a small picture before its text.
bool begin_pictured_combo(Form& form, const Bound& bound, std::string_view shown,
                          const Emblem& emblem) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float height = ImGui::GetFrameHeight();
  const float side = height - ui::px(6);

  const auto spaces = static_cast<std::size_t>(std::ceil(side / ui::text_size(" ").x));
  const std::string text = std::string(emblem ? spaces : 0, ' ').append(shown);

  ImGui::SetNextWindowSizeConstraints({std::max(room(form), ui::px(170)), 0},
                                      {ui::px(480), ui::px(420)});
  const bool open = ui::begin_combo(bound.field.key, text, room(form));
  if (emblem) emblem(list, {at.x + ui::px(4), at.y + ui::px(3)}, side);
  if (!open) explain(form, bound);
  return open;
}

bool pictured_choice(std::string_view name, bool selected, const Emblem& emblem) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float side = ImGui::GetFrameHeight();

  ImGui::PushID(name.data(), name.data() + name.size());
  const bool chosen = ImGui::Selectable("##choice", selected, 0, {0, side});
  ImGui::PopID();
  ui::record(name);
  if (!ImGui::IsItemVisible()) return chosen;

  ImDrawList& list = *ImGui::GetWindowDrawList();
  emblem(list, at, side);
  ui::draw_text(list, {at.x + side + ui::px(6), at.y + ImGui::GetStyle().FramePadding.y}, name);
  return chosen;
}

Emblem type_emblem(Form& form, const Value& record) {
  return [&form, record](ImDrawList& list, ImVec2 min, float side) {
    draw_thumbnail(list, form.editor.thumbnails.of(record), min, side);
  };
}

Emblem category_emblem(const Form& form, const std::string& category) {
  return
      [color = category_color(form.level(), category)](ImDrawList& list, ImVec2 min, float side) {
        list.AddCircleFilled({min.x + side / 2, min.y + side / 2}, ui::px(4), color);
      };
}

bool is_of_which(const Field& field) {
  static const Record& which = *cause_field().record->find("destroyed")->record;
  const Field* own = which.find(field.key);
  return own != nullptr && own->help == field.help;
}

bool chip(const Form& form, const std::string& name, ImU32 color) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float height = ImGui::GetFrameHeight();
  const std::string text = ui::elided(name, room(form) - ui::px(34));
  const ImVec2 size = ui::text_size(text, ui::Font::small);

  const ui::Scope scope(name);
  const bool pressed = ImGui::InvisibleButton("chip", {size.x + ui::px(34), height});
  ui::record("remove");
  ui::tooltip("Remove " + name);

  const bool hot = ImGui::IsItemHovered();
  const ImVec2 max = ImGui::GetItemRectMax();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled({at.x, at.y + ui::px(2)}, {max.x, max.y - ui::px(2)},
                     hot ? ui::color::control_hot : ui::color::control, height);
  list.AddCircleFilled({at.x + ui::px(10), at.y + height / 2}, ui::px(3), color);

  const float y = std::floor(at.y + (height - size.y) / 2);
  ui::draw_text(list, {at.x + ui::px(17), y}, text, ui::color::text, ui::Font::small);
  ui::draw_text(list, {max.x - ui::px(13), y}, "\u00d7", hot ? ui::color::error : ui::color::faint,
                ui::Font::small);
  return pressed;
}

std::vector<std::string> offered_names(const Form& form, const Field& list) {
  if (list.item.front().kind == FieldKind::category) return category_names(form.level());

  std::set<std::string> codes;
  for (const Problem& problem : form.editor.workspace.problems()) {
    if (problem.severity == Severity::warning) codes.insert(problem.code);
  }
  return {codes.begin(), codes.end()};
}

}  // namespace

ImU32 category_color(const Level& level, std::string_view category) {
  return ui::packed(category_stroke(settings_of(level), category).color);
}

std::string unnamed_text(const Field& field) {
  if (is_of_which(field)) return "any " + (field.key == "id" ? "object" : field.key);
  if (field.key == "who" || field.key == "hits") return "anything";
  if (field.names == Named::hitbox) return "any hitbox";
  if (field.names != Named::nothing) return field.goes_with.empty() ? "None" : "that it has";
  if (field.key == "category") return "Same as the object";
  return field.key == "target" ? "The player" : "Automatic";
}

bool type_choice(Form& form, const std::string& type, bool selected) {
  return pictured_choice(type, selected, type_emblem(form, form.level().root["types"][type]));
}

bool category_choice(const Form& form, const std::string& category, bool selected) {
  return pictured_choice(category, selected, category_emblem(form, category));
}

void counter_picker(Form& form, const Bound& bound) {
  const bool mixed = bound.reading.mixed();
  const std::string current = mixed ? "" : bound.reading.first().text();
  if (!begin_pictured_combo(form, bound, mixed ? "Mixed" : current, {})) return;

  for (const std::string& name : counter_names(form.level())) {
    if (ui::selectable(name, name == current)) form.set(bound.place, name);
  }
  ImGui::Separator();
  if (ui::selectable("New counter\u2026", false, Icon::add)) {
    form.memory.names.ask_new(form.editor, FieldKind::counter, form.later(bound.place));
  }
  ImGui::EndCombo();
}

bool has_names(const Form& form, const Bound& bound) {
  return bound.field.names != Named::nothing &&
         !names_for(form.level(), bound.field.names, bound.place).empty();
}

void name_picker(Form& form, const Bound& bound) {
  constexpr std::size_t most_listed = 200;
  const Field& field = bound.field;
  const bool mixed = bound.reading.mixed();
  const std::string current = mixed ? "" : bound.reading.first().text();
  const std::string nothing = unnamed_text(field);
  if (!begin_pictured_combo(form, bound, mixed ? "Mixed" : current.empty() ? nothing : current, {}))
    return;

  if (!field.required && ui::selectable(nothing, current.empty() && !mixed))
    form.set(bound.place, {});

  // Of a great many objects, the selected one is always on offer.
  std::vector<std::string> names = names_for(form.level(), field.names, bound.place);
  const bool of_objects = field.names == Named::object;
  if (of_objects && names.size() > most_listed) {
    ui::label(
        fmt::format("The first {} of {}. Select any other to name it.", most_listed, names.size()),
        ui::color::faint, ui::Font::small);
    names.resize(most_listed);
  }
  if (of_objects && form.document.selection().size() == 1 &&
      ui::selectable("The selected one", false, Icon::pointer)) {
    form.set(bound.place, form.document.level().objects[form.document.selection().front()].id);
  }
  for (const std::string& name : names) {
    const ui::Scope scope(name);
    if (ui::selectable(of_objects ? object_words(form.level(), name) : name, name == current))
      form.set(bound.place, name);
  }

  if (names.empty()) {
    ui::label(field.names == Named::group ? key_words("Select objects, and group them with Ctrl+G")
                                          : "Name one in the inspector first",
              ui::color::faint);
  }
  ImGui::EndCombo();
}

void choice_picker(Form& form, const Bound& bound) {
  const Field& field = bound.field;
  const Reading reading = bound.effective();
  const std::string current = reading.mixed() ? "" : reading.first().text();

  ImGui::SetNextWindowSizeConstraints({room(form), 0}, {ui::px(480), ui::px(420)});
  if (!ui::begin_combo(field.key, reading.mixed() ? "Mixed" : title_of(current), room(form))) {
    explain(form, bound);
    return;
  }
  for (const std::string& choice : field.choices) {
    if (!ui::selectable(title_of(choice), choice == current)) continue;
    if (field.key == "power") {
      form.change(
          bound.place.parent(), [&](const Value& gift) { return with_power(gift, choice); },
          "Change power");
    } else {
      form.set(bound.place, choice);
    }
  }
  ImGui::EndCombo();
}

void type_picker(Form& form, const Bound& bound) {
  const Value& types = form.level().root["types"];
  const bool mixed = bound.reading.mixed();
  const std::string current = mixed ? "" : bound.reading.first().text();

  const Emblem emblem = types.has(current) ? type_emblem(form, types[current]) : Emblem();
  const bool optional = is_of_which(bound.field);
  const std::string nothing = optional ? unnamed_text(bound.field) : "";
  const std::string shown = mixed ? "Mixed" : current.empty() ? nothing : current;
  if (!begin_pictured_combo(form, bound, shown, emblem)) return;

  if (optional && ui::selectable(nothing, current.empty() && !mixed)) form.set(bound.place, {});
  for (const Member& type : types.members()) {
    if (pictured_choice(type.key, type.key == current, type_emblem(form, type.value))) {
      form.set(bound.place, type.key);
    }
  }
  ImGui::EndCombo();
}

void clip_picker(Form& form, const Bound& bound) {
  const bool mixed = bound.reading.mixed();
  const std::string current = mixed ? "" : bound.reading.first().text();
  const std::string nothing = bound.field.key == "idle" ? "The first clip" : "None";

  const std::string shown = mixed ? "Mixed" : current.empty() ? nothing : current;
  if (!begin_pictured_combo(form, bound, shown, {})) return;

  if (ui::selectable(nothing, current.empty() && !mixed)) form.set(bound.place, {});
  const Value record = form.record();
  for (const Member& clip : record["clips"].members()) {
    if (ui::selectable(clip.key, clip.key == current)) form.set(bound.place, clip.key);
  }
  ImGui::EndCombo();
}

void category_picker(Form& form, const Bound& bound) {
  const bool mixed = bound.reading.mixed();
  const std::string current = mixed ? "" : bound.reading.first().text();
  const bool optional = !bound.field.required && bound.place != Place() / "category";

  const std::string nothing = optional ? unnamed_text(bound.field) : "";
  const std::string shown = mixed ? "Mixed" : current.empty() ? nothing : current;
  const Emblem emblem = current.empty() ? Emblem() : category_emblem(form, current);
  if (!begin_pictured_combo(form, bound, shown, emblem)) return;

  if (optional && ui::selectable(nothing, current.empty() && !mixed)) form.set(bound.place, {});
  for (const std::string& name : category_names(form.level())) {
    if (pictured_choice(name, name == current, category_emblem(form, name))) {
      form.set(bound.place, name);
    }
  }

  ImGui::Separator();
  if (ui::selectable("New category\u2026", false, Icon::add)) {
    form.memory.names.ask_new(form.editor, FieldKind::category, form.later(bound.place));
  }
  ImGui::EndCombo();
}

void name_chips(Form& form, const Bound& bound) {
  const ui::Scope scope(bound.field.key);
  const float left = ImGui::GetCursorScreenPos().x;
  const float right = left + room(form);
  const auto make_room = [&](float width) {
    if (ImGui::GetItemRectMax().x + ui::px(4) + width <= right)
      return ImGui::SameLine(0, ui::px(4));
    ImGui::SetCursorScreenPos({left, ImGui::GetItemRectMax().y});
  };

  const auto set_name = [&](const std::string& name, bool present) {
    form.change(bound.place,
                [&](const Value& old) { return with_name(bound.field, old, name, present); });
  };

  const bool mixed = bound.effective().mixed();
  const auto names = mixed ? std::span<const Value>() : bound.reading.first().items();
  if (names.empty()) {
    ImGui::AlignTextToFramePadding();
    ui::label(mixed ? "Mixed" : "None", ui::color::faint);
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::string& name = names[i].text();
    if (i > 0) make_room(ui::text_size(name, ui::Font::small).x + ui::px(34));
    if (chip(form, name, category_color(form.level(), name))) set_name(name, false);
  }

  make_room(ImGui::GetFrameHeight());
  if (ui::icon_button("Add", Icon::add)) ImGui::OpenPopup("names");
  ImGui::SetNextWindowSizeConstraints({ui::px(180), 0}, {ui::px(480), ui::px(420)});
  if (!ui::begin_popup("names")) return;

  bool any = false;
  for (const std::string& name : offered_names(form, bound.field)) {
    if (std::ranges::count(names, Value(name)) > 0) continue;
    any = true;
    if (pictured_choice(name, false, category_emblem(form, name))) set_name(name, true);
  }
  if (!any) ui::label("Nothing more to add", ui::color::faint);
  ImGui::EndPopup();
}

void art_picker(Form& form, const Bound& bound) {
  const Value owner = form.record();
  const Reading reading = bound.effective();
  const std::string current = reading.mixed() ? "" : reading.first().text();

  // Each in the owner's colour, and at a size that suits it.
  const auto sample = [&](const std::string& art) {
    const bool long_one = art == "bar" || art == "brick" || art == "steel" || art == "capsule";
    const bool tall_one = art == "shot" || art == "needle" || art == "missile";
    const Vec2 size = art == "auto" ? parts_of(owner).size
                      : long_one    ? Vec2{32, art == "bar" ? 8.0 : 16.0}
                                    : Vec2{tall_one ? 14.0 : 32.0, 32};
    const Value record =
        Value::record({{"category", owner["category"]}, {"size", size}, {"art", art}});
    return owner.has("tint") ? record.with("tint", owner["tint"]) : record;
  };

  constexpr std::size_t columns = 5;
  const float cell = ui::px(56);
  const Emblem emblem = current.empty() ? Emblem() : type_emblem(form, sample(current));
  if (!begin_pictured_combo(form, bound, reading.mixed() ? "Mixed" : title_of(current), emblem))
    return;

  const std::vector<std::string>& arts = bound.field.choices;
  for (std::size_t i = 0; i < arts.size(); ++i) {
    if (i % columns != 0) ImGui::SameLine();
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const std::string title = title_of(arts[i]);

    ImGui::PushID(static_cast<int>(i));
    if (ImGui::Selectable("##art", arts[i] == current, 0, {cell, cell + ui::px(4)})) {
      form.set(bound.place, arts[i]);
    }
    ImGui::PopID();
    ui::record(title);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 size = ui::text_size(title, ui::Font::small);
    draw_thumbnail(list, form.editor.thumbnails.of(sample(arts[i])), {at.x + ui::px(7), at.y},
                   cell - ui::px(14));
    ui::draw_text(list, {std::floor(at.x + (cell - size.x) / 2), at.y + cell - ui::px(12)}, title,
                  ui::color::dim, ui::Font::small);
  }
  ImGui::EndCombo();
}

}  // namespace kasuri::forms
