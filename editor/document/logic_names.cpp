#include "editor/document/logic_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <set>

#include "shared/level/logic.hpp"
#include "shared/level/walk.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

using NameSet = std::set<std::string>;

bool is_in_trigger(const Place& place) {
  return place.steps.size() > 2 && place.steps[0].key == "triggers";
}

bool is_in_action(const Place& place) {
  return is_in_trigger(place) && place.steps.size() > 4 && place.steps[2].key == "do";
}

/// What says which objects a place in a trigger is about. Null stands for all.
Value objects_meant(const Level& level, const Place& place) {
  if (!is_in_trigger(place)) return {};

  const Value& trigger = level.root["triggers"].item(place.steps[1].index.value_or(0));
  if (is_in_action(place)) {
    const Value& action = trigger["do"].item(place.steps[3].index.value_or(0));
    for (const char* verb : {"change", "hurt", "protect"}) {
      if (!action[verb].members().empty()) return action[verb];
    }
  }
  const auto cause = trigger["when"].members();
  return cause.empty() ? Value() : cause.front().value;
}

void add_hitbox_names(const Value& value, NameSet& names) {
  for (const Value& hitbox : value["hitboxes"].items()) {
    names.insert(hitbox["name"].text());
  }
  for (const Member& member : value.members()) {
    if (member.key != "meta" && member.key != "hitboxes") add_hitbox_names(member.value, names);
  }
  for (const Value& item : value.items()) {
    add_hitbox_names(item, names);
  }
}

void add_part_names(const Value& owner, Named kind, NameSet& names) {
  if (kind == Named::hitbox) return add_hitbox_names(owner, names);

  const auto add_clips = [&](const Value& keys) {
    for (const Member& clip : keys["clips"].members()) {
      if (kind == Named::clip) names.insert(clip.key);
    }
  };
  add_clips(owner);
  for (const Value& phase : owner["phases"].items()) {
    if (kind == Named::phase) names.insert(phase["name"].text());
    add_clips(phase["set"]);
  }
}

NameSet part_names(const Level& level, Named kind, const Value& which) {
  const auto allows = [&](const char* key, const std::string& name) {
    return which[key].text().empty() || which[key].text() == name;
  };

  NameSet names;
  NameSet placed;
  const Value& types = level.root["types"];
  for (const Object& object : level.objects) {
    if (!allows("id", object.id) || !allows("type", object.type) ||
        !allows("group", object.overrides["group"].text())) {
      continue;
    }
    placed.insert(object.type);
    add_part_names(object.overrides, kind, names);
  }

  const bool only_placed = which.has("id") || which.has("group");
  for (const Member& type : types.members()) {
    if (only_placed
            ? placed.contains(type.key)
            : allows("type", type.key) && allows("category", type.value["category"].text())) {
      add_part_names(type.value, kind, names);
    }
  }
  if (kind == Named::hitbox) add_hitbox_names(level.root["triggers"], names);
  return names;
}

/// Where a formula has no variables left, its value.
std::optional<double> constant_of(const std::string& text, const Level& level) {
  const auto formula = parse_formula(text, counter_names(level));
  const auto varies = [](const Formula::Term& term) {
    return term.op == Formula::Op::counter || term.op == Formula::Op::tick ||
           term.op == Formula::Op::random;
  };
  if (!formula || std::ranges::any_of(formula->terms, varies)) return std::nullopt;

  FormulaInputs none;
  return evaluate(*formula, none);
}

Level with_counter_fixed(const Level& level, const Place& place, const std::string& name,
                         double start) {
  const Field* field = field_at(place);
  if (field == nullptr) return level;
  if (field->kind == FieldKind::counter) return without_value(level, place.parent().parent());

  const std::string digits = start < 0 ? "(" + number_text(start) + ")" : number_text(start);
  const std::string text =
      renamed_in_formula(value_at(level, place).value_or(Value()).text(), name, digits);
  const std::optional<double> value = constant_of(text, level);
  if (!value) return with_value(level, place, text);

  if (field->takes_formula) {
    const double number = field->kind == FieldKind::integer ? std::floor(*value + 0.5) : *value;
    return with_value(level, place, std::clamp(number, field->min, field->max));
  }
  if (*value != 0) return without_value(level, place);

  // A weapon or a drop that can never come goes. An object stays, where it can be seen.
  const bool is_item = place.parent().steps.back().index.has_value();
  return is_item ? without_value(level, place.parent()) : with_value(level, place, 0);
}

}  // namespace

std::vector<std::string> names_for(const Level& level, Named kind, const Place& place) {
  NameSet names;
  if (kind == Named::group || kind == Named::object) {
    for (const Object& object : level.objects) {
      names.insert(kind == Named::object ? object.id : object.overrides["group"].text());
    }
  } else {
    names = part_names(level, kind, objects_meant(level, place));
  }
  names.erase("");
  return {names.begin(), names.end()};
}

Level with_rename_followed(const Level& before, Level after, const std::string& new_name) {
  if (new_name.empty() || !after.root.has("triggers")) return after;

  std::vector<Change> changes;
  for_each_reference({after.root, {}}, FieldKind::text, [&](const Reference& mention) {
    const Named kind = mention.field.names;
    if (kind == Named::nothing || !is_in_trigger(mention.place)) return;

    const std::vector<std::string> now = names_for(after, kind, mention.place);
    if (std::ranges::binary_search(now, new_name) &&
        !std::ranges::binary_search(now, mention.name) &&
        std::ranges::binary_search(names_for(before, kind, mention.place), mention.name)) {
      changes.push_back({mention.place, Value(new_name)});
    }
  });
  return with_changes(std::move(after), changes);
}

std::vector<Place> counter_mentions(const Level& level, const std::string& name) {
  std::vector<Place> places;
  for_each_reference(level, FieldKind::counter, [&](const Reference& mention) {
    if (mention.name == name) places.push_back(mention.place);
  });
  for_each_reference(level, FieldKind::formula, [&](const Reference& formula) {
    if (renamed_in_formula(formula.name, name, "0") != formula.name)
      places.push_back(formula.place);
  });
  for_each_reference({level.root, {}}, FieldKind::text, [&](const Reference& text) {
    if (text.field.key == "text" && text.name.find('{' + name + '}') != std::string::npos) {
      places.push_back(text.place);
    }
  });
  return places;
}

bool logic_needs(const Place& mention) {
  if (!is_in_action(mention)) return is_in_trigger(mention);
  return mention.steps[4].key != "keys" && mention.steps[4].key != "into";
}

Level without_logic_needing(const Level& level, const std::vector<Place>& mentions) {
  std::set<std::size_t> whole;
  std::map<std::size_t, std::set<std::size_t>> actions;
  for (const Place& place : mentions) {
    if (!logic_needs(place)) continue;

    const std::size_t trigger = place.steps[1].index.value_or(0);
    if (is_in_action(place)) {
      actions[trigger].insert(place.steps[3].index.value_or(0));
    } else {
      whole.insert(trigger);
    }
  }
  if (whole.empty() && actions.empty()) return level;

  std::vector<Value> kept;
  const auto triggers = level.root["triggers"].items();
  for (std::size_t i = 0; i < triggers.size(); ++i) {
    if (whole.contains(i)) continue;

    Value trigger = triggers[i];
    for (const std::size_t action : std::views::reverse(actions[i])) {
      trigger = trigger.with("do", trigger["do"].without_item(action));
    }
    if (actions[i].empty() || !trigger["do"].items().empty()) kept.push_back(std::move(trigger));
  }
  return {kept.empty() ? level.root.without("triggers")
                       : level.root.with("triggers", Value::list(std::move(kept))),
          level.objects};
}

Level without_counter(const Level& level, const std::string& name) {
  const double start = level.root["counters"][name]["start"].number();
  Level rest = without_logic_needing(level, counter_mentions(level, name));

  // Each step may renumber the weapons and drops after it, so the mentions are found again.
  std::vector<Place> left = counter_mentions(rest, name);
  for (std::size_t steps = left.size(); steps > 0 && !left.empty(); --steps) {
    rest = with_counter_fixed(rest, left.back(), name, start);
    left = counter_mentions(rest, name);
  }
  return without_value(rest, Place() / "counters" / name);
}

Level with_counters_for(Level level, const Level& user, const Value& from) {
  for (const Member& counter : from.members()) {
    if (level.root["counters"].has(counter.key)) continue;
    if (counter_mentions(user, counter.key).empty()) continue;
    level = with_value(level, Place() / "counters" / counter.key, counter.value);
  }
  return level;
}

std::string trigger_words(const Level& level, std::size_t index) {
  const std::string& name = level.root["triggers"].item(index)["name"].text();
  return name.empty() ? fmt::format("Trigger {}", index + 1) : "The trigger " + in_quotes(name);
}

}  // namespace kasuri
