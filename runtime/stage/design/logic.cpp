// Checks of stage logic: counters, triggers, actions and holds that come to nothing.

#include <fmt/core.h>

#include <algorithm>

#include "runtime/stage/design/script.hpp"
#include "shared/text/text.hpp"

namespace kasuri::design {
namespace {

constexpr double fastest_scroll = 100;
constexpr int offered_hold_ticks = 600;

void check_counters(const Script& script, Warnings& warnings) {
  const Stage& stage = script.stage;
  for (std::size_t own = 0; own < stage.settings.counters.size(); ++own) {
    const auto& [name, counter] = stage.settings.counters[own];
    const std::size_t index = own + first_own_counter;
    const CounterUse& use = script.counters[index];
    if (use.is_changed) continue;

    const Place place = Place() / "counters" / name;
    const auto warn = [&](const std::string& but, std::optional<Fix> fix) {
      warnings.add("unchanged-counter", place,
                   fmt::format("{}: no action or cost changes it, {}", place.text(), but),
                   std::move(fix));
    };

    // One that formulas read is a setting, and a number on the HUD may be a label, as "Stage 2".
    const auto waiting =
        std::find_if(stage.triggers.begin(), stage.triggers.end(),
                     [&](const TriggerLink& each) { return each.counter == index; });
    const double start = counter.limited(counter.start);
    if (waiting != stage.triggers.end()) {
      const auto trigger = static_cast<std::size_t>(waiting - stage.triggers.begin());
      warn("so " + trigger_title(stage, trigger) + " waits for it in vain", std::nullopt);
    } else if (counter.show != Readout::none && start == 0) {
      warn("so the HUD always shows 0", Fix{"Do not show it", {{place / "show", std::nullopt}}});
    } else if (counter.show == Readout::none && !use.is_read) {
      warn("and nothing reads it", Fix{"Remove the counter", {{place, std::nullopt}}});
    }
  }
}

/// A return to a checkpoint undoes what a trigger did to the stage. If its counter is kept and goes
/// only one way, it never does that again: a boss does not come, or a hold does not end.
void check_kept_counters(const Script& script, Warnings& warnings) {
  const Stage& stage = script.stage;
  const auto moves_stage_on = [](const ActionLink& action) {
    return action.verb == Verb::scroll || action.verb == Verb::spawn || action.verb == Verb::change;
  };
  if (!script.can(Verb::checkpoint) || stage.lose_lost == 0) return;

  for (std::size_t i = 0; i < stage.triggers.size(); ++i) {
    const TriggerLink& link = stage.triggers[i];
    const std::optional<Threshold>& crossing = stage.settings.triggers[i].when.counter;
    if (!crossing || crossing->every || !link.outlasts_checkpoint || script.obstacles[i] ||
        link.counter < first_own_counter || link.counter == no_index) {
      continue;
    }

    const CounterUse& use = script.counters[link.counter];
    if ((use.rises && use.falls) ||
        std::none_of(link.actions.begin(), link.actions.end(), moves_stage_on)) {
      continue;
    }
    warnings.add("kept-counter", Place() / "triggers" / i / "when" / "counter",
                 fmt::format("a return to a checkpoint can undo what {} did, but keeps {}, so it "
                             "does not fire again",
                             trigger_title(stage, i), in_quotes(crossing->name)),
                 Fix{"Restore the counter with the stage",
                     {{Place() / "counters" / crossing->name / "checkpoint", Value("restore")}}});
  }
}

void check_distance(const Stage& stage, std::size_t index, Warnings& warnings) {
  const std::optional<double> distance = stage.settings.triggers[index].when.scroll;
  const double end = scroll_length(stage.settings.field);
  if (!distance || *distance < end + 1) return;

  const Place place = Place() / "triggers" / index / "when" / "scroll";
  warnings.add("past-scroll-end", place,
               fmt::format("{} waits for a scroll of {} px, but {}", trigger_title(stage, index),
                           number_text(*distance),
                           end > 0 ? fmt::format("the view travels only {}, so it fires there",
                                                 number_text(end))
                                   : "the view does not travel, so it fires at the start"),
               end > 0 ? std::optional(Fix{"Wait for the end of the scroll", {{place, Value(end)}}})
                       : std::nullopt);
}

/// For an action on objects.
std::optional<Obstacle> object_obstacle(const Script& script, std::size_t index,
                                        const Action& action, const ActionLink& link) {
  const TriggerLink& trigger = script.stage.triggers[index];
  const Place place = link.place / (action.hurt ? "hurt" : action.protect ? "protect" : "change");
  if (link.of) {
    if (auto lack = script.lack_of(*action.which(), *link.of, place)) return lack;
  } else if (trigger.cause <= WhenKind::every || trigger.cause == WhenKind::counter) {
    return Obstacle{place, "{} means the object of the event, and this event has none"};
  }

  const Selector reach = reach_of(script.stage, trigger, link);
  const std::vector<const Role*> roles = script.roles_for(reach);
  if (!link.of && roles.empty()) {
    return Obstacle{place, trigger.cause == WhenKind::button
                               ? "{} means the player's object, and nothing has \"control\""
                               : "{} means the object of the event, which is gone by then"};
  }

  const auto is_invulnerable = [](const Role* role) { return role->kind.parts.invulnerable; };
  if (action.hurt && bounds_of(link.amount, script.counters).least >= 0 &&
      std::all_of(roles.begin(), roles.end(), is_invulnerable)) {
    return Obstacle{place, "all that it would hurt are invulnerable"};
  }
  if (!action.change) return std::nullopt;

  if (link.change == no_index && action.phase.empty())
    return Obstacle{link.place, "it has no keys, clip or phase to change to"};

  const std::vector<std::string> phases = phase_names(roles);
  if (!action.phase.empty() && std::count(phases.begin(), phases.end(), action.phase) == 0) {
    return misnamed(link.place / "phase", "nothing that it changes has a phase ", action.phase,
                    phases);
  }

  std::vector<std::string> clips;
  for (const Role* role : roles) {
    for (const auto& [name, clip] : role->kind.parts.clips) {
      clips.push_back(name);
    }
  }
  if (action.clip.empty() || std::count(clips.begin(), clips.end(), action.clip) > 0)
    return std::nullopt;
  return misnamed(link.place / "clip", "nothing that it changes has a clip ", action.clip, clips);
}

std::optional<Obstacle> action_obstacle(const Script& script, std::size_t index,
                                        const Action& action, const ActionLink& link) {
  const Stage& stage = script.stage;
  if ((action.add || action.hurt) && bounds_of(link.amount, script.counters).is_zero())
    return Obstacle{link.place / "amount", "its amount is always 0"};
  if (action.which() != nullptr) return object_obstacle(script, index, action, link);

  // A bomb may well be ready for the bullets of an enemy that has yet to be placed.
  const auto fires_it = [&](const Gun& gun) {
    return (category_bit(stage.kinds[gun.bullet].category) & link.clears) != 0;
  };
  if (action.clear && script.roles_for({.categories = link.clears}).empty() &&
      std::none_of(stage.guns.begin(), stage.guns.end(), fires_it)) {
    return Obstacle{link.place / "clear",
                    "nothing of the category " + in_quotes(*action.clear) + " is ever in play"};
  }
  if (action.scroll && scroll_length(stage.settings.field) <= 0)
    return Obstacle{link.place / "scroll", "the field does not scroll"};
  if (action.checkpoint == true && stage.lose_lost == 0)
    return Obstacle{link.place / "checkpoint", "lose.lost is empty, so no life is ever lost"};
  return std::nullopt;
}

void check_triggers(const Script& script, Warnings& warnings) {
  const Stage& stage = script.stage;
  for (std::size_t i = 0; i < stage.triggers.size(); ++i) {
    if (const std::optional<Obstacle>& obstacle = script.obstacles[i]) {
      if (obstacle->why.empty()) continue;
      warnings.add("never-fires", obstacle->place,
                   fmt::format("{} never fires: {}", trigger_title(stage, i), obstacle->why),
                   obstacle->fix.value_or(
                       Fix{"Remove the trigger", {{Place() / "triggers" / i, std::nullopt}}}));
      continue;
    }

    check_distance(stage, i, warnings);
    const std::vector<ActionLink>& links = stage.triggers[i].actions;
    for (std::size_t j = 0; j < links.size() && !script.effort.ran_out(); ++j) {
      const std::optional<Obstacle> obstacle =
          action_obstacle(script, i, stage.settings.triggers[i].actions[j], links[j]);
      if (!obstacle) continue;
      warnings.add(
          "idle-action", obstacle->place,
          fmt::format("action {} of {} does nothing: {}", j + 1, trigger_title(stage, i),
                      obstacle->why),
          obstacle->fix.value_or(Fix{"Remove the action", {{links[j].place, std::nullopt}}}));
    }
  }
}

/// How far the view must have travelled before a trigger can fire.
double earliest_distance(const Script& script, std::size_t index) {
  const Stage& stage = script.stage;
  const TriggerLink& link = stage.triggers[index];
  const When& when = stage.settings.triggers[index].when;
  if (when.scroll) return std::min(*when.scroll, scroll_length(stage.settings.field));
  if (!when.wiped && when.which() == nullptr) return 0;

  Selector selector = when.wiped ? Selector{.group = link.group} : link.of;
  selector.phase.clear();
  for (const Role* role : script.roles_for(selector)) {
    const bool is_made =
        role->is_dropped || role->is_option || role->fired_by_player || role->fired_by_others;
    if (is_made && !selector.needs_placement()) return 0;
  }

  std::optional<double> distance;
  for (const Placement* placed : script.placements_for(selector)) {
    const double so_far = distance.value_or(placed->awaits);
    distance = when.wiped ? std::max(so_far, placed->awaits) : std::min(so_far, placed->awaits);
  }
  return distance.value_or(0);
}

/// What the checks of holds need to know of a trigger that can fire.
struct Pacing {
  std::size_t index = 0;
  double earliest = 0;
  const ActionLink* hold = nullptr;  ///< Its last `scroll`, if that is always 0.
  bool resumes = false;
  bool wins = false;
};

/// Where the view is as a trigger holds it, at most. Nothing if that depends on the play.
std::optional<double> hold_distance(const Script& script, const Pacing& pacing, double fastest) {
  const Trigger& trigger = script.stage.settings.triggers[pacing.index];
  const double late = fastest * (trigger.after + 1);
  if (trigger.when.tick) return fastest * *trigger.when.tick + late;

  const bool is_by_distance = trigger.when.scroll || (trigger.when.entered && pacing.earliest > 0);
  return is_by_distance ? std::optional(pacing.earliest + late) : std::nullopt;
}

void check_hold(const Script& script, const std::vector<Pacing>& all, const Pacing& hold,
                double distance, Warnings& warnings) {
  const Stage& stage = script.stage;
  std::string stranded;
  for (const Pacing& other : all) {
    const Trigger& trigger = stage.settings.triggers[other.index];
    const bool is_past =
        trigger.when.scroll && trigger.after == 0 && other.earliest < hold.earliest;
    if (!other.resumes && !other.wins) continue;
    if (other.earliest <= distance && (!is_past || other.wins)) return;
    if (other.earliest > distance && stranded.empty())
      stranded = trigger_title(stage, other.index) + " waits for what lies beyond it";
  }

  if (!script.effort.spend(script.cast.placed.size() / 4)) return;
  bool can_be_cleared = stage.win_clear != 0;
  for (const Placement* placed : script.cast.placed) {
    if (placed->awaits <= distance) continue;
    can_be_cleared = can_be_cleared && !stage.must_be_cleared(script.cast.kind_of(*placed));
    if (stranded.empty()) stranded = script.cast.title_of(placed->object) + " never enters";
  }
  for (std::size_t i = 0; i < stage.triggers.size(); ++i) {
    const std::optional<double>& awaits = stage.settings.triggers[i].when.scroll;
    if (!stage.triggers[i].spawns_required || !awaits || earliest_distance(script, i) <= distance)
      continue;
    can_be_cleared = false;
    if (stranded.empty()) stranded = trigger_title(stage, i) + " waits for what lies beyond it";
  }
  if (can_be_cleared || stranded.empty()) return;

  const Value go_on =
      Value::record({{"scroll", stage.settings.field.scroll.value_or(Scroll()).speed}});
  const Value timer =
      Value::record({{"when", stage.level.root["triggers"].item(hold.index)["when"]},
                     {"after", stage.settings.triggers[hold.index].after + offered_hold_ticks},
                     {"do", Value::list({go_on})}});
  warnings.add(
      "endless-hold", hold.hold->place / "scroll",
      fmt::format("{} holds the scroll and nothing lets it go on: {}",
                  trigger_title(stage, hold.index), stranded),
      Fix{"Go on after 10 seconds", {{Place() / "triggers" / stage.triggers.size(), timer}}});
}

void check_holds(const Script& script, Warnings& warnings) {
  const Stage& stage = script.stage;
  if (!stage.scroll_varies || stage.settings.win.survive) return;

  double fastest = stage.settings.field.scroll.value_or(Scroll()).speed;
  std::vector<Pacing> all;
  for (std::size_t i = 0; i < stage.triggers.size(); ++i) {
    Pacing pacing{i};
    for (const ActionLink& action : stage.triggers[i].actions) {
      pacing.wins |= action.verb == Verb::win;
      if (action.verb != Verb::scroll) continue;

      const double speed = bounds_of(action.amount, script.counters).most;
      fastest = std::max(fastest, std::min(speed, fastest_scroll));
      pacing.resumes = speed > 0;
      pacing.hold = pacing.resumes ? nullptr : &action;
    }
    if (script.obstacles[i] || !(pacing.wins || pacing.resumes || pacing.hold != nullptr)) continue;
    if (script.effort.ran_out()) return;
    pacing.earliest = earliest_distance(script, i);
    all.push_back(pacing);
  }

  for (const Pacing& pacing : all) {
    if (pacing.hold == nullptr || !warnings.wants("endless-hold")) continue;
    if (const std::optional<double> distance = hold_distance(script, pacing, fastest))
      check_hold(script, all, pacing, *distance, warnings);
  }
}

}  // namespace

void check_logic(const Cast& cast, Warnings& warnings) {
  if (cast.stage.triggers.empty() && cast.stage.settings.counters.empty()) return;

  const Script script(cast);
  check_counters(script, warnings);
  check_kept_counters(script, warnings);
  check_triggers(script, warnings);
  check_holds(script, warnings);
  warnings.admit(script.effort, "never-fires");
}

}  // namespace kasuri::design
