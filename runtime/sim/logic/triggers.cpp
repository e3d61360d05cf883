#include "runtime/sim/logic/triggers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/sim/logic/perform.hpp"
#include "runtime/sim/state/entries.hpp"
#include "runtime/sim/state/work.hpp"

namespace kasuri {

namespace {

/// One side of an event: an object, and the category of the hitbox that it touched with.
struct Side {
  Key key = 0;
  std::uint32_t kind = no_index;
  Vec2 at;
  std::size_t hitbox = 0;
};

Occurrence occurrence_of(const Tick& tick, const Side& side) {
  return {side.key, side.kind, side.at - tick.world.camera, tick.world.camera};
}

/// The place of an earlier event has scrolled with the field, unless its object stays with the
/// view.
Occurrence as_of_now(const Tick& tick, Occurrence occurrence) {
  if (occurrence.at && occurrence.kind != no_index &&
      is_on_field(tick.stage, tick.stage.kinds[occurrence.kind])) {
    *occurrence.at += occurrence.camera - tick.world.camera;
  }
  occurrence.camera = tick.world.camera;
  return occurrence;
}

Side who_of(const Event& event, const Detail& detail) {
  return {event.who, detail.who_kind, detail.who_at, detail.who_hitbox};
}

Side other_of(const Event& event, const Detail& detail) {
  return {event.other, detail.other_kind, detail.other_at, detail.other_hitbox};
}

std::optional<Side> side_of_contact(const Stage& stage, std::size_t index, const Event& event,
                                    const Detail& detail) {
  const TriggerLink& link = stage.triggers[index];
  const std::optional<WhichContact>& contact = stage.settings.triggers[index].when.contact;
  if (contact && !contact->hitbox.empty()) {
    const auto [own, theirs] = hitbox_names(stage, event, &detail);
    if (own != contact->hitbox && theirs != contact->hitbox) return std::nullopt;
  }

  const auto is_in = [&](const Side& side, CategoryMask categories) {
    return (category_bit(stage.kinds[side.kind].category_of_hitbox[side.hitbox]) & categories) != 0;
  };
  const Side who = who_of(event, detail);
  const Side other = other_of(event, detail);
  if (is_in(who, link.who) && is_in(other, link.hits)) return who;
  if (is_in(other, link.who) && is_in(who, link.hits)) return other;
  return std::nullopt;
}

std::optional<EventKind> event_of(WhenKind cause) {
  switch (cause) {
    case WhenKind::destroyed:
      return EventKind::destroyed;
    case WhenKind::collected:
      return EventKind::collect;
    case WhenKind::entered:
      return EventKind::enter;
    case WhenKind::wiped:
      return EventKind::wiped;
    case WhenKind::phase:
      return EventKind::phase;
    case WhenKind::timeout:
      return EventKind::timeout;
    case WhenKind::life_lost:
      return EventKind::life_lost;
    default:
      return std::nullopt;
  }
}

/// The object that an event is of, if a trigger waits for that.
std::optional<Side> subject_for(const Stage& stage, std::size_t index, const Event& event,
                                const Detail& detail) {
  const TriggerLink& link = stage.triggers[index];
  if (link.cause == WhenKind::contact) {
    return event.is_contact() ? side_of_contact(stage, index, event, detail) : std::nullopt;
  }
  if (event_of(link.cause) != event.kind) return std::nullopt;

  const Side side =
      event.kind == EventKind::collect ? other_of(event, detail) : who_of(event, detail);
  const bool is_placed = link.of.needs_placement() || link.cause == WhenKind::wiped;
  const Placement* placed = is_placed ? stage.find_placement(side.key) : nullptr;
  const bool fits = link.cause == WhenKind::wiped ? placed != nullptr && placed->group == link.group
                                                  : link.of.fits(stage.kinds[side.kind], placed);
  return fits ? std::optional(side) : std::nullopt;
}

/// Counts the members of groups that went in these events, and tells of each group that is wiped.
void count_groups(const Tick& tick, std::size_t first) {
  const Events& events = tick.scratch.events;
  std::vector<GroupState>& groups = tick.state.logic.groups;
  for (std::size_t i = first; !groups.empty() && i < events.list.size(); ++i) {
    const Event& event = events.list[i];
    if (event.kind != EventKind::destroyed && event.kind != EventKind::collect) continue;

    const Detail& detail = *events.detail(event);
    const Side side =
        event.kind == EventKind::collect ? other_of(event, detail) : who_of(event, detail);
    const Placement* placed = tick.stage.find_placement(side.key);
    if (placed == nullptr || placed->group == no_index) continue;

    ++groups[placed->group].gone;
    groups[placed->group].last = occurrence_of(tick, side);
  }

  for (std::size_t i = 0; i < groups.size(); ++i) {
    GroupState& group = groups[i];
    if (group.wiped || group.gone < tick.stage.groups[i].size || group.last.who == 0) continue;
    group.wiped = true;
    tick.tell(EventKind::wiped, as_of_now(tick, group.last));
  }
}

/// How often a counter has crossed what a trigger waits for, since it last looked.
int crossings(const Threshold& crossing, double now, double& seen) {
  if (crossing.every) {
    constexpr double most_at_once = 1000;
    const auto multiples = [&](double value) { return std::floor(value / *crossing.every + 1e-9); };
    const double passed = multiples(now) - multiples(seen);
    seen = std::max(seen, now);
    return static_cast<int>(std::clamp(passed, 0.0, most_at_once));
  }

  const double before = std::exchange(seen, now);
  const bool rose = crossing.reaches && before < *crossing.reaches && now >= *crossing.reaches;
  const bool fell = crossing.falls_to && before > *crossing.falls_to && now <= *crossing.falls_to;
  return rose || fell ? 1 : 0;
}

/// Whether all that the player controls has been lost, and has yet to come back.
bool is_player_away(const Tick& tick) {
  const std::vector<Comeback>& waiting = tick.state.comebacks;
  return tick.scratch.players.empty() &&
         std::any_of(waiting.begin(), waiting.end(), [&](const Comeback& one) {
           const Placement& placed = tick.stage.placements[one.placement];
           return tick.stage.kinds[placed.kind].parts.control.has_value();
         });
}

/// How many occasions that are no events a trigger has in this round.
int occasions_of(const Tick& tick, std::size_t index, int round) {
  const When& when = tick.stage.settings.triggers[index].when;
  double& seen = tick.state.logic.triggers[index].seen;
  if (when.counter) {
    const double now = tick.world.readings().counter(tick.stage.triggers[index].counter);
    return crossings(*when.counter, now, seen);
  }
  if (round > 0) return 0;

  const int clock = tick.world.clock();
  if (when.tick) return clock == *when.tick ? 1 : 0;
  if (when.every) return clock > 0 && clock % *when.every == 0 ? 1 : 0;
  if (when.scroll) {
    const double before = std::exchange(seen, tick.world.travelled);
    const bool was_there = before >= 0 && has_travelled(tick.stage, before, *when.scroll);
    return !was_there && has_travelled(tick.stage, seen, *when.scroll) ? 1 : 0;
  }
  const bool is_pressed = when.button && tick.input.holds(*when.button) &&
                          !tick.state.logic.input_before.holds(*when.button);
  return is_pressed && !is_player_away(tick) ? 1 : 0;
}

/// The event of a button is of the player's object.
Occurrence occurrence_without_event(const Tick& tick, const TriggerLink& link) {
  if (link.cause != WhenKind::button || tick.scratch.players.empty()) return {};

  const Slot player = tick.scratch.players.front();
  return {tick.instance(player).key, tick.instance(player).kind, tick.at(player),
          tick.world.camera};
}

/// Gives the verdict on one occasion, and acts on it. Says whether actions ran.
bool consider(const Tick& tick, std::uint32_t index, std::uint32_t cause,
              const Occurrence& occurrence) {
  const Trigger& trigger = tick.stage.settings.triggers[index];
  const TriggerLink& link = tick.stage.triggers[index];
  const Formula& condition = link.condition;
  TriggerState& state = tick.state.logic.triggers[index];
  Events& events = tick.scratch.events;

  TriggerVerdict verdict{index, TriggerVerdict::Kind::fired, cause,
                         static_cast<std::uint32_t>(events.readings.size())};
  const FormulaInputs readings = tick.world.readings();
  for (const Formula::Term& term : condition.terms) {
    if (term.op != Formula::Op::counter) continue;
    events.readings.push_back(readings.counter(static_cast<std::size_t>(term.value)));
  }
  if (trigger.times && state.fired >= *trigger.times) {
    verdict.kind = TriggerVerdict::Kind::spent;
  } else if (!tick.is_met(condition, state.next_key())) {
    verdict.kind = TriggerVerdict::Kind::denied;
    tick.scratch.nearer_clear |= link.spawns_required && (trigger.when.tick || trigger.when.scroll);
  }
  events.verdicts.push_back(verdict);
  if (verdict.kind != TriggerVerdict::Kind::fired) return false;

  if (state.fired < for_ever) ++state.fired;
  if (trigger.after == 0) {
    perform(tick, index, occurrence);
  } else if (tick.state.logic.delayed.size() < limits::live_spawned) {
    tick.state.logic.delayed.push_back({index, tick.world.tick + trigger.after, occurrence});
  } else {
    tick.run_away(Place() / "triggers" / std::size_t{index},
                  fmt::format("({}) has more actions waiting than the limit of {}",
                              trigger_title(tick.stage, index), limits::live_spawned));
  }
  return trigger.after == 0;
}

/// Counts the work of one occasion. False if play has stopped.
bool afford_occasion(const Tick& tick, std::size_t index, std::uint64_t work) {
  tick.scratch.work += work;
  if (is_overworked(tick) && tick.world.fault.empty())
    blame_place(tick, Place() / "triggers" / index);
  return tick.world.fault.empty();
}

bool play_delayed(const Tick& tick, std::uint32_t index) {
  // What outlasts a return to the checkpoint on this tick comes after it, with the player back.
  if (tick.stage.triggers[index].outlasts_checkpoint &&
      tick.state.goes_back_on.value_or(for_ever) <= tick.world.tick) {
    return false;
  }

  std::vector<Delayed>& all = tick.state.logic.delayed;
  const auto is_due = [&](const Delayed& one) {
    return one.trigger == index && one.due <= tick.world.tick;
  };
  if (!afford_occasion(tick, index, steps::look * all.size())) return false;

  for (const Delayed& delayed : all) {
    if (is_due(delayed) && tick.world.fault.empty())
      perform(tick, index, as_of_now(tick, delayed.occurrence));
  }
  const std::size_t count = all.size();
  std::erase_if(all, is_due);
  return all.size() < count;
}

bool play_trigger(const Tick& tick, std::uint32_t index, int round) {
  const TriggerLink& link = tick.stage.triggers[index];
  const std::uint64_t each = steps::record + steps::filing * link.condition.terms.size();
  bool acted = link.is_late && play_delayed(tick, index);

  if (link.cause != WhenKind::contact && !event_of(link.cause)) {
    for (int left = occasions_of(tick, index, round);
         left > 0 && afford_occasion(tick, index, each); --left) {
      acted |= consider(tick, index, no_index, occurrence_without_event(tick, link));
    }
    return acted;
  }

  const Events& events = tick.scratch.events;
  if (!afford_occasion(tick, index, steps::filing * tick.scratch.causes.size())) return acted;
  for (const std::uint32_t cause : tick.scratch.causes) {
    const Event& event = events.list[cause];
    const std::optional<Side> side = subject_for(tick.stage, index, event, *events.detail(event));
    if (!side) continue;
    if (!afford_occasion(tick, index, each)) break;
    acted |= consider(tick, index, cause, occurrence_of(tick, *side));
  }
  return acted;
}

}  // namespace

std::vector<TriggerState> fresh_triggers(const Stage& stage, const World& world, Key salt) {
  std::vector<TriggerState> all;
  all.reserve(stage.triggers.size());
  for (const TriggerLink& trigger : stage.triggers) {
    const double seen = trigger.cause == WhenKind::counter
                            ? world.readings().counter(trigger.counter)
                            : world.travelled;
    all.push_back({.seen = seen, .key = key_for(salt, Purpose::action, all.size())});
  }
  return all;
}

bool is_spawn_to_come(const Tick& tick) {
  const Stage& stage = tick.stage;
  for (std::size_t i = 0; i < stage.triggers.size(); ++i) {
    const When& when = stage.settings.triggers[i].when;
    if (!stage.triggers[i].spawns_required) continue;
    if (when.tick && *when.tick > tick.world.clock()) return true;
    if (when.scroll && !has_travelled(stage, tick.world.travelled, *when.scroll)) return true;
  }

  const std::vector<Delayed>& delayed = tick.state.logic.delayed;
  return std::any_of(delayed.begin(), delayed.end(), [&](const Delayed& one) {
    return stage.triggers[one.trigger].spawns_required;
  });
}

bool play_triggers(const Tick& tick, int round) {
  Scratch& scratch = tick.scratch;
  if (tick.stage.triggers.empty() || !tick.world.fault.empty()) return false;

  count_groups(tick, scratch.events_seen);
  scratch.causes.clear();
  for (; scratch.events_seen < scratch.events.list.size(); ++scratch.events_seen) {
    const Event& event = scratch.events.list[scratch.events_seen];
    if (event.detail == no_index || event.kind == EventKind::fire) continue;
    scratch.causes.push_back(static_cast<std::uint32_t>(scratch.events_seen));
  }

  find_players(tick);
  bool acted = false;
  for (std::uint32_t i = 0; i < tick.stage.triggers.size() && tick.world.fault.empty(); ++i) {
    if (!play_trigger(tick, i, round)) continue;

    acted = true;
    if (round + 1 < limits::trigger_rounds) continue;
    tick.run_away(Place() / "triggers" / std::size_t{i},
                  fmt::format("({}) sets itself off past the limit of {} rounds in a tick",
                              trigger_title(tick.stage, i), limits::trigger_rounds));
  }
  return acted;
}

}  // namespace kasuri
