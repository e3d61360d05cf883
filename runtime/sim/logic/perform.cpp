#include "runtime/sim/logic/perform.hpp"

#include <utility>

#include "runtime/sim/actions/actions.hpp"
#include "runtime/sim/actions/aftermath.hpp"
#include "runtime/sim/state/entries.hpp"
#include "runtime/sim/state/roster.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

namespace {

/// One action as it runs.
struct Deed {
  const Tick& tick;
  const Action& action;
  const ActionLink& link;
  const Occurrence& occurrence;
  TriggerState& trigger;

  double amount() const { return tick.value_of(link.amount, trigger.next_key()); }
};

/// The live objects that an action is for.
const std::vector<Slot>& chosen_by(const Deed& deed) {
  const Tick& tick = deed.tick;
  const std::optional<Selector>& of = deed.link.of;
  std::vector<Slot>& chosen = tick.scratch.chosen;
  chosen.clear();

  CategoryMask categories = of ? of->categories : 0;
  if (!of && deed.occurrence.kind != no_index) {
    categories = category_bit(tick.stage.kinds[deed.occurrence.kind].category);
  }

  for (std::uint32_t pool = 0; pool < tick.state.pools.size(); ++pool) {
    const std::vector<Instance>& all = tick.state.pools[pool].instances;
    if ((categories & category_bit(pool)) == 0) continue;
    if (!afford(tick, deed.link.place, steps::filing * all.size())) break;

    for (std::uint32_t i = 0; i < all.size(); ++i) {
      const bool fits =
          of ? of->fits(tick.stage.kinds[all[i].kind], placement_of(tick.stage, all[i]))
             : all[i].key == deed.occurrence.who;
      if (fits && all[i].alive) chosen.push_back({pool, i});
    }
  }
  return chosen;
}

void spawn_by_action(const Deed& deed) {
  const Vec2 at = deed.action.at.value_or(deed.occurrence.at.value_or(deed.tick.stage.view * 0.5));
  spawn_at(deed.tick, deed.trigger.next_key(), deed.link.kind, at + deed.action.offset,
           deed.link.place);
}

void clear_by_action(const Deed& deed) {
  const Tick& tick = deed.tick;
  const CategoryMask categories = deed.link.clears;
  const Key salt = deed.trigger.next_key();

  for (std::uint32_t pool = 0; deed.link.kind != no_index && pool < tick.state.pools.size();
       ++pool) {
    const std::uint32_t count =
        (categories & category_bit(pool)) != 0 ? tick.state.pools[pool].size() : 0;
    if (!afford(tick, deed.link.place, steps::record * count)) return;
    for (std::uint32_t i = 0; i < count && tick.world.fault.empty(); ++i) {
      const Instance& instance = tick.instance({pool, i});
      if (!instance.alive) continue;
      spawn_at(tick, mix(salt, instance.key), deed.link.kind, tick.at({pool, i}), deed.link.place);
    }
  }

  clear(tick, categories, {no_index, no_index}, deed.link.place);

  // What it leaves in their places stays, even if that is of the same category.
  tick.scratch.cleared = 0;
}

void hurt_by_action(const Deed& deed) {
  const double amount = deed.amount();
  for (const Slot slot : chosen_by(deed)) {
    if (amount < 0) heal(deed.tick, slot, -amount);
    if (hurt(deed.tick, slot, amount, true)) destroy_if_spent(deed.tick, slot, 0, 1);
  }
}

void protect_by_action(const Deed& deed) {
  for (const Slot slot : chosen_by(deed)) {
    if (Actor* actor = deed.tick.actor(slot)) {
      actor->grace_until = std::max(actor->grace_until, deed.tick.world.tick + deed.action.lasts());
    }
  }
}

/// What a kind would be in an earlier phase, were that to begin after all that triggers have
/// changed.
std::uint32_t back_in_phase(const Stage& stage, const Kind& kind, std::uint32_t phase) {
  const Kind* before = &stage.kinds[kind.origin];
  for (const std::uint32_t step : kind.history) {
    if (step != no_index) {
      before = &stage.kinds[before->changed[step]];
    } else if (before->phase + 1 < phase) {
      before = &stage.kinds[before->next_phase];
    }
  }
  return before->next_phase;
}

/// The next phase of that name, or else the first.
std::uint32_t phase_named(const Stage& stage, const Kind& kind, const std::string& name) {
  for (std::uint32_t next = kind.next_phase; next != no_index;
       next = stage.kinds[next].next_phase) {
    if (stage.kinds[next].phase_name() == name) return next;
  }
  for (std::uint32_t phase = 1; phase < kind.phase; ++phase) {
    if (kind.parts.phases[phase - 1].name == name) return back_in_phase(stage, kind, phase);
  }
  return no_index;
}

void change_by_action(const Deed& deed) {
  const Tick& tick = deed.tick;
  const std::string& phase = deed.action.phase;
  Resets resets{.clips = !deed.action.clip.empty()};
  resets.add(deed.action.keys);

  for (const Slot slot : chosen_by(deed)) {
    if (tick.actor(slot) == nullptr || !tick.instance(slot).alive) continue;
    if (!afford(tick, deed.link.place, steps::record)) return;

    if (!phase.empty() && tick.kind(slot).phase_name() != phase) {
      const std::uint32_t kind = phase_named(tick.stage, tick.kind(slot), phase);
      if (kind != no_index) begin_phase(tick, slot, kind);
    }
    const std::vector<std::uint32_t>& changed = tick.kind(slot).changed;
    if (deed.link.change < changed.size() && changed[deed.link.change] != no_index) {
      change_keys(tick, slot, changed[deed.link.change], resets);
    }
  }
}

/// With each {name} of a counter as its value. Other braces stay as they are.
std::string with_counters(const Tick& tick, std::string_view text) {
  std::string filled;
  for (std::size_t close = text.find('}'); close != text.npos; close = text.find('}')) {
    const std::size_t open = text.rfind('{', close);
    const std::uint32_t counter =
        open == text.npos ? no_index
                          : tick.stage.find_counter(text.substr(open + 1, close - open - 1));
    filled += text.substr(0, counter == no_index ? close + 1 : open);
    if (counter != no_index) append_number(filled, tick.world.readings().counter(counter));
    text.remove_prefix(close + 1);
  }
  return filled.append(text);
}

template <class What>
void show(const Deed& deed, OnShow<What>& shown, What what) {
  const int now = deed.tick.world.tick;
  shown = {std::move(what), now, now + deed.action.lasts()};
}

/// The first ending stands.
void decide(const Tick& tick, Outcome outcome, Finale ending) {
  if (tick.world.ending != Outcome::playing) return;
  tick.world.ending = outcome;
  tick.world.ends_on = tick.world.tick + ending.after;
  tick.state.goes_back_on.reset();
}

void carry_out(const Deed& deed) {
  const Tick& tick = deed.tick;
  const Action& action = deed.action;
  World& world = tick.world;

  switch (deed.link.verb) {
    case Verb::add:
      return add_to_counter(tick, deed.link.counter, deed.amount());
    case Verb::set:
      return set_counter(tick, deed.link.counter, deed.amount());
    case Verb::spawn:
      return spawn_by_action(deed);
    case Verb::clear:
      return clear_by_action(deed);
    case Verb::hurt:
      return hurt_by_action(deed);
    case Verb::protect:
      return protect_by_action(deed);
    case Verb::change:
      return change_by_action(deed);
    case Verb::scroll:
      return set_scroll_speed(tick, deed.amount());
    case Verb::checkpoint:
      tick.scratch.wants_checkpoint = action.checkpoint == true;
      if (tick.scratch.wants_checkpoint) return;
      tick.state.checkpoint = nullptr;
      tick.state.goes_back_on.reset();
      return;
    case Verb::text:
      tick.scratch.work += action.text.value_or("").size();
      return show(deed, world.text, with_counters(tick, action.text.value_or("")));
    case Verb::sound:
      // Whoever plays sounds hears of it by the trigger's event.
      return;
    case Verb::music:
      world.music = action.music.value_or("");
      return;
    case Verb::shake:
      return show(deed, world.shake, action.shake.value_or(0));
    case Verb::flash:
      return show(deed, world.flash, action.flash.value_or(Color()));
    case Verb::win:
      return decide(tick, Outcome::won, action.win.value_or(Finale()));
    case Verb::lose:
      return decide(tick, Outcome::lost, action.lose.value_or(Finale()));
  }
}

/// Plays out what an action has ended, and brings in what it has made, for the next to find. Lives
/// are counted only after the round, so that one ship can take the place of another.
void settle(const Tick& tick, const ActionLink& link) {
  const bool may_end =
      link.verb == Verb::clear || link.verb == Verb::hurt || link.verb == Verb::change;
  if (may_end && afford(tick, link.place, steps::look * tick.state.blasts.size()))
    play_remains(tick);
  if (!tick.scratch.births.empty()) admit_births(tick);
}

}  // namespace

void perform(const Tick& tick, std::uint32_t trigger, const Occurrence& occurrence) {
  tick.tell(EventKind::trigger, occurrence);
  tick.scratch.events.list.back().row = static_cast<std::uint16_t>(trigger);

  const std::vector<ActionLink>& links = tick.stage.triggers[trigger].actions;
  for (std::size_t i = 0; i < links.size() && tick.world.fault.empty(); ++i) {
    if (!afford(tick, links[i].place, steps::record)) return;
    carry_out({tick, tick.stage.settings.triggers[trigger].actions[i], links[i], occurrence,
               tick.state.logic.triggers[trigger]});
    settle(tick, links[i]);
  }
}

}  // namespace kasuri
