#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "editor/document/object_edits.hpp"
#include "editor/document/recipes/draft.hpp"

namespace kasuri::recipes {
namespace {

/// The group that is just these objects, made if there is none. Empty if that would take one out
/// of a group that a trigger may name.
std::string group_of(Draft& draft, const Selection& objects) {
  std::string first = draft.level.objects[objects.front()].overrides["group"].text();
  bool is_whole = !first.empty();
  bool any_grouped = false;
  for (std::size_t index = 0; const Object& object : draft.level.objects) {
    const std::string& group = object.overrides["group"].text();
    const bool selected = objects.contains(index++);
    is_whole = is_whole && selected == (group == first);
    any_grouped = any_grouped || (selected && !group.empty());
  }
  if (is_whole) return first;
  if (any_grouped && !draft.settings.triggers.empty()) return {};

  std::string name = unused_group_name(draft.level);
  draft.level = with_label(draft.level, objects, "group", name);
  return name;
}

/// What the power levels' trigger collects, or else a medal.
std::string prize(Draft& draft, const Actor& collector) {
  for (const Trigger& trigger : draft.settings.triggers) {
    const std::optional<Which>& collected = trigger.when.collected;
    if (trigger.name == "Power up" && collected && !collected->type.empty()) return collected->type;
    if (trigger.name != "Formation drop" || trigger.actions.empty()) continue;
    if (const std::optional<std::string>& type = trigger.actions.front().spawn) return *type;
  }
  return draft.add_pickup(
      "medal", json(R"({"size": [20, 20], "score": 1000, "art": "gem", "tint": "#ffd84d"})"),
      collector);
}

}  // namespace

std::string extend(Draft& draft) {
  if (draft.has_trigger("Extend")) return has_it_already;
  if (draft.settings.lose.lost.empty()) return "Nothing in the level costs a life";

  double total = 0;
  for (const Actor& foe : draft.foes) {
    const int members = foe.parts.wave ? foe.parts.wave->count : 1;
    total += static_cast<double>(of_type(draft.level, foe.object.type).size()) * members *
             std::max(0, foe.parts.score);
  }
  if (total <= 0) return "Place an enemy or a block with a score";

  // A round number, a little over half of what the level's enemies are worth.
  const double wanted = std::clamp(total * 0.6, 1.0, 1e8);
  double unit = 1;
  while (unit * 10 <= wanted)
    unit *= 10;
  const Value crossing = keyed("name", "score").with("every", std::round(wanted / unit) * unit);
  draft.add_trigger("Extend", keyed("counter", crossing),
                    {keyed("add", "lives"), keyed("text", "EXTEND").with("ticks", 60)});
  return {};
}

std::string combo(Draft& draft) {
  if (draft.has_trigger("Combo")) return has_it_already;

  std::vector<Actor> scoring = draft.foes;
  std::erase_if(scoring, [](const Actor& foe) { return foe.parts.score <= 0; });
  if (scoring.empty()) return "Place an enemy or a block with a score";

  const std::string combo = draft.add_counter(
      "combo", json(R"({"start": 1, "min": 1, "max": 8, "show": "number", "color": "#ffd84d"})"));
  const std::string time = draft.add_counter("combo_time", json(R"({"min": 0, "max": 120})"));

  Categories categories;
  for (const Actor& foe : scoring) {
    categories.insert(foe.parts.category);
    draft.add_trigger("Combo bonus", keyed("destroyed", keyed("type", foe.object.type)),
                      {keyed("add", "score")
                           .with("amount", fmt::format("{} * ({} - 1)", foe.parts.score, combo))},
                      combo + " > 1");
  }
  for (const std::string& category : categories) {
    draft.add_trigger("Combo", keyed("destroyed", keyed("category", category)),
                      {keyed("add", combo), keyed("set", time).with("to", 120)});
  }
  draft.add_trigger("Combo runs down", keyed("every", 10), {keyed("add", time).with("amount", -10)},
                    time + " > 0");
  draft.add_trigger("Combo ends", keyed("counter", keyed("name", time).with("falls_to", 0)),
                    {keyed("set", combo).with("to", 1)});
  return {};
}

std::string formation_drop(Draft& draft) {
  const std::optional<Actor> collector = draft.ship ? draft.ship : draft.bar;
  if (!collector) return needs_ship;

  const std::vector<Actor>& foes = draft.selected_foes;
  if (foes.empty() || (foes.size() == 1 && !foes.front().parts.wave)) {
    return "Select two or more enemies, or a wave";
  }

  std::vector<std::size_t> members;
  members.reserve(foes.size());
  for (const Actor& foe : foes) {
    members.push_back(foe.index);
  }
  const std::string group = group_of(draft, Selection(std::move(members)));
  if (group.empty()) return "Select a whole group, or enemies that are in none";
  for (const Trigger& trigger : draft.settings.triggers) {
    if (trigger.when.wiped == group) return "A trigger waits for this group already";
  }

  draft.add_trigger("Formation drop", keyed("wiped", group),
                    {keyed("spawn", prize(draft, *collector))});
  return {};
}

std::string bullets_into_items(Draft& draft) {
  if (!draft.ship) return needs_ship;
  if (draft.foes.empty()) return needs_foes;
  if (draft.bullets.empty()) return "Nothing fires at the ship";

  const Actor ship = *draft.ship;
  const std::vector<Actor>& among = draft.selected_foes.empty() ? draft.foes : draft.selected_foes;
  const std::string type = std::ranges::max_element(among, {}, [](const Actor& foe) {
                             return foe.parts.health;
                           })->object.type;
  for (const Trigger& trigger : draft.settings.triggers) {
    if (trigger.name == "Bullets into items" && trigger.when.destroyed == Which{.type = type}) {
      return "The type " + type + " has this already";
    }
  }

  const std::string item = draft.add_pickup(
      "point_item", json(R"({"size": [12, 12], "score": 10, "art": "star", "tint": "#6fdc7c",
                             "homing": {"turn": 30, "speed": 6}})"),
      ship);
  std::vector<Value> actions;
  actions.reserve(draft.bullets.size());
  for (const std::string& category : draft.bullets) {
    actions.push_back(keyed("clear", category).with("into", item));
  }
  draft.add_trigger("Bullets into items", keyed("destroyed", keyed("type", type)),
                    std::move(actions));
  return {};
}

}  // namespace kasuri::recipes
