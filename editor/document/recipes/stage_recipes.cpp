#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "editor/document/number_text.hpp"
#include "editor/document/recipes/draft.hpp"
#include "editor/document/types.hpp"

namespace kasuri::recipes {
namespace {

/// The middle of the longest stretch between marks.
double longest_stretch(std::vector<double> marks) {
  std::ranges::sort(marks);
  std::size_t best = 1;
  for (std::size_t i = 2; i < marks.size(); ++i) {
    if (marks[i] - marks[i - 1] > marks[best] - marks[best - 1]) best = i;
  }
  return (marks[best - 1] + marks[best]) / 2;
}

Value scaled_weapon(const Value& weapon, const std::string& counter) {
  if (weapon.has("pattern")) {
    if (weapon["rank"].is_text()) return weapon;
    return weapon.with("rank", fmt::format("{} + ({} - 1) * 0.3",
                                           short_number(weapon["rank"].number(0.5)), counter));
  }

  const Weapon usual;
  const auto scale = [&](const Value& from, const char* key, double fallback, char how) {
    if (from[key].is_text()) return from;
    return from.with(key, fmt::format("{} {} (0.7 + {} * 0.3)",
                                      short_number(from[key].number(fallback)), how, counter));
  };
  if (weapon.has("beam") || weapon["trigger"].text() == "end") return weapon;
  return scale(scale(weapon, "every", usual.every, '/'), "speed", usual.speed, '*');
}

/// A type's or an object's keys, with its own weapons and those of its phases scaled.
Value with_scaled_weapons(Value keys, const std::string& counter) {
  const Value old = keys;
  for (std::size_t i = 0; i < old["weapons"].items().size(); ++i) {
    keys = with_at(keys, Place() / "weapons" / i, scaled_weapon(old["weapons"].item(i), counter));
  }
  for (std::size_t i = 0; i < old["phases"].items().size(); ++i) {
    const Value& set = old["phases"].item(i)["set"];
    if (!set.has("weapons")) continue;
    keys = with_at(keys, Place() / "phases" / i / "set", with_scaled_weapons(set, counter));
  }
  return keys;
}

/// Returns whether any weapon was scaled.
bool scale_enemy_fire(Draft& draft, const std::string& counter) {
  const Level before = draft.level;
  const Value& types = before.root["types"];
  for (const Member& type : types.members()) {
    if (!draft.foe_categories.contains(type.value["category"].text())) continue;
    draft.level = with_value(draft.level, Place() / "types" / type.key,
                             with_scaled_weapons(type.value, counter));
  }

  std::vector<std::pair<std::size_t, Object>> changes;
  for (std::size_t index = 0; const Object& object : before.objects) {
    if ((object.overrides.has("weapons") || object.overrides.has("phases")) &&
        draft.foe_categories.contains(types[object.type]["category"].text())) {
      changes.emplace_back(index, object);
      changes.back().second.overrides = with_scaled_weapons(object.overrides, counter);
    }
    ++index;
  }
  draft.level.objects = before.objects.with(std::move(changes));
  return draft.level != before;
}

}  // namespace

std::string checkpoint(Draft& draft) {
  const PlayField& field = draft.settings.field;
  if (draft.reach() <= 0) return needs_scroll;
  if (draft.settings.lose.lost.empty()) return "Nothing in the level costs a life";

  std::vector<double> marks{0, draft.reach()};
  for (const Trigger& trigger : draft.settings.triggers) {
    const auto saves = [](const Action& action) { return action.checkpoint == true; };
    if (trigger.when.scroll && std::ranges::any_of(trigger.actions, saves)) {
      marks.push_back(*trigger.when.scroll);
    }
  }

  // A second before the first of the selection comes into view.
  std::optional<int> first;
  for (const std::size_t index : draft.selection) {
    const Object& object = draft.level.objects[index];
    const int tick = entry_tick(field, parts_of(draft.level, object), object.at) - 60;
    if (tick > 0) first = std::min(first.value_or(tick), tick);
  }
  const double distance = std::round(first ? scroll_at(field, *first) : longest_stretch(marks));
  if (std::count(marks.begin() + 2, marks.end(), distance) > 0) return "There is one there already";

  draft.add_trigger("Checkpoint", keyed("scroll", distance),
                    {keyed("checkpoint", true), keyed("text", "CHECKPOINT").with("ticks", 60)});
  return {};
}

std::string difficulty_choice(Draft& draft) {
  if (!draft.ship) return needs_ship;
  if (draft.has_trigger("Choose a difficulty")) return has_it_already;

  const Actor ship = *draft.ship;
  const std::string counter =
      draft.add_counter("difficulty", json(R"({"start": 1, "min": 0, "max": 2})"));
  if (!scale_enemy_fire(draft, counter)) return "Place an enemy that fires";

  constexpr int time_to_choose = 300;
  const std::string category = free_name(draft.level, FieldKind::category, "choice");
  draft.add_row(ship.parts.category, category, Effect::collect);
  draft.add_trigger("Choose a difficulty", keyed("tick", 0),
                    {keyed("text", "EASY, NORMAL OR HARD?").with("ticks", time_to_choose)});

  struct Choice {
    const char* type;
    const char* label;
    const char* text;
    const char* tint;
  };
  constexpr auto choices = std::to_array<Choice>({{"easy", "E", "EASY", "#6fdc7c"},
                                                  {"normal", "N", "NORMAL", "#4db3ff"},
                                                  {"hard", "H", "HARD", "#ff5d73"}});

  // A ship that keeps to a line has them on that line, and gets Normal by staying still.
  const bool is_free = ship.parts.control && ship.parts.control->axes == Axes::xy;
  const Rect room = view_at(draft.settings.field, 0).grown(-24);
  for (int value = 0; const Choice& choice : choices) {
    const int rank = value++;
    if (!is_free && rank == 1) continue;

    const std::string type = draft.add_type(
        choice.type, json(R"({"size": [36, 20], "hitboxes": [{"box": [36, 20]}], "art": "capsule",
                 "anchor": "view"})")
                         .with("category", category)
                         .with("lifetime", time_to_choose)
                         .with("label", choice.label)
                         .with("tint", choice.tint));
    const Vec2 at = ship.object.at + draft.forward() * (is_free ? 90 : 0) +
                    draft.sideways() * (90.0 * (rank - 1));
    draft.add_object(type, {std::max(room.min.x, std::min(at.x, room.max.x)),
                            std::max(room.min.y, std::min(at.y, room.max.y))});
    draft.add_trigger(choice.text, keyed("collected", keyed("type", type)),
                      {keyed("set", counter).with("to", rank), keyed("clear", category),
                       keyed("text", choice.text).with("ticks", 60)});
  }
  return {};
}

}  // namespace kasuri::recipes
