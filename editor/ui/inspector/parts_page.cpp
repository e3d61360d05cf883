#include <algorithm>

#include "editor/document/child_edits.hpp"
#include "editor/document/part_edits.hpp"
#include "editor/ui/forms/field_rows.hpp"
#include "editor/ui/forms/part_editors.hpp"
#include "editor/ui/forms/rows.hpp"
#include "editor/ui/inspector/inspector.hpp"
#include "editor/ui/inspector/phase_tabs.hpp"
#include "shared/text/text.hpp"

namespace kasuri::forms {
namespace {

using KeyList = std::vector<std::string>;

/// A section that everything has. Its rare keys show once they are set, or on request.
struct Group {
  const char* title;
  Icon icon;
  KeyList common;
  KeyList rare;
};

const Group& look_group() {
  static const Group group{"Picture",
                           Icon::image,
                           {"art", "tint", "size"},
                           {"label", "flip", "scale", "rotation", "spin", "face", "facing"}};
  return group;
}

const Group& health_group() {
  static const Group group{"Health and score",
                           Icon::heart,
                           {"health", "score"},
                           {"damage", "invulnerable", "armored", "required", "health_bar"}};
  return group;
}

const Group& behaviour_group() {
  static const Group group{"Edges and lifetime", Icon::flag, {"edge"}, {"lifetime", "anchor"}};
  return group;
}

/// Whether a key has its row in a section that is always there. Any other is a part, with a section
/// of its own once it is added.
bool has_fixed_row(const std::string& key) {
  for (const Group* group : {&look_group(), &health_group(), &behaviour_group()}) {
    if (std::ranges::count(group->common, key) + std::ranges::count(group->rare, key) > 0)
      return true;
  }
  return key == "category" || key == "hitboxes" || key == "velocity" || key == "enter" ||
         key == "drop_mode";
}

/// Says on a section's header that the reach does not apply to it.
void note_own_section(const Form& form, float margin) {
  const std::size_t count = form.subject().objects.size();
  if (count == 0) return;

  const std::string note = count == 1 ? "this one only" : "these only";
  const ImVec2 size = ui::text_size(note, ui::Font::small);
  const ImVec2 max = ImGui::GetItemRectMax();
  ui::draw_text(*ImGui::GetWindowDrawList(),
                {max.x - size.x - margin, (ImGui::GetItemRectMin().y + max.y - size.y) / 2}, note,
                ui::packed(own_reach_color), ui::Font::small);
}

void marked_row(Form& form, const std::string& key) {
  const OverrideMark mark(form, key);
  field_row(form, form.bound(key));
}

void group_rows(Form& form, const char* name, const KeyList& common, const KeyList& rare) {
  const ui::Scope scope(name);
  for (const std::string& key : common) {
    // A sprite takes the place of built-in art.
    const bool unseen =
        key == "art" && form.survey.read("sprite").all_have() && !form.survey.read(key).any_has();
    if (!unseen) marked_row(form, key);
  }

  const bool all = ImGui::GetStateStorage()->GetBool(ImGui::GetID("more"));
  std::size_t folded = 0;
  for (const std::string& key : rare) {
    const bool is_set = key != "id" && key != "type" && key != "name" && key != "group" &&
                        (form.survey.read(key).any_has() || form.survey.overriding(key) > 0);
    if (is_set || all) marked_row(form, key);
    if (form.memory.reveal_key == key) {
      ImGui::SetScrollHereY(0.5F);
      form.memory.reveal_key.clear();
    }
    if (!is_set || all) ++folded;
  }
  more_rows(folded);
}

void group_section(Form& form, const Group& group) {
  if (ui::section(group.title, true, group.icon))
    group_rows(form, group.title, group.common, group.rare);
}

void add_part(Form& form, const Field& field) {
  const Place place = Place() / field.key;
  form.memory.reveal_key = field.key;
  if (field.key == "sprite") return choose_sprite(form, place);

  if (field.key == "phases") {
    form.memory.phase = 1;
    form.memory.reveal_key.clear();
  }
  form.memory.edited = place;
  form.memory.handles.drawing_path = is_drawn_part(form.subject(), field);
  form.document.apply("Add " + lower_case(title_of(field.key)),
                      with_part(form.document.level(), form.subject(), field));
}

void part_section(Form& form, const std::string& key) {
  const Bound part = form.bound(key);
  const bool any = std::ranges::any_of(part.reading.values, is_part);
  if (!any && form.survey.overriding(key) == 0) return;

  const std::string title = title_of(key);
  const bool open = ui::section(title, true, part_icon(key));
  ui::tooltip(part.field.help);
  if (places_object(key)) note_own_section(form, ImGui::GetFrameHeight() + ui::px(2));
  if (form.memory.reveal_key == key) {
    ImGui::SetScrollHereY(0);
    form.memory.reveal_key.clear();
  }

  line_end(form, 1);
  if (ui::icon_button("Remove " + lower_case(title), Icon::close, false, any)) {
    form.set(part.place, {}, "Remove " + lower_case(title));
    if (key == "path") form.memory.handles.drawing_path = false;
  }
  if (!open) return;

  {
    const OverrideMark mark(form, key, true);
    if (!any) {
      ui::label("Does without what its type has", ui::color::faint);
    } else if (!std::ranges::all_of(part.reading.values, is_part)) {
      ui::label("Only some of the selected objects have this", ui::color::faint);
      const ui::Scope scope(key);
      if (ui::button("Add to the rest", {.icon = Icon::add, .look = ui::Look::quiet})) {
        add_part(form, part.field);
      }
    } else {
      field_body(form, part);
    }
  }
  if (key == "drops" && part.reading.common_length() > 1) marked_row(form, "drop_mode");
}

void placement_section(Form& form) {
  const std::size_t count = form.subject().objects.size();
  if (count == 0) {
    if (ui::section("Motion", true, Icon::move))
      group_rows(form, "Motion", {"velocity"}, {"enter"});
    return;
  }

  const bool open = ui::section("Placement", true, Icon::move);
  note_own_section(form, ui::px(8));
  if (!open) return;

  KeyList common{"at", "velocity"};
  KeyList rare{"name", "group", "type"};
  const bool scrolls = form.level().root["field"].has("scroll");
  (scrolls ? common : rare).insert(scrolls ? common.end() : rare.begin(), "enter");
  if (count == 1) rare.emplace_back("id");
  group_rows(form, "Placement", common, rare);
}

/// The way back, from a child's type.
void parent_links(Form& form) {
  if (!form.subject().objects.empty()) return;

  for (const std::string& parent : parent_types(form.level(), form.subject().type)) {
    if (link(ui::elided("Carried by " + parent, room(form)), ui::color::accent, {},
             Icon::chevron_left)) {
      go_to_object_of(form.document, parent);
    }
  }
}

}  // namespace

Icon part_icon(std::string_view key) {
  static const std::map<std::string_view, Icon> icons{
      {"zones", Icon{0xf0db}},      {"weapons", Icon::fire},     {"control", Icon::gamepad},
      {"path", Icon{0xf277}},       {"sine", Icon::chart},       {"homing", Icon::crosshairs},
      {"wave", Icon{0xf24d}},       {"phases", Icon{0xf0cb}},    {"sprite", Icon::image},
      {"sounds", Icon::sound},      {"drops", Icon::arrow_down}, {"gives", Icon{0xf06b}},
      {"explode", Icon{0xf1e2}},    {"heal", Icon{0xf0fa}},      {"options", Icon::rocket},
      {"respawn", Icon::restart},   {"speed_up", Icon::forward}, {"serve", Icon::arrow_up},
      {"loop_guard", Icon{0xf132}}, {"scatter", Icon{0xf074}},   {"clips", Icon{0xf008}},
      {"clip_for", Icon::play},     {"children", Icon{0xf0e8}}};
  const auto found = icons.find(key);
  return found == icons.end() ? Icon::tag : found->second;
}

void add_part_menu(Form& form) {
  if (form.memory.phase > 0 && form.memory.phase <= phase_count(form)) return phase_key_menu(form);

  std::vector<const Field*> missing;
  for (const Field& field : type_record().fields) {
    const bool rare_row =
        field.key == "lifetime" || field.key == "health_bar" || field.key == "armored";
    if (has_fixed_row(field.key) && !rare_row) continue;
    if (!std::ranges::all_of(form.survey.read(field.key).values, is_part))
      missing.push_back(&field);
  }
  if (const Field* chosen = key_menu(missing)) add_part(form, *chosen);
}

void parts_page(Form& form) {
  KeyList shown;
  parent_links(form);
  if (phase_count(form) > 0) {
    opening_rows(form);
    shown.emplace_back("phases");
  }

  placement_section(form);
  const auto parts = [&](const KeyList& keys) {
    for (const std::string& key : keys) {
      part_section(form, key);
      shown.push_back(key);
    }
  };

  parts({"path", "wave", "zones"});
  if (ui::section("Hitboxes", true, Icon::target)) {
    marked_row(form, "category");
    workbench_button(form, "Open in the workbench");
    shown_hitbox_editor(form);
  }

  group_section(form, health_group());
  group_section(form, look_group());
  parts({"sprite", "clips", "clip_for", "weapons", "children", "control", "sine", "homing"});
  group_section(form, behaviour_group());

  for (const Field& field : type_record().fields) {
    if (!has_fixed_row(field.key) && std::ranges::count(shown, field.key) == 0)
      part_section(form, field.key);
  }
}

}  // namespace kasuri::forms
