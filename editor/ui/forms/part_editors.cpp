#include "editor/ui/forms/part_editors.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <array>
#include "editor/document/child_edits.hpp"
#include "editor/document/entries.hpp"
#include "editor/document/list_edits.hpp"
#include "editor/document/number_text.hpp"
#include "editor/document/part_edits.hpp"
#include "editor/document/starters.hpp"
#include "editor/ui/forms/field_rows.hpp"
#include "editor/ui/forms/grouped_rows.hpp"
#include "editor/ui/forms/pickers.hpp"
#include "editor/ui/forms/rows.hpp"

namespace kasuri::forms {
namespace {

void weapon_rows(Form& form, const Bound& weapon) {
  const Value& value = weapon.reading.first();
  const RowGroup buttons{"Buttons", {"button", "focus", "charge"}};
  if (value.has("pattern")) {
    return grouped_rows(
        form, weapon, {"bullet", "pattern", "rank", "loop", "turn"},
        {{"Aim", {"target", "offset", "upright"}}, {"When", {"if", "cost", "delay"}}, buttons});
  }

  std::vector<RowGroup> groups{
      {"When", {"if", "cost", "delay", "times", "trigger"}},
      buttons,
      {"Volley", {"aim", "target", "offset", "upright", "spin", "burst", "burst_every", "jitter"}}};
  if (value.has("beam")) {
    return grouped_rows(form, weapon,
                        {"bullet", "every", "angle", "count", "spread", "aim", "beam"}, groups);
  }

  groups.push_back(
      {"Bullets",
       {"speed_step", "speed_jitter", "acceleration", "final_speed", "curve", "beam", "pattern"}});
  if (value["trigger"].text() == "end") {
    return grouped_rows(form, weapon, {"bullet", "speed", "angle", "count", "spread"}, groups);
  }
  grouped_rows(form, weapon, {"bullet", "every", "speed", "angle", "count", "spread", "aim"},
               groups);
}

void weapon_editor(Form& form, const Bound& weapons) {
  item_cards(form, weapons, [&](const Bound& weapon) { weapon_rows(form, weapon); });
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

void child_rows(Form& form, const Bound& child) {
  const Value& value = child.reading.first();
  std::vector<std::string_view> common{"type", "offset", "angle"};
  if (value.has("swing") || value.has("aim") || value.has("pivot")) common.emplace_back("pivot");
  if (value["trail"].flag()) common = {"type", "offset", "links"};
  common.emplace_back("shields");

  grouped_rows(form, child, common,
               {{"Turning", {"angle", "pivot", "upright", "swing", "aim"}},
                {"Following", {"trail", "links", "follow", "focus_offset", "outlives"}}});
}

void children_editor(Form& form, const Bound& children) {
  item_cards(form, children, [&](const Bound& child) { child_rows(form, child); });
  if (ui::button("Add child", {.icon = Icon::add, .look = ui::Look::quiet})) {
    ImGui::OpenPopup("children");
  }
  if (!begin_dropdown("children")) return;

  for (std::size_t i = 0; i < child_presets.size(); ++i) {
    const bool chosen = ui::menu_item(child_presets.at(i).name);
    ui::tooltip(child_presets.at(i).help);
    if (!chosen) continue;

    form.memory.reveal_item = children.place / children.reading.common_length();
    form.memory.edited = children.place;
    form.document.apply("Add child", with_child(form.document.level(), form.subject(),
                                                static_cast<ChildPreset>(i)));
  }
  ImGui::EndPopup();
}

}  // namespace

bool draw_part_editor(Form& form, const Bound& bound) {
  using PartEditor = void (*)(Form&, const Bound&);
  static const std::map<std::string_view, PartEditor> editors{
      {"hitboxes", hitbox_editor}, {"zones", zone_editor},        {"weapons", weapon_editor},
      {"path", path_editor},       {"children", children_editor}, {"sprite", sprite_editor},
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

  const Bound condition = enter.member("if");
  if (condition.reading.any_has() || !form.level().root["counters"].members().empty()) {
    field_row(form, condition, "Only if");
  }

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
