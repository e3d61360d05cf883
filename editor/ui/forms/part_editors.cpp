#include "editor/ui/forms/part_editors.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <array>
#include "editor/document/entries.hpp"
#include "editor/document/list_edits.hpp"
#include "editor/document/number_text.hpp"
#include "editor/document/part_edits.hpp"
#include "editor/document/rehearsal.hpp"
#include "editor/document/starters.hpp"
#include "editor/ui/forms/field_rows.hpp"
#include "editor/ui/forms/pickers.hpp"
#include "editor/ui/forms/rows.hpp"

namespace kasuri::forms {
namespace {

void weapon_editor(Form& form, const Bound& weapons) {
  item_cards(form, weapons, [&](const Bound& weapon) { record_rows(form, weapon); });
  if (ui::button("Add weapon", {.icon = Icon::add, .look = ui::Look::quiet})) {
    ImGui::OpenPopup("weapons");
  }
  if (!begin_dropdown("weapons")) return;
  weapon_menu(form, weapons);
  ImGui::EndPopup();
}

void path_editor(Form& form, const Bound& path) {
  field_row(form, path.member("speed"));
  field_row(form, path.member("end"));

  const std::string& end = path.reading.first()["end"].text();
  const Bound loop_from = path.member("loop_from");
  if (end == "loop" || end == "reverse" || loop_from.reading.any_has()) field_row(form, loop_from);

  if (path.place == Place() / "path" && !form.subject().objects.empty()) {
    bool& drawing = form.memory.handles.drawing_path;
    if (ui::button(drawing ? "Finish drawing" : "Draw on the canvas",
                   {.icon = Icon::edit,
                    .tooltip = "Click to add a point, and drag to curve the way there",
                    .on = drawing,
                    .width = room(form)})) {
      drawing = !drawing;
    }
  }

  const Bound points = path.member("points");
  const std::size_t count = points.reading.common_length();
  const std::string listed =
      fmt::format("{} {}, with waits and speeds", count, count == 1 ? "point" : "points");
  if (fold("point list", listed, "Hide the points")) field_body(form, points);
}

/// What a phase changes: only the keys that it sets, each of which can be taken away again.
void change_rows(Form& form, const Bound& set, std::size_t phase) {
  const ui::Scope scope("set");
  std::vector<const Field*> unset;

  for (const Field& field : set.field.record->fields) {
    const auto has_key = [&](const Value& value) { return value.has(field.key); };
    if (!std::ranges::all_of(set.reading.values, has_key)) {
      unset.push_back(&field);
      continue;
    }

    const Bound member = set.member(field.key);
    const ui::Scope key_scope(field.key);
    Card card(form, title_of(field.key), member.reading.any_has() ? "" : "ends here", 2);
    if (card.button("Leave it as it was", Icon::close)) {
      form.change(set.place, [&](const Value& old) { return old.without(field.key); });
    }
    if (card.button("End it in this phase", Icon{0xf05e}, member.reading.any_has())) {
      form.change(set.place, [&](const Value& old) { return old.with(field.key, {}); });
    }
    if (member.reading.all_have()) field_body(form, member);
  }

  if (ui::button("Change a key", {.icon = Icon::add, .look = ui::Look::quiet})) {
    ImGui::OpenPopup("keys");
  }
  if (!ui::begin_popup("keys")) return;

  if (const Field* field = key_menu(unset)) {
    const Value before = in_phase(form.record(), phase);
    const Value& inherited = before[field->key];
    if (field->key == "sprite" && inherited.is_null()) {
      choose_sprite(form, set.place / "sprite");
    } else {
      form.set(set.place / field->key,
               inherited.is_null() ? starter_for(form.level(), before, *field) : inherited);
    }
  }
  ImGui::EndPopup();
}

void phase_editor(Form& form, const Bound& phases) {
  item_cards(form, phases, [&](const Bound& phase) {
    field_row(form, phase.member("health"), "At health");
    field_row(form, phase.member("after"), "Or after");
    field_row(form, phase.member("clears"));
    change_rows(form, phase.member("set"), phase.place.steps.back().index.value_or(0));
  });
  if (ui::button("Add phase", {.icon = Icon::add, .look = ui::Look::quiet})) add_item(form, phases);
}

}  // namespace

bool draw_part_editor(Form& form, const Bound& bound) {
  using PartEditor = void (*)(Form&, const Bound&);
  static const std::map<std::string_view, PartEditor> editors{
      {"hitboxes", hitbox_editor}, {"zones", zone_editor},   {"weapons", weapon_editor},
      {"path", path_editor},       {"phases", phase_editor}, {"sprite", sprite_editor},
      {"clips", clip_list}};

  const auto found = editors.find(bound.field.key);
  if (found == editors.end()) return false;
  found->second(form, bound);
  return true;
}

void edge_rows(Form& form, const Bound& edge) {
  const Reading reading = edge.effective();
  const bool by_side = std::ranges::all_of(reading.values, &Value::is_record);
  const std::string& current = reading.first().text();

  row_label(form, edge);
  const std::string shown = by_side ? "By side" : reading.mixed() ? "Mixed" : title_of(current);
  if (ui::begin_combo("edge", shown, room(form))) {
    for (const std::string& choice : edge.field.choices) {
      if (ui::selectable(title_of(choice), !reading.mixed() && choice == current))
        form.set(edge.place, choice);
    }
    ImGui::Separator();
    if (ui::selectable("By side", by_side)) form.change(edge.place, edge_by_side);
    ImGui::EndCombo();
  } else {
    explain(form, edge);
  }

  if (!by_side) return;
  const ui::Scope scope("edge");
  ImGui::Indent(ui::px(10));
  record_rows(form, edge);
  ImGui::Unindent(ui::px(10));
}

void enter_rows(Form& form, const Bound& enter) {
  const PlayField field = settings_of(form.level()).field;
  const Reading way = enter.reading.map([](const Value& value) {
    return Value(value.has("tick") ? 1 : value.has("scroll") ? 2 : 0);
  });

  const std::array ways{field.scroll ? "When the view reaches it" : "At the start", "At a tick",
                        "At a scroll distance"};
  const auto current = static_cast<std::size_t>(way.first().number());

  row_label(form, enter);
  if (ui::begin_combo("enter", way.mixed() ? "Mixed" : ways.at(current), room(form))) {
    for (const EntryBy by : {EntryBy::view, EntryBy::tick, EntryBy::scroll}) {
      const auto i = static_cast<std::size_t>(by);
      if (by == EntryBy::scroll && !field.scroll) continue;
      if (!ui::selectable(ways.at(i), !way.mixed() && i == current)) continue;
      form.document.apply("Change entry",
                          with_entry_by(form.document.level(), form.subject(), enter.place, by));
    }
    ImGui::EndCombo();
  }
  if (way.mixed()) return;

  const ui::Scope scope("enter");
  const Parts parts = parts_of(form.record());
  const EntryBy by = entry_by(parts.enter);
  if (by != EntryBy::view) field_row(form, enter.member(by == EntryBy::tick ? "tick" : "scroll"));

  const Selection& objects = form.subject().objects;
  if (objects.size() != 1 || !field.scroll) return;

  const int tick = entry_tick(field, parts, form.level().objects[objects.front()].at);
  const std::string when = fmt::format("tick {} \u00b7 {}", tick, seconds_text(tick));
  const std::string where =
      "scroll " + short_number(rounded_to(scroll_at(field, tick), 0.1)) + " px";
  row_note(form, "At " + (by == EntryBy::tick     ? where
                          : by == EntryBy::scroll ? when
                                                  : when + ", " + where));
}

void weapon_menu(Form& form, const Bound& weapons) {
  const Place added = weapons.place / weapons.reading.common_length();
  const std::vector<WeaponPreset> presets = weapon_presets(form.level(), form.subject());
  for (std::size_t i = 0; i < presets.size(); ++i) {
    const bool chosen = ui::menu_item(presets[i].name);
    ui::tooltip(presets[i].help);
    if (!chosen) continue;

    form.memory.reveal_item = added;
    form.memory.edited = weapons.place;
    form.document.apply("Add weapon",
                        with_weapon(form.document.level(), form.subject(), weapons.place, i));
  }

  ImGui::Separator();
  if (!ui::menu_item("BulletML file\u2026", {.icon = Icon::open})) return;
  form.memory.reveal_item = added;
  choose_file(
      form, FileKind::pattern,
      [add = form.later(weapons.place, std::bind_front(with_item_added, std::cref(weapons.field))),
       weapon = pattern_weapon(form.level(), form.subject())](const std::string& path) {
        add(weapon.with("pattern", path));
      });
}

const Field* key_menu(const std::vector<const Field*>& fields) {
  std::vector<std::string> sections;
  for (const Field* field : fields) {
    if (std::ranges::count(sections, field->section) == 0) sections.push_back(field->section);
  }

  // In columns, so that every choice shows at once, even on a small screen.
  const std::size_t per_column = (fields.size() + sections.size() + 2) / 3;
  const Field* chosen = nullptr;
  std::size_t lines = 0;

  ImGui::BeginGroup();
  for (const std::string& section : sections) {
    if (lines >= per_column) {
      ImGui::EndGroup();
      ImGui::SameLine(0, ui::px(12));
      ImGui::BeginGroup();
      lines = 0;
    }
    if (lines++ > 0) ImGui::Dummy({0, ui::px(2)});
    ui::label(section, ui::color::faint, ui::Font::small);

    for (const Field* field : fields) {
      if (field->section != section) continue;
      const std::string title = title_of(field->key);
      if (ImGui::Selectable(title.c_str(), false, 0, {ui::px(112), 0})) chosen = field;
      ui::record(title);
      ui::tooltip(field->help);
      ++lines;
    }
  }
  ImGui::EndGroup();
  return chosen;
}

}  // namespace kasuri::forms
