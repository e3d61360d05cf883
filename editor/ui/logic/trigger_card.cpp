#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "editor/document/list_edits.hpp"
#include "editor/document/starters.hpp"
#include "editor/ui/forms/field_rows.hpp"
#include "editor/ui/forms/numbers.hpp"
#include "editor/ui/forms/part_editors.hpp"
#include "editor/ui/forms/pickers.hpp"
#include "editor/ui/forms/rows.hpp"
#include "editor/ui/libraries/sharing_marks.hpp"
#include "editor/ui/logic/cards.hpp"
#include "editor/ui/logic/sentence.hpp"
#include "shared/level/settings.hpp"

namespace kasuri::forms {
namespace {

constexpr ImU32 cause_color = ui::color::warning;
constexpr ImU32 verb_color = ui::color::accent;

/// A key that an action can do without, and so is in its sentence only while it is set.
struct Extra {
  const char* key;
  const char* words;
  const char* offer;
};

constexpr auto action_extras = std::to_array<Extra>({{"at", "at", "At a place in the view"},
                                                     {"offset", "moved by", "With an offset"},
                                                     {"into", "into", "Into another type"},
                                                     {"phase", "to the phase", "To a phase"},
                                                     {"clip", "to the clip", "To a clip"}});

bool suits(const Extra& extra, const Phrase& phrase) {
  return std::ranges::count(action_field().record->find(extra.key)->goes_with, phrase.key) > 0;
}

/// Moving, copying and deleting an item of the list that holds it.
void list_menu(Form& form, const Place& item, const std::string& noun) {
  const Place list = item.parent();
  const std::size_t index = item.steps.back().index.value_or(0);
  const std::size_t count = value_at(form.level(), list).value_or(Value()).items().size();
  const auto offer = [&](const char* label, const char* verb, Icon icon, bool enabled,
                         ItemEdit how) {
    if (!ui::menu_item(label, {.icon = icon, .enabled = enabled})) return;
    form.change(
        list, [&](const Value& old) { return with_item_edited(old, index, how); },
        std::string(verb) + " " + noun);
  };

  offer("Move up", "Move", Icon::arrow_up, index > 0, ItemEdit::move_up);
  offer("Move down", "Move", Icon::arrow_down, index + 1 < count, ItemEdit::move_down);
  offer("Duplicate", "Duplicate", Icon::copy, static_cast<double>(count) < field_at(list)->max,
        ItemEdit::duplicate);
  offer("Delete", "Delete", Icon::trash, true, ItemEdit::remove);
}

/// The type whose keys a `change` starts from: that of the first object that it could be for.
Value changed_type(const Level& level, const Value& when, const Value& action) {
  const bool of_event = action["change"].members().empty() && !when.members().empty();
  const Value& which = of_event ? when.members().front().value : action["change"];
  const Value& types = level.root["types"];
  if (which.has("type")) return types[which["type"].text()];

  for (const Object& object : level.objects) {
    if ((which.has("id") && which["id"] == Value(object.id)) ||
        (which.has("group") && which["group"] == object.overrides["group"])) {
      return overridden(types[object.type], object.overrides);
    }
  }
  for (const Member& type : types.members()) {
    if (type.value["category"] == which["category"]) return type.value;
  }
  return Value::record();
}

void changed_key_rows(Form& form, const Value& when, const Bound& action) {
  const ui::Scope scope("keys");
  const Bound keys = action.member("keys");
  std::vector<const Field*> unset;

  ImGui::Indent(ui::px(14));
  for (const Field& field : keys.field.record->fields) {
    if (!keys.reading.first().has(field.key)) {
      if (field.key != "clips") unset.push_back(&field);
      continue;
    }

    const Bound member = keys.member(field.key);
    const ui::Scope key_scope(field.key);
    Card card(form, title_of(field.key), member.reading.any_has() ? "" : "is taken away", 2);
    if (card.button("Leave it as it was", Icon::close)) {
      form.change(keys.place, [&](const Value& old) {
        return old.members().size() > 1 ? old.without(field.key) : Value();
      });
    }
    if (card.button("Take it away", Icon{0xf05e}, member.reading.any_has())) {
      form.change(keys.place, [&](const Value& old) { return old.with(field.key, {}); });
    }
    if (member.reading.any_has() && field.key != "clips") field_body(form, member);
  }

  if (link("Change a key", ui::color::dim, "Its weapons, movement, look and so on", Icon::add)) {
    ImGui::OpenPopup("keys");
  }
  ImGui::Unindent(ui::px(14));
  if (!begin_dropdown("keys")) return;

  if (const Field* field = key_menu(unset)) {
    const Value type = changed_type(form.level(), when, action.reading.first());
    const Value& own = type[field->key];
    if (field->key == "sprite" && own.is_null()) {
      choose_sprite(form, keys.place / "sprite");
    } else {
      const Value start = own.is_null() ? starter_for(form.level(), type, *field) : own;
      form.set(keys.place / field->key, own.is_flag() ? Value(!own.flag()) : start);
    }
  }
  ImGui::EndPopup();
}

void action_menu(Form& form, const Bound& action, const Phrase* phrase) {
  bool any = false;
  for (const Extra& extra : action_extras) {
    if (phrase == nullptr || !suits(extra, *phrase) || phrase->key == "change") continue;

    any = true;
    const Bound member = action.member(extra.key);
    const bool is_set = member.reading.any_has();
    if (!ui::menu_item(extra.offer, {.checked = is_set})) continue;

    Value starter = starter_for(form.level(), Value::record(), member.field);
    if (member.field.key == "into" && form.level().root["types"].has("gem")) starter = "gem";
    if (member.field.key == "offset") starter = Vec2{0, 20};
    form.set(member.place, is_set ? Value() : starter);
  }
  if (any) ImGui::Separator();
  list_menu(form, action.place, "action");
}

void action_line(Form& form, const Value& when, const Bound& action) {
  const Value& value = action.reading.first();
  const Phrase* phrase = action_phrase(value);
  const float button = ImGui::GetFrameHeight();
  const ImVec2 start = ImGui::GetCursorScreenPos();

  ImGui::SetCursorScreenPos({start.x + room(form) - button + ui::px(4), start.y});
  if (ui::icon_button("This action", Icon::more)) ImGui::OpenPopup("action");
  if (begin_dropdown("action")) {
    action_menu(form, action, phrase);
    ImGui::EndPopup();
  }
  ImGui::SetCursorScreenPos(start);

  const auto choose = [&] {
    const Phrase* chosen = phrase_menu(action_phrases(), phrase, action_field());
    if (chosen == nullptr) return;
    const Value other = starter_action(form.level(), when, *chosen, value);
    if (!other.is_null()) form.set(action.place, other, "Change action");
  };

  {
    Sentence sentence(form, button - ui::px(4));
    constexpr Phrase unknown{"add", "", "", "", "[Choose an action]"};
    sentence.phrase(phrase != nullptr ? *phrase : unknown, action, verb_color, choose);
    for (const Extra& extra : action_extras) {
      if (phrase == nullptr || !suits(extra, *phrase)) continue;

      const Bound member = action.member(extra.key);
      if (!member.reading.any_has() && !has_names(form, member)) continue;
      sentence.words(extra.words);
      sentence.slot(member, member.field.kind == FieldKind::type);
    }
  }
  if (value.has("change")) changed_key_rows(form, when, action);
  problem_notes(form, action.place);
}

void action_lines(Form& form, const Bound& trigger) {
  const ui::Scope scope("do");
  const Bound actions = trigger.member("do");
  const Value& when = trigger.reading.first()["when"];
  const std::size_t count = actions.reading.common_length();
  const ImVec2 top = ImGui::GetCursorScreenPos();

  ImGui::Indent(ui::px(10));
  for (std::size_t i = 0; i < count; ++i) {
    const ui::Scope one(i);
    action_line(form, when, actions.item(i));
  }
  ImGui::Unindent(ui::px(10));

  const float bottom = ImGui::GetCursorScreenPos().y - ImGui::GetStyle().ItemSpacing.y;
  if (count == 0) return;
  ImGui::GetWindowDrawList()->AddRectFilled({top.x + ui::px(1), top.y}, {top.x + ui::px(3), bottom},
                                            ui::faded(verb_color, 0.45F), ui::px(1));
}

void cause_lines(Form& form, CardState& state, const Bound& trigger) {
  const Bound when = trigger.member("when");
  const Phrase* phrase = cause_phrase(when.reading.first());
  {
    const ui::Scope scope("when");
    constexpr Phrase unknown{"tick", "", "", "", "When [something happens]"};
    Sentence(form).phrase(phrase != nullptr ? *phrase : unknown, when, cause_color, [&] {
      const Phrase* chosen = phrase_menu(cause_phrases(), phrase, cause_field());
      if (chosen == nullptr) return;
      form.set(
          when.place,
          starter_cause(form.level(), form.document.selection(), *chosen, when.reading.first()),
          "Change trigger");
    });
  }

  // An `if` that is being added shows for as long as it is typed in.
  const Bound condition = trigger.member("if");
  const ImGuiID box = box_id("if");
  if (state.opening == condition.place && ++state.opening_frames > 4 && form.memory.typing != box &&
      form.memory.complaint_about != box) {
    state.opening = {};
  }
  if (condition.reading.any_has() || state.opening == condition.place) {
    Sentence sentence(form);
    sentence.words("if");
    sentence.slot(condition, false);
  }

  const Bound times = trigger.member("times");
  const Bound after = trigger.member("after");
  if (!times.reading.any_has() && !after.reading.any_has()) return;

  Sentence sentence(form);
  if (times.reading.any_has()) {
    sentence.words("at most");
    sentence.slot(times, false);
    sentence.words(std::string(times.reading.first() == Value(1) ? "time" : "times") +
                   (after.reading.any_has() ? "," : ""));
  }
  if (after.reading.any_has()) {
    sentence.words("wait");
    sentence.slot(after, false);
  }
}

void adding_links(Form& form, CardState& state, const Bound& trigger) {
  const Value& value = trigger.reading.first();
  if (link("Action", verb_color, "Adds something that it does", Icon::add)) {
    ImGui::OpenPopup("actions");
  }
  if (begin_dropdown("actions")) {
    if (const Phrase* chosen = phrase_menu(action_phrases(), nullptr, action_field())) {
      const Bound actions = trigger.member("do");
      const Value action = starter_action(form.level(), value["when"], *chosen);
      const Retune added = [&](const Value& old) {
        return with_item_added(actions.field, old, action);
      };
      if (!action.is_null()) form.change(actions.place, added, "Add action");
    }
    ImGui::EndPopup();
  }

  const auto offer = [&](const char* label, const char* key) {
    if (value.has(key) || state.opening == trigger.place / key) return false;
    ImGui::SameLine(0, ui::px(12));
    return link(label, ui::color::dim, trigger.field.record->find(key)->help, Icon::add);
  };
  if (offer("Condition", "if")) {
    state.opening = trigger.place / "if";
    state.opening_frames = 0;
    form.memory.to_focus = box_id("if");
  }
  if (offer("Limit", "times")) form.set(trigger.place / "times", 1);
  if (offer("Delay", "after")) form.set(trigger.place / "after", 60);
}

void trigger_header(Form& form, const Bound& trigger, float right) {
  const Value& value = trigger.reading.first();
  const ImVec2 min = ImGui::GetCursorScreenPos();
  const float height = ImGui::GetFrameHeight();
  const std::size_t index = trigger.place.steps.back().index.value_or(0);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(min, {right, min.y + height}, ui::color::raised, ui::px(5),
                     ImDrawFlags_RoundCornersTop);

  // The name is a field only while it is typed in.
  const std::string fallback = fmt::format("Trigger {}", index + 1);
  const bool can_share = uses_libraries(form.document.level());
  const float width = std::max(ui::px(20), right - min.x - height * (can_share ? 2.0F : 1.0F));
  std::string name = value["name"].text();
  const ImGuiID id = box_id("name");
  if (form.memory.typing != id) {
    if (ImGui::InvisibleButton("title", {width, height})) form.memory.to_focus = id;
    ui::record("name");
    ui::tooltip("Click to name it");
    ui::draw_text(list, {min.x + ui::px(8), min.y + ImGui::GetStyle().FramePadding.y},
                  ui::elided(name.empty() ? fallback : name, width - ui::px(12)),
                  name.empty() ? ui::color::faint : ui::color::text);
  }
  const bool focus = form.memory.to_focus == id;
  if (focus || form.memory.typing == id) {
    ImGui::SetCursorScreenPos(min);
    if (ui::text_field("name", name, {.hint = fallback, .width = width, .focus = focus})) {
      form.set(trigger.place / "name", name.empty() ? Value() : Value(name), "Rename trigger");
    }
    const bool active = ImGui::IsItemActive();
    if (focus && active) form.memory.to_focus = 0;
    if (active || form.memory.typing == id) form.memory.typing = active ? id : 0;
  }

  if (can_share) {
    ImGui::SameLine(0, 0);
    sharing_button(form.editor, trigger.place);
  }
  ImGui::SameLine(0, 0);
  if (ui::icon_button("This trigger", Icon::more)) ImGui::OpenPopup("trigger");
  if (!begin_dropdown("trigger")) return;

  bool any = false;
  for (const auto& [label, key] : {std::pair("No condition", "if"), std::pair("No limit", "times"),
                                   std::pair("No delay", "after")}) {
    any = any || value.has(key);
    if (value.has(key) && ui::menu_item(label, {.icon = Icon::close})) {
      form.set(trigger.place / key, {});
    }
  }
  if (any) ImGui::Separator();
  list_menu(form, trigger.place, "trigger");
  ImGui::EndPopup();
}

}  // namespace

bool folded_trigger(Form& form, const Bound& trigger) {
  const Value& value = trigger.reading.first();
  const Phrase* cause = cause_phrase(value["when"]);
  std::string name = value["name"].text();
  if (name.empty() && cause != nullptr) name = cause->title;

  const bool has_problem = std::ranges::any_of(form.problems, [&](const Problem& problem) {
    return is_within(problem.place, trigger.place);
  });
  const std::size_t number = trigger.place.steps.back().index.value_or(0) + 1;
  return ui::selectable(fmt::format("{}. {}", number, name), false,
                        has_problem ? Icon::warning : Icon::chevron_right);
}

void trigger_card(Form& form, CardState& state, const Bound& trigger) {
  const ImVec2 min = ImGui::GetCursorScreenPos();
  const float right = min.x + room(form);
  const float padding = ui::px(7);
  trigger_header(form, trigger, right);

  ImGui::Indent(padding);
  form.inset += padding;
  cause_lines(form, state, trigger);
  problem_notes(form, trigger.place, "do");
  action_lines(form, trigger);
  adding_links(form, state, trigger);
  form.inset -= padding;
  ImGui::Unindent(padding);

  const ImU32 edge = state.marked == trigger.place ? ui::color::accent : ui::color::border;
  ImGui::GetWindowDrawList()->AddRect(min, {right, ImGui::GetCursorScreenPos().y + ui::px(1)}, edge,
                                      ui::px(5));
  ImGui::Dummy({0, ui::px(4)});
}

}  // namespace kasuri::forms
