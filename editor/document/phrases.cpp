#include "editor/document/phrases.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "editor/document/list_edits.hpp"
#include "editor/document/logic_names.hpp"
#include "shared/level/settings.hpp"

namespace kasuri {
namespace {

constexpr auto all_causes = std::to_array<Phrase>({
    {"destroyed", "", "Objects", "Is destroyed", "When {destroyed} [is destroyed]"},
    {"collected", "", "Objects", "Is collected", "When {collected} [is collected]"},
    {"entered", "", "Objects", "Appears", "When {entered} [appears]"},
    {"contact", "", "Objects", "Touches",
     "When {contact/who} [touches] {contact/hits} at {contact/hitbox}"},
    {"wiped", "", "Objects", "A group is wiped out", "When {wiped} [is wiped out]"},
    {"phase", "", "Objects", "Begins a phase", "When {phase} [begins] {phase/phase}"},
    {"timeout", "", "Objects", "Runs out of time",
     "When {timeout} [runs out of time] in {timeout/phase}"},
    {"scroll", "", "Stage", "The scroll reaches", "When [the scroll reaches] {scroll}"},
    {"tick", "", "Stage", "The clock reaches", "When [the clock reaches] {tick}"},
    {"every", "", "Stage", "Every so often", "[Every] {every}"},
    {"button", "", "Player", "A button is pressed", "When {button} [is pressed]"},
    {"life_lost", "", "Player", "A life is lost", "When [a life is lost] with {life_lost}"},
    {"counter", "reaches", "Counters", "Reaches a value",
     "When {counter/name} [reaches] {counter/reaches}"},
    {"counter", "falls_to", "Counters", "Falls to a value",
     "When {counter/name} [falls to] {counter/falls_to}"},
    {"counter", "every", "Counters", "Passes each multiple",
     "When {counter/name} [passes each] {counter/every}"},
});

constexpr auto all_actions = std::to_array<Phrase>({
    {"add", "", "Counters", "Add to a counter", "[Add] {amount} to {add}"},
    {"set", "", "Counters", "Set a counter", "[Set] {set} to {to}"},
    {"spawn", "", "Objects", "Spawn", "[Spawn] {spawn}"},
    {"clear", "", "Objects", "Clear a category", "[Clear] every {clear}"},
    {"hurt", "", "Objects", "Hurt or heal", "[Hurt] {hurt} by {amount}"},
    {"protect", "", "Objects", "Protect", "[Protect] {protect} for {ticks}"},
    {"change", "", "Objects", "Change", "[Change] {change}"},
    {"scroll", "hold", "Stage", "Hold the scroll", "[Hold the scroll]"},
    {"scroll", "", "Stage", "Scroll on", "[Scroll on] at {scroll}"},
    {"checkpoint", "", "Stage", "Set a checkpoint", "[Set a checkpoint]"},
    {"checkpoint", "forget", "Stage", "Forget the checkpoint", "[Forget the checkpoint]"},
    {"win", "", "Stage", "Win", "[Win] after {win/after}"},
    {"lose", "", "Stage", "Lose", "[Lose] after {lose/after}"},
    {"text", "", "Effects", "Show text", "[Show] {text} for {ticks}"},
    {"sound", "", "Effects", "Play a sound", "[Play] {sound}"},
    {"music", "", "Effects", "Change the music", "[Change the music] to {music}"},
    {"shake", "", "Effects", "Shake", "[Shake] by {shake} for {ticks}"},
    {"flash", "", "Effects", "Flash", "[Flash] {flash} for {ticks}"},
});

bool is_which(const Field& field) {
  return field.record != nullptr && field.record->name == "which";
}

/// The value of whichever key names objects.
Value which_in(const Value& owner, const Record& record) {
  for (const Member& member : owner.members()) {
    const Field* field = record.find(member.key);
    if (field != nullptr && is_which(*field) && member.value.is_record()) return member.value;
  }
  return {};
}

std::string preferred_name(const std::vector<std::string>& names, const std::string& wanted) {
  return names.empty() || std::ranges::count(names, wanted) > 0 ? wanted : names.front();
}

std::string newest_counter(const Level& level) {
  const auto counters = level.root["counters"].members();
  return counters.empty() ? "score" : counters.back().key;
}

Value verb_value(const Level& level, const Value& when, const Phrase& phrase, const Value& old) {
  const Field& field = *action_field().record->find(phrase.key);
  if (is_which(field)) {
    if (Value which = which_in(old, *action_field().record); !which.is_null()) return which;
    if (has_live_object(when)) return Value::record();
    return Value::record({{"category", preferred_name(category_names(level), "enemy")}});
  }

  switch (field.kind) {
    case FieldKind::counter:
      return old.has("add") ? old["add"] : old.has("set") ? old["set"] : newest_counter(level);
    case FieldKind::type:
      return type_names(level).empty() ? Value() : preferred_name(type_names(level), "gem");
    case FieldKind::category:
      return preferred_name(category_names(level), "enemy_bullet");
    case FieldKind::formula:
      if (phrase.variant == "hold") return 0;
      return settings_of(level).field.scroll.value_or(Scroll()).speed;
    case FieldKind::flag:
      return phrase.variant.empty();
    case FieldKind::file:
      return "none";
    case FieldKind::color:
      return "#ffffff";
    case FieldKind::record:
      return Value::record({{"after", 120}});
    default:
      return field.starter;
  }
}

}  // namespace

std::span<const Phrase> cause_phrases() {
  return all_causes;
}

std::span<const Phrase> action_phrases() {
  return all_actions;
}

const Phrase* cause_phrase(const Value& when) {
  for (const Phrase& phrase : all_causes) {
    if (phrase.variant.empty() ? when.has(phrase.key) : when[phrase.key].has(phrase.variant)) {
      return &phrase;
    }
  }
  return nullptr;
}

const Phrase* action_phrase(const Value& action) {
  const std::string_view variant = action["scroll"] == Value(0)           ? "hold"
                                   : action["checkpoint"] == Value(false) ? "forget"
                                                                          : "";
  for (const Phrase& phrase : all_actions) {
    if (action.has(phrase.key) && phrase.variant == variant) return &phrase;
  }
  return nullptr;
}

const Field& cause_field() {
  static const Field& field = *field_at(Place() / "triggers" / 0 / "when");
  return field;
}

const Field& action_field() {
  static const Field& field = *field_at(Place() / "triggers" / 0 / "do" / 0);
  return field;
}

Value starter_cause(const Level& level, const Selection& selection, const Phrase& phrase,
                    const Value& old) {
  const Field& field = *cause_field().record->find(phrase.key);
  const Object* selected = selection.empty() ? nullptr : &level.objects[selection.front()];
  const auto cause = [&](Value value) { return Value::record().with(field.key, std::move(value)); };

  if (field.key == "counter") {
    const Value& name = old["counter"]["name"];
    const bool of_score = name.is_null() || name == Value("score");
    const int value = phrase.variant == "falls_to" ? 0 : of_score ? 10'000 : 10;
    return cause(
        Value::record({{"name", of_score ? Value("score") : name}}).with(phrase.variant, value));
  }
  if (field.key == "wiped") {
    const std::string own = selected != nullptr ? selected->overrides["group"].text() : "";
    return cause(preferred_name(names_for(level, Named::group, {}), own.empty() ? "Group 1" : own));
  }
  if (field.key == "scroll") {
    const PlayField play = settings_of(level).field;
    return cause(play.scroll ? Value(std::round(scroll_length(play) / 2)) : field.starter);
  }
  if (field.record == nullptr) return cause(field.starter);
  if (!is_which(field) || field.key == "life_lost") return cause(Value::record());

  if (const Value which = which_in(old, *cause_field().record); !which.is_null()) {
    return cause(which.without("phase"));
  }
  const bool is_typed = selected != nullptr && level.root["types"].has(selected->type);
  return cause(is_typed ? Value::record({{"type", selected->type}}) : Value::record());
}

Value starter_action(const Level& level, const Value& when, const Phrase& phrase,
                     const Value& old) {
  const Value value = verb_value(level, when, phrase, old);
  if (value.is_null()) return {};

  Value action = Value::record().with(phrase.key, value);
  for (const Field& field : action_field().record->fields) {
    if (old.has(field.key) && std::ranges::count(field.goes_with, phrase.key) > 0) {
      action = action.with(field.key, old[field.key]);
    }
  }
  return action;
}

bool has_live_object(const Value& when) {
  return std::ranges::any_of(std::array{"entered", "phase", "timeout", "contact", "button"},
                             [&](const char* key) { return when.has(key); });
}

std::string object_words(const Level& level, const std::string& id) {
  const std::optional<std::size_t> index = level.objects.index_of(id);
  if (!index) return id;

  const Object& object = level.objects[*index];
  const std::string& name = object.overrides["name"].text();
  return name.empty() ? object.type + " " + id : name;
}

std::string which_words(const Level& level, const Value& which, bool of_action) {
  const std::string& type = which["type"].text();
  const std::string& category = which["category"].text();
  const std::string& group = which["group"].text();

  std::string words;
  if (which.has("id")) {
    words = object_words(level, which["id"].text());
  } else if (!type.empty()) {
    const bool vowel = std::string_view("aeiou").find(type.front()) != std::string_view::npos;
    words = (of_action ? "every " : vowel ? "an " : "a ") + type;
  } else if (!category.empty()) {
    return (of_action ? "every " : "any ") + category + (group.empty() ? "" : " of " + group);
  } else if (!group.empty()) {
    return (of_action ? "all of " : "one of ") + group;
  } else {
    return !of_action ? "anything" : which.has("phase") ? "everything" : "that object";
  }

  if (which.has("id") && !type.empty()) words += " if of type " + type;
  if (!category.empty()) words += " (" + category + ")";
  return group.empty() ? words : words + " of " + group;
}

Level with_trigger(const Level& level, const Value& trigger) {
  const Field& field = *level_record().find("triggers");
  return with_value(level, Place() / "triggers",
                    with_item_added(field, level.root["triggers"], trigger));
}

}  // namespace kasuri
