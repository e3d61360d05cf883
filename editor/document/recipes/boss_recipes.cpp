#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "editor/document/recipes/draft.hpp"

namespace kasuri::recipes {
namespace {

/// How far the view has travelled when an object is a quarter of the way into it.
double hold_distance(const Draft& draft, const Actor& boss) {
  const PlayField& field = draft.settings.field;
  const Rect view = view_after(field, 0);
  const Vec2 spot = view.center() + scaled(draft.forward(), view.size()) * 0.25;
  const double entry = scroll_at(field, entry_tick(field, boss.parts, boss.object.at) + 1);
  if (boss.parts.anchor == Anchor::view) return std::ceil(entry);
  return std::ceil(std::max(entry, dot(boss.object.at - spot, draft.forward())));
}

bool may_leave(const Parts& parts) {
  return parts.lifetime || parts.homing || (parts.path && parts.path->end == PathEnd::leave) ||
         (!parts.path && parts.velocity != Vec2() && parts.edge.any(Edge::remove));
}

/// The clock of `win.survive` runs on during a hold, which would cut the end off the stage.
void win_by_distance(Draft& draft) {
  const std::optional<int> survive = draft.settings.win.survive;
  if (!survive) return;

  const Place win = Place() / "win";
  draft.level =
      without_value(draft.level, draft.settings.win.clear.empty() ? win : win / "survive");
  draft.add_trigger("The stage ends", keyed("scroll", draft.reach()), {json(R"({"win": {}})")}, {},
                    *survive - tick_of_scroll(draft.settings.field, draft.reach()));
}

Value ring_of(Draft& draft) {
  return json(R"({"every": 12, "speed": 1.8, "count": 10, "spread": 360, "spin": 11, "delay": 45})")
      .with("bullet", draft.enemy_bullet());
}

Value key_of(const Draft& draft, const Actor& actor, const char* key) {
  return effective_value(draft.level, Place() / "objects" / actor.index / key).value_or(Value());
}

}  // namespace

std::string mid_boss_hold(Draft& draft) {
  if (draft.reach() <= 0) return needs_scroll;
  if (std::string trouble = draft.boss_trouble(); !trouble.empty()) return trouble;

  const Actor boss = draft.boss("mid_boss");
  const double distance = hold_distance(draft, boss);
  if (distance >= scroll_length(draft.settings.field)) return "The scroll ends there anyway";
  for (const Trigger& trigger : draft.settings.triggers) {
    if (trigger.name == "Hold for the boss" && trigger.when.scroll == distance) {
      return "The scroll is held there already";
    }
  }

  // The counter spares the hold if the boss dies early.
  const std::string alive =
      draft.add_counter("boss_alive", json(R"({"start": 1, "checkpoint": "restore"})"));
  const Value which = draft.which(boss);
  const Value go_on = keyed("scroll", draft.settings.field.scroll.value_or(Scroll()).speed);
  draft.add_trigger("Hold for the boss", keyed("scroll", distance),
                    {keyed("scroll", 0), keyed("text", "WARNING")}, alive);
  draft.add_trigger("The boss dies", keyed("destroyed", which),
                    {go_on, keyed("set", alive).with("to", 0)});
  if (may_leave(boss.parts)) {
    draft.add_trigger("The boss gets away", keyed("scroll", distance), {go_on}, alive,
                      boss.parts.lifetime.value_or(900));
  }
  win_by_distance(draft);
  return {};
}

std::string spell_card(Draft& draft) {
  if (std::string trouble = draft.boss_trouble(); !trouble.empty()) return trouble;

  const Actor boss = draft.boss("boss");
  const std::vector<Phase>& phases = boss.parts.phases;
  if (phases.size() > 30) return "It has no room for more phases";

  const auto named = [](const Phase& phase) { return !phase.name.empty(); };
  const std::string name = fmt::format("Spell card {}", std::ranges::count_if(phases, named) + 1);
  const Value ring = ring_of(draft);
  const Value clears = Value::list({draft.bullets.begin(), draft.bullets.end()});
  const Value card = keyed("name", name)
                         .with("clears", clears)
                         .with("set", keyed("health", std::max(40.0, boss.parts.health))
                                          .with("weapons", Value::list({ring}))
                                          .with("health_bar", true));

  // The phase after a card is its time limit. A further card takes the place of that.
  const Value usual = key_of(draft, boss, "weapons");
  const Value limit = keyed("after", 1800)
                          .with("clears", clears)
                          .with("set", keyed("weapons", usual.is_list() ? usual : Value::list()));
  const bool follows_card = phases.size() > 1 && !named(phases.back()) && phases.back().after &&
                            named(phases[phases.size() - 2]) &&
                            draft.has_trigger("The card is captured");
  if (follows_card) {
    draft.tune(boss, "phases", [&](const Value& old) {
      const std::size_t last = phases.size() - 1;
      return old.with_item(last, card.with("after", old.item(last)["after"]));
    });
  } else {
    draft.append(boss, "phases", card);
  }
  draft.append(boss, "phases", limit);

  std::string bonus = "spell_bonus";
  if (!draft.level.root["counters"].has(bonus)) {
    bonus = draft.add_counter(bonus, json(R"({"min": 0})"));
    draft.add_trigger("A miss loses the bonus", json(R"({"life_lost": {}})"),
                      {keyed("set", bonus).with("to", 0)});
  }

  const Value in_card = draft.which(boss).with("phase", name);
  const Value award = keyed("add", "score").with("amount", bonus);
  const Value lose = keyed("set", bonus).with("to", 0);
  if (follows_card) {
    // The card before now ends as this one begins, and no longer with its boss.
    const Value ended = keyed("destroyed", in_card.with("phase", phases[phases.size() - 2].name));
    const Value triggers = draft.level.root["triggers"];
    for (std::size_t i = 0; i < triggers.items().size(); ++i) {
      if (triggers.item(i)["when"] != ended) continue;
      draft.level =
          with_value(draft.level, Place() / "triggers" / i / "when", keyed("phase", in_card));
    }
  }
  draft.add_trigger("The card begins", keyed("phase", in_card),
                    {keyed("set", bonus).with("to", 10'000), keyed("flash", "#c678ff")});
  draft.add_trigger("The card runs out", keyed("timeout", in_card), {lose});
  draft.add_trigger("The card is captured", keyed("destroyed", in_card),
                    {award, keyed("text", "BONUS {" + bonus + "}"), lose}, bonus + " > 0");
  return {};
}

std::string core_and_turrets(Draft& draft) {
  if (std::string trouble = draft.boss_trouble(); !trouble.empty()) return trouble;

  const Actor core = draft.boss("core");
  if (std::ranges::any_of(core.parts.children, &Child::shields)) return "It is shielded already";

  const Value gun =
      json(R"({"every": 80, "speed": 2.5, "aim": "target"})").with("bullet", draft.enemy_bullet());
  const std::string turret = draft.add_type(
      "core_turret", json(R"({"size": [28, 28], "health": 10, "score": 500, "art": "turret"})")
                         .with("category", core.parts.category)
                         .with("weapons", Value::list({gun})));

  const Vec2 side = draft.sideways();
  const double reach = std::round(std::abs(dot(core.parts.size, side)) * core.parts.scale / 2) + 16;
  for (const double sign : {-1.0, 1.0}) {
    const Vec2 offset = Vec2() + side * (reach * sign);
    draft.append(core, "children",
                 keyed("type", turret).with("offset", offset).with("shields", true));
  }

  const std::string left =
      draft.add_counter("turrets", json(R"({"start": 2, "min": 0, "checkpoint": "restore"})"));
  const Value which = draft.which(core);
  const Value open = keyed("tint", "#ff5d73").with("weapons", Value::list({ring_of(draft)}));
  draft.add_trigger("The core arrives", keyed("entered", which),
                    {keyed("set", left).with("to", 2)});
  draft.add_trigger("A turret dies", keyed("destroyed", keyed("type", turret)),
                    {keyed("add", left).with("amount", -1)});
  draft.add_trigger("The core opens", keyed("counter", keyed("name", left).with("falls_to", 0)),
                    {keyed("change", which).with("keys", open), keyed("shake", 4)});
  return {};
}

}  // namespace kasuri::recipes
