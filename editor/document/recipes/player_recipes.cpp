#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "editor/document/number_text.hpp"
#include "editor/document/recipes/draft.hpp"

namespace kasuri::recipes {
namespace {

/// One of each selected type, or else of every type.
std::vector<Actor> carriers(const Draft& draft) {
  std::vector<Actor> chosen = draft.foes;
  std::erase_if(chosen, [&](const Actor& foe) {
    return !draft.selected_foes.empty() &&
           std::ranges::none_of(draft.selected_foes, [&](const Actor& selected) {
             return selected.object.type == foe.object.type;
           });
  });
  return chosen;
}

Value capsule(const char* label, const char* tint) {
  return json(R"({"size": [28, 14], "hitboxes": [{"box": [28, 14]}], "art": "capsule"})")
      .with("label", label)
      .with("tint", tint);
}

Value beam_of(const Draft& draft) {
  return keyed("length", std::ceil(length(view_size(draft.settings.field))));
}

}  // namespace

std::string bomb(Draft& draft) {
  if (!draft.ship) return needs_ship;
  if (draft.uses_button(Button::bomb)) return "The bomb button is in use already";

  const std::string bombs =
      draft.add_counter("bombs", json(R"({"start": 3, "min": 0, "max": 8, "show": "icons"})"));
  std::vector<Value> actions{keyed("add", bombs).with("amount", -1),
                             json(R"({"protect": {}, "ticks": 120})")};
  for (const std::string& category : draft.bullets) {
    actions.push_back(keyed("clear", category));
  }
  for (const std::string& category : draft.foe_categories) {
    if (draft.foe_categories.size() > 1 && category == "block") continue;
    actions.push_back(keyed("hurt", keyed("category", category)).with("amount", 20));
  }
  actions.push_back(keyed("flash", "#ffffff"));
  actions.push_back(keyed("shake", 6));

  draft.add_trigger("Bomb", keyed("button", "bomb"), std::move(actions), bombs + " > 0");
  draft.add_trigger("Bombs come back", json(R"({"life_lost": {}})"),
                    {keyed("set", bombs).with("to", 3)}, bombs + " < 3");
  return {};
}

std::string power_levels(Draft& draft) {
  if (!draft.ship) return needs_ship;
  if (draft.has_trigger("Power up")) return has_it_already;

  const Actor ship = *draft.ship;
  const Value weapons =
      effective_value(draft.level, Place() / "objects" / ship.index / "weapons").value_or(Value());
  const auto is_plain = [](const Value& weapon) {
    return !weapon.has("pattern") && !weapon.has("beam") && !weapon["count"].is_text() &&
           !weapon["spread"].is_text();
  };
  const auto found = std::ranges::find_if(weapons.items(), is_plain);
  if (found == weapons.items().end()) return "Give the ship a weapon with a fixed count";
  if (draft.foes.empty()) return needs_foes;

  const std::string power = draft.add_counter(
      "power", json(R"({"min": 0, "max": 4, "show": "gauge", "color": "#ff9f45"})"));
  const double spread = (*found)["spread"].number();
  const Value wider =
      found->with("count", fmt::format("{} + {}", short_number((*found)["count"].number(1)), power))
          .with("spread", (spread == 0 ? "" : short_number(spread) + " + ") + power + " * 6");
  draft.tune(ship, "weapons", [&](const Value& old) {
    return old.with_item(static_cast<std::size_t>(found - weapons.items().begin()), wider);
  });

  const std::string item = draft.add_pickup("power_up", capsule("P", "#ff9f45"), ship);
  for (const Actor& foe : carriers(draft)) {
    draft.add_drop(foe, item, draft.selected_foes.empty() ? 0.25 : 1);
  }
  draft.add_trigger("Power up", keyed("collected", keyed("type", item)), {keyed("add", power)});
  draft.add_trigger("Power down", json(R"({"life_lost": {}})"),
                    {keyed("add", power).with("amount", -1)});
  return {};
}

std::string laser(Draft& draft) {
  if (!draft.ship) return needs_ship;

  const Actor ship = *draft.ship;
  const Value look = json(R"({"size": [10, 10], "art": "shot"})");
  if (!draft.selected_foes.empty()) {
    if (draft.selected_foes.size() > 1) return "Select one enemy, or nothing for the ship's laser";

    const std::string category = parts_of(draft.level, draft.enemy_bullet()).category;
    const std::string type =
        draft.add_type("enemy_laser", look.with("category", category).with("tint", "#ff5d73"));
    draft.append(draft.selected_foes.front(), "weapons",
                 json(R"({"every": 240, "delay": 60, "aim": "target"})")
                     .with("bullet", type)
                     .with("beam", beam_of(draft).with("warn", 50).with("ticks", 50)));
    return {};
  }

  if (draft.shots.empty()) return "Give the ship a weapon";
  if (draft.uses_button(Button::special)) return "The special button is in use already";

  const std::string type = draft.add_type(
      "laser",
      look.with("category", *draft.shots.begin()).with("damage", 0.25).with("tint", "#3fd6c6"));
  const std::vector<Value> stops(draft.foe_categories.begin(), draft.foe_categories.end());
  const Value beam = beam_of(draft).with("ticks", 30);
  draft.append(ship, "weapons",
               json(R"({"every": 45, "button": "special"})")
                   .with("bullet", type)
                   .with("angle", draft.ahead)
                   .with("beam", stops.empty() ? beam : beam.with("stops", Value::list(stops))));
  return {};
}

std::string brick_power_ups(Draft& draft) {
  if (!draft.bar) return "Place a bar that the player controls";

  const Actor bar = *draft.bar;
  std::vector<Actor> bricks = carriers(draft);
  std::erase_if(bricks,
                [&](const Actor& foe) { return !draft.bricks.contains(foe.parts.category); });
  if (bricks.empty()) return "Place a ball, and bricks that it breaks";

  struct PowerUp {
    const char* name;
    const char* label;
    const char* tint;
    double chance;
    const char* gift;
  };
  constexpr auto all = std::to_array<PowerUp>({
      {"wide", "W", "#4db3ff", 0.04, R"({"power": "width", "amount": 1.5, "ticks": 900})"},
      {"multiball", "M", "#3fd6c6", 0.04, R"({"power": "multiply", "amount": 2})"},
      {"slow", "S", "#ff9f45", 0.03, R"({"power": "speed", "amount": 0.7, "ticks": 600})"},
      {"sticky", "C", "#6fdc7c", 0.03, R"({"power": "sticky", "ticks": 900})"},
      {"pierce", "P", "#ff5d73", 0.02, R"({"power": "pierce", "ticks": 420})"},
      {"extra_life", "1", "#c678ff", 0.01, R"({"power": "life"})"},
  });

  std::set<std::string> given;
  for (const Member& type : draft.level.root["types"].members()) {
    for (const Value& gift : type.value["gives"].items()) {
      given.insert(gift["power"].text());
    }
  }

  // Capsules fall toward the bar, on whichever side of the view that is.
  const Vec2 to_bar = bar.object.at - view_at(draft.settings.field, 0).center();
  const bool upright = bar.parts.control && bar.parts.control->axes == Axes::y;
  draft.ahead = upright ? (to_bar.x < 0 ? 90 : -90) : (to_bar.y < 0 ? 180 : 0);

  bool added = false;
  for (const PowerUp& one : all) {
    const Value gift = json(one.gift);
    if (given.contains(gift["power"].text())) continue;

    added = true;
    const std::string type = draft.add_pickup(
        one.name, capsule(one.label, one.tint).with("gives", Value::list({gift})), bar);
    for (const Actor& brick : bricks) {
      draft.add_drop(brick, type, one.chance);
    }
  }
  return added ? "" : "The level has all of these already";
}

}  // namespace kasuri::recipes
