#include "editor/ui/inspector/phase_tabs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "editor/document/number_text.hpp"
#include "editor/document/part_edits.hpp"
#include "editor/document/phase_edits.hpp"
#include "editor/document/rehearsal.hpp"
#include "editor/ui/forms/field_rows.hpp"
#include "editor/ui/forms/part_editors.hpp"
#include "editor/ui/forms/rows.hpp"
#include "editor/ui/inspector/inspector.hpp"
#include "editor/ui/lab/phase_play.hpp"

namespace kasuri::forms {
namespace {

Bound open_phase(const Form& form) {
  return form.bound("phases").item(form.memory.phase - 1);
}

bool has_room_for_phase(const Form& form) {
  return static_cast<double>(phase_count(form)) < form.bound("phases").field.max;
}

bool phase_tab(std::size_t phase, const std::string& label, bool on, float width) {
  const ui::Scope scope(phase);
  const bool pressed = ImGui::InvisibleButton("tab", {width, ImGui::GetFrameHeight()});
  ui::record("tab");

  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImU32 idle = ImGui::IsItemHovered() ? ui::color::control : ui::color::raised;
  list.AddRectFilled(min, max, on ? ui::color::selected : idle, ui::px(5),
                     ImDrawFlags_RoundCornersTop);
  if (on) list.AddRectFilled({min.x, max.y - ui::px(2)}, max, ui::color::accent);

  const std::string text = ui::elided(label, width - ui::px(8));
  ui::draw_text(list,
                {std::floor((min.x + max.x - ui::text_size(text).x) / 2),
                 min.y + ImGui::GetStyle().FramePadding.y},
                text, on ? ui::color::text : ui::color::dim);
  return pressed;
}

void play_button(Form& form, float width) {
  const std::vector<std::string> types = form.survey.types();
  const Selection& objects = form.subject().objects;
  if (!ui::button(
          "Play from this phase",
          {.icon = Icon::play,
           .tooltip = "The stage runs by itself up to here, and earlier bosses are defeated",
           .width = width})) {
    return;
  }

  const Object* object = objects.empty() ? nullptr : &form.level().objects[objects.front()];
  play_from_phase(form.editor, object == nullptr
                                   ? PhaseStart{types.front(), "", form.memory.phase}
                                   : PhaseStart{object->type, object->id, form.memory.phase});
}

void phase_buttons(Form& form) {
  const std::size_t phase = form.memory.phase;
  const auto button = [&](const char* name, Icon icon, bool enabled, ItemEdit edit,
                          std::size_t then) {
    ImGui::SameLine(0, edit == ItemEdit::move_up ? ui::px(4) : 0);
    if (!ui::icon_button(name, icon, false, enabled)) return;

    form.change(
        Place() / "phases",
        [&](const Value& old) {
          return with_phase_edited(form.record().with("phases", old), phase, edit);
        },
        name);
    form.memory.phase = then;
  };

  play_button(form, room(form) - 4 * ImGui::GetFrameHeight() - ui::px(4));
  button("Move phase earlier", Icon::chevron_left, phase > 1, ItemEdit::move_up, phase - 1);
  button("Move phase later", Icon::chevron_right, phase < phase_count(form), ItemEdit::move_down,
         phase + 1);
  button("Duplicate phase", Icon::copy, has_room_for_phase(form), ItemEdit::duplicate, phase + 1);
  button("Delete phase", Icon::trash, true, ItemEdit::remove, phase - 1);
}

/// A key that stands here for something other than its name says.
void retitled_row(Form& form, const Bound& bound, const char* title, const char* help) {
  Field field = bound.field;
  field.help = help;
  field.fallback.reset();
  const ui::Scope scope(title);
  field_row(form, {field, bound.place, bound.reading}, title);
}

void timer_row(Form& form, std::size_t phase) {
  const Bound phases = form.bound("phases");
  const bool is_last = phase == phase_count(form);
  const Bound timer = is_last ? phases.item(phase - 1).member("set").member("lifetime")
                              : phases.item(phase).member("after");
  retitled_row(form, timer, "Timer",
               is_last ? "It ends after this long in its last phase, with no score."
                       : "The next phase begins after this long, if health has not begun it.");
  if (timer.reading.mixed() || !timer.reading.first().is_number()) return;

  row_note(form,
           fmt::format("{}, then {}", seconds_text(timer.reading.first().number()),
                       is_last ? "it is gone" : phase_title(phases.reading.first(), phase + 1)));
}

/// Whether a key has its row under "Health and time".
bool has_own_row(const Form& form, const std::string& key) {
  return key == "health" || (key == "lifetime" && form.memory.phase == phase_count(form));
}

bool sets_key(const Bound& set, const std::string& key) {
  return std::ranges::all_of(set.reading.values,
                             [&](const Value& value) { return value.has(key); });
}

void keep_as_before(Form& form, const Bound& set, const std::string& key) {
  form.change(set.place, [&](const Value& old) { return old.without(key); });
}

void plain_change(Form& form, const Bound& set, const Bound& member) {
  const float top = ImGui::GetCursorScreenPos().y;
  form.inset += ImGui::GetFrameHeight() + ui::px(2);
  field_row(form, member);
  form.inset -= ImGui::GetFrameHeight() + ui::px(2);

  const ImVec2 next = ImGui::GetCursorScreenPos();
  ImGui::SetCursorScreenPos({next.x + room(form) - ImGui::GetFrameHeight(), top});
  if (ui::icon_button("Leave it as it was", Icon::close))
    keep_as_before(form, set, member.field.key);
  ImGui::SetCursorScreenPos(next);
}

void part_change(Form& form, const Bound& set, const Bound& member) {
  const std::string& key = member.field.key;
  const bool open = ui::section(title_of(key), true, part_icon(key));
  if (form.memory.reveal_key == key) {
    ImGui::SetScrollHereY(0);
    form.memory.reveal_key.clear();
  }

  line_end(form, 2);
  if (ui::icon_button("End it in this phase", Icon{0xf05e}, false, member.reading.any_has())) {
    form.change(set.place, [&](const Value& old) { return old.with(key, {}); });
  }
  ImGui::SameLine(0, 0);
  if (ui::icon_button("Leave it as it was", Icon::close)) keep_as_before(form, set, key);
  if (!open) return;

  if (member.reading.all_have()) return field_body(form, member);
  ui::label("It does without, from this phase on", ui::color::faint);
}

void change_sections(Form& form, const Bound& set) {
  const ui::Scope scope("set");
  std::vector<const Field*> plain;
  std::vector<const Field*> parts;
  for (const Field& field : set.field.record->fields) {
    if (!sets_key(set, field.key) || has_own_row(form, field.key)) continue;

    const bool is_part = field.kind == FieldKind::record || field.kind == FieldKind::list ||
                         field.kind == FieldKind::map;
    (is_part ? parts : plain).push_back(&field);
  }

  if (!plain.empty() && ui::section("Changed keys", true, Icon::sliders)) {
    for (const Field* field : plain) {
      const ui::Scope key_scope(field->key);
      plain_change(form, set, set.member(field->key));
    }
  }
  for (const Field* field : parts) {
    const ui::Scope key_scope(field->key);
    part_change(form, set, set.member(field->key));
  }

  ImGui::Dummy({0, ui::px(2)});
  if (ui::button("Change a key", {.icon = Icon::add, .width = room(form)}))
    ImGui::OpenPopup("keys");
  if (begin_dropdown("keys")) {
    phase_key_menu(form);
    ImGui::EndPopup();
  }
  ui::label("All else stays as it was before this phase.", ui::color::faint, ui::Font::small);
}

}  // namespace

std::size_t phase_count(const Form& form) {
  return form.subject().is_level() ? 0 : form.survey.read("phases").common_length();
}

void phase_tabs(Form& form) {
  const std::size_t count = phase_count(form);
  if (count == 0) return;

  const ui::Scope scope("phases");
  const Value record = form.record();
  const float gap = ui::px(2);
  const float height = ImGui::GetFrameHeight();
  const float line = room(form);
  const auto width_of = [&](const std::string& label) {
    return std::clamp(ui::text_size(label).x + ui::px(14), height, std::max(height, line * 0.45F));
  };

  // Where the names do not all fit, only the open tab keeps its own.
  std::vector<std::string> labels;
  float named = height;
  for (std::size_t phase = 0; phase <= count; ++phase) {
    labels.push_back(phase_title(record["phases"], phase));
    named += width_of(labels.back()) + gap;
  }

  float used = 0;
  const auto make_room = [&](float width) {
    if (used + width > line) used = 0;
    if (used > 0) ImGui::SameLine(0, gap);
    used += width + gap;
  };
  const std::size_t open = form.memory.phase;
  for (std::size_t phase = 0; phase <= count; ++phase) {
    const bool is_short = named > line && phase != open && phase > 0;
    const std::string label = is_short ? std::to_string(phase) : labels[phase];
    make_room(width_of(label));
    if (phase_tab(phase, label, phase == open, width_of(label))) {
      form.memory.phase = phase;
      form.memory.awake_until = form.editor.host.now() + preview_seconds;
    }
    ui::tooltip(labels[phase], phase == 0 ? "As it enters." : beginning_text(record, phase));
  }

  make_room(height);
  if (!ui::icon_button("Add phase", Icon::add, false, has_room_for_phase(form))) return;
  form.change(
      Place() / "phases",
      [&](const Value& old) { return with_phase_added(form.level(), record.with("phases", old)); },
      "Add phase");
  form.memory.phase = count + 1;
}

void opening_rows(Form& form) {
  play_button(form, room(form));
  timer_row(form, 0);
}

void phase_page(Form& form) {
  const std::size_t number = form.memory.phase;
  const Bound phase = open_phase(form);
  const Bound set = phase.member("set");
  const OverrideMark mark(form, "phases", true);

  phase_buttons(form);
  if (form.memory.phase != number) return;
  field_row(form, phase.member("name"));

  if (ui::section("Beginning", true, Icon::flag)) {
    field_row(form, phase.member("health"), "At health");
    field_row(form, phase.member("after"), "Or after");
    field_row(form, phase.member("clears"));
    ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + room(form));
    ui::label(beginning_text(form.record(), number), ui::color::faint, ui::Font::small);
    ImGui::PopTextWrapPos();
  }
  if (ui::section("Health and time", true, Icon::heart)) {
    retitled_row(form, set.member("health"), "Own health",
                 "It starts this phase with so much. Left out: it goes on with what it has.");
    timer_row(form, number);
  }
  change_sections(form, set);
}

void phase_key_menu(Form& form) {
  const Bound set = open_phase(form).member("set");
  std::vector<const Field*> unset;
  for (const Field& field : set.field.record->fields) {
    if (!sets_key(set, field.key) && !has_own_row(form, field.key)) unset.push_back(&field);
  }

  const Field* field = key_menu(unset);
  if (field == nullptr) return;

  const Value before = in_phase(form.record(), form.memory.phase - 1);
  const Value& inherited = before[field->key];
  const Place place = set.place / field->key;
  form.memory.reveal_key = field->key;
  if (!inherited.is_null()) return form.set(place, inherited);
  if (field->key == "sprite") return choose_sprite(form, place);
  if (field->key != "weapons") return form.set(place, starter_for(form.level(), before, *field));
  form.document.apply("Add weapon", with_weapon(form.document.level(), form.subject(), place, 0));
}

}  // namespace kasuri::forms
