#include "runtime/stage/design/script.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

#include "shared/text/text.hpp"

namespace kasuri::design {
namespace {

bool is_among(const std::vector<std::string>& names, const std::string& name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

bool is_placed_as(const Selector& selector, const Placement& placed) {
  return (selector.group == no_index || selector.group == placed.group) &&
         (selector.object == no_index || selector.object == placed.object);
}

Obstacle unknown_group(const Stage& stage, const Place& place, const std::string& name) {
  std::set<std::string> groups;
  for (const Object& object : stage.level.objects) {
    if (object.overrides.has("group")) groups.insert(object.overrides["group"].text());
  }
  return misnamed(place, "no object is in the group ", name, {groups.begin(), groups.end()});
}

std::optional<Obstacle> contact_obstacle(const Script& script, const WhichContact& contact,
                                         const TriggerLink& link, const Place& place) {
  const CategoryMask in_play = script.cast.in_play;
  for (const auto& [key, name, mask] :
       {std::tuple("who", &contact.who, link.who), std::tuple("hits", &contact.hits, link.hits)}) {
    if (name->empty() || (mask & in_play) != 0) continue;
    return Obstacle{place / key, "nothing in play has a hitbox of " + in_quotes(*name)};
  }

  CategoryMask touching = 0;
  for (const Rule& rule : script.stage.rules) {
    const CategoryMask who = category_bit(rule.who) & in_play;
    for (const auto& [one, other] : {std::pair(link.who, link.hits), {link.hits, link.who}}) {
      const CategoryMask met = rule.hits & other & in_play;
      if ((who & one) != 0 && met != 0) touching |= who | met;
    }
  }
  if (touching == 0) {
    if (contact.who.empty() || contact.hits.empty())
      return Obstacle{place, "no row of the collision table has such a contact"};

    const Value row = Value::record(
        {{"who", contact.who}, {"hits", Value::list({contact.hits})}, {"effect", "notify"}});
    return Obstacle{place,
                    fmt::format("no row of the collision table brings {} and {} together",
                                in_quotes(contact.who), in_quotes(contact.hits)),
                    Fix{fmt::format("Add a row: {} hits {}, notify", contact.who, contact.hits),
                        {{Place() / "collisions" / script.stage.rules.size(), row}}}};
  }

  std::vector<std::string> names;
  for (const Role& role : script.cast.roles) {
    for (const std::size_t number : role.hitboxes) {
      const std::string& name = hitbox_numbered(role.kind.parts, number).name;
      if (!name.empty() && (category_bit(role.kind.category_of_hitbox[number]) & touching) != 0)
        names.push_back(name);
    }
  }
  if (contact.hitbox.empty() || is_among(names, contact.hitbox)) return std::nullopt;
  return misnamed(place / "hitbox", "no hitbox of such a contact is named ", contact.hitbox, names);
}

/// A counter that nothing changes has a warning of its own, so its obstacle has no words.
std::optional<Obstacle> threshold_obstacle(const Script& script, const Threshold& crossing,
                                           std::uint32_t counter, const Place& place) {
  if (counter == no_index) return std::nullopt;
  const CounterUse& use = script.counters[counter];
  if (!use.is_changed) return Obstacle{place};

  const std::string name = in_quotes(crossing.name);
  if (!(crossing.falls_to ? use.falls : use.rises)) {
    return Obstacle{place,
                    fmt::format("nothing makes {} {}", name, crossing.falls_to ? "fall" : "rise")};
  }

  const auto [least, most] = use.bounds;
  const char* key = crossing.falls_to ? "falls_to" : crossing.reaches ? "reaches" : "every";
  const auto beyond = [&](const char* side, double bound, bool can_be_met) {
    Obstacle obstacle{place / key,
                      fmt::format("{} is never {} {}", name, side, number_text(bound))};
    if (can_be_met && use.bounds.least < use.bounds.most)
      obstacle.fix = Fix{"Wait for " + number_text(bound), {{place / key, Value(bound)}}};
    return obstacle;
  };
  if (crossing.reaches && *crossing.reaches > most) return beyond("above", most, true);
  if (crossing.reaches && *crossing.reaches <= least) return beyond("below", least, false);
  if (crossing.falls_to && *crossing.falls_to < least) return beyond("below", least, true);
  if (crossing.falls_to && *crossing.falls_to >= most) return beyond("above", most, false);
  if (crossing.every &&
      std::floor(most / *crossing.every + 1e-9) <= std::floor(least / *crossing.every + 1e-9)) {
    return beyond("above", most, false);
  }
  return std::nullopt;
}

/// Why an event of some cause cannot come of this role; null if it can.
const char* why_not_of(const Script& script, const Role& role, WhenKind cause) {
  const Kind& kind = role.kind;
  const Parts& parts = kind.parts;
  const auto collects = [&](const Rule& rule) {
    return rule.row.effect == Effect::collect && (rule.hits & kind.hitbox_categories) != 0 &&
           (category_bit(rule.who) & script.cast.in_play) != 0;
  };

  const std::vector<Rule>& rules = script.stage.rules;
  const bool is_timed = kind.phase < parts.phases.size() && parts.phases[kind.phase].after;
  if (cause == WhenKind::destroyed && parts.invulnerable && !role.is_option)
    return "all that it waits for are invulnerable";
  if (cause == WhenKind::collected && std::none_of(rules.begin(), rules.end(), collects))
    return "no row of the collision table collects what it waits for";
  if (cause == WhenKind::phase && kind.phase == 0) return "nothing that it waits for has phases";
  if (cause == WhenKind::timeout && !parts.lifetime && !is_timed)
    return "nothing that it waits for has a lifetime, or a next phase with an \"after\"";
  if (cause == WhenKind::life_lost && (category_bit(kind.category) & script.stage.lose_lost) == 0)
    return "nothing that it waits for is in lose.lost";
  return nullptr;
}

std::optional<Obstacle> obstacle_of(const Script& script, std::size_t index) {
  const Stage& stage = script.stage;
  const TriggerLink& link = stage.triggers[index];
  const When& when = stage.settings.triggers[index].when;
  const Place own = Place() / "triggers" / index;
  if (!link.condition.terms.empty() && bounds_of(link.condition, script.counters).is_zero())
    return Obstacle{own / "if", "its \"if\" is always 0"};

  const auto cause = stage.level.root["triggers"].item(index)["when"].members();
  const auto is_cause = [&](const Member& member) { return !member.value.is_null(); };
  const auto key = std::find_if(cause.begin(), cause.end(), is_cause);
  const Place place = key == cause.end() ? own / "when" : own / "when" / key->key;

  if (when.contact) return contact_obstacle(script, *when.contact, link, place);
  if (when.counter) return threshold_obstacle(script, *when.counter, link.counter, place);
  if (when.wiped && stage.groups[link.group].size == 0)
    return unknown_group(stage, place, *when.wiped);

  // A trigger's ending can put off the win.
  const auto ends = [](const Trigger& trigger) {
    return std::any_of(trigger.actions.begin(), trigger.actions.end(),
                       [](const Action& action) { return action.win || action.lose; });
  };
  const std::vector<Trigger>& all = stage.settings.triggers;
  const std::optional<int> survive = stage.settings.win.survive;
  if (survive && when.tick.value_or(when.every.value_or(0)) > *survive &&
      std::none_of(all.begin(), all.end(), ends)) {
    return Obstacle{place, fmt::format("the level is won on tick {}, before its turn", *survive),
                    survive_past(when.tick.value_or(when.every.value_or(0)))};
  }

  const Which* which = when.which();
  if (which == nullptr) return std::nullopt;
  if (std::optional<Obstacle> lack = script.lack_of(*which, link.of, place)) return lack;

  const char* why = nullptr;
  for (const Role* role : script.roles_for(link.of)) {
    why = why_not_of(script, *role, link.cause);
    if (why == nullptr) break;
  }
  return why == nullptr ? std::nullopt : std::optional(Obstacle{place, why});
}

}  // namespace

Script::Script(const Cast& of) : cast(of), stage(of.stage), counters(counter_uses(stage)) {
  for (std::size_t i = 0; i < stage.triggers.size(); ++i) {
    obstacles.push_back(effort.ran_out() ? std::nullopt : obstacle_of(*this, i));
  }
}

std::vector<const Role*> Script::roles_for(const Selector& selector) const {
  effort.spend((cast.roles.size() + (selector.needs_placement() ? cast.placed.size() : 0)) / 4);
  std::set<std::uint32_t> origins;
  if (selector.needs_placement()) {
    for (const Placement* placed : cast.placed) {
      if (is_placed_as(selector, *placed)) origins.insert(placed->kind);
    }
  }

  std::vector<const Role*> roles;
  for (const Role& role : cast.roles) {
    if (selector.admits(role.kind) &&
        (!selector.needs_placement() || origins.count(role.kind.origin) != 0)) {
      roles.push_back(&role);
    }
  }
  return roles;
}

std::vector<const Placement*> Script::placements_for(const Selector& selector) const {
  Selector in_any_phase = selector;
  in_any_phase.phase.clear();

  effort.spend(cast.placed.size() / 4);
  std::vector<const Placement*> found;
  for (const Placement* placed : cast.placed) {
    if (in_any_phase.fits(cast.kind_of(*placed), placed)) found.push_back(placed);
  }
  return found;
}

std::optional<Obstacle> Script::lack_of(const Which& which, const Selector& selector,
                                        const Place& place) const {
  if (which == Which() || !roles_for(selector).empty()) return std::nullopt;

  if (!which.id.empty() && selector.object == no_index)
    return Obstacle{place / "id", "no object has the id " + in_quotes(which.id)};
  if (!which.group.empty() && stage.groups[selector.group].size == 0)
    return unknown_group(stage, place / "group", which.group);
  if (!which.type.empty() && roles_for({.type = selector.type}).empty())
    return Obstacle{place / "type", "no " + in_quotes(which.type) + " is ever in play"};
  if (!which.category.empty() && roles_for({.categories = selector.categories}).empty()) {
    return Obstacle{place / "category",
                    "nothing of the category " + in_quotes(which.category) + " is ever in play"};
  }

  Selector in_any_phase = selector;
  in_any_phase.phase.clear();
  const std::vector<const Role*> roles = roles_for(in_any_phase);
  if (roles.empty()) return Obstacle{place, "nothing in play fits all that it names"};
  return misnamed(place / "phase", "nothing that it names has a phase ", which.phase,
                  phase_names(roles));
}

bool Script::can(Verb verb) const {
  for (std::size_t i = 0; i < stage.triggers.size(); ++i) {
    for (const ActionLink& action : stage.triggers[i].actions) {
      if (action.verb == verb && !obstacles[i]) return true;
    }
  }
  return false;
}

Obstacle misnamed(const Place& place, const std::string& why, const std::string& name,
                  const std::vector<std::string>& known) {
  Obstacle obstacle{place, why + in_quotes(name) + suggestion(name, known)};
  if (const std::optional<std::string> meant = nearest_name(name, known))
    obstacle.fix = Fix{"Use " + in_quotes(*meant), {{place, Value(*meant)}}};
  return obstacle;
}

std::vector<std::string> phase_names(const std::vector<const Role*>& roles) {
  std::set<std::string> names;
  for (const Role* role : roles) {
    if (!role->kind.phase_name().empty()) names.emplace(role->kind.phase_name());
  }
  return {names.begin(), names.end()};
}

}  // namespace kasuri::design
