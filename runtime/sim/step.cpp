#include "runtime/sim/step.hpp"

#include "runtime/sim/actions/actions.hpp"
#include "runtime/sim/actions/aftermath.hpp"
#include "runtime/sim/contact/collide.hpp"
#include "runtime/sim/contact/effects.hpp"
#include "runtime/sim/logic/triggers.hpp"
#include "runtime/sim/motion/children.hpp"
#include "runtime/sim/motion/edges.hpp"
#include "runtime/sim/motion/followers.hpp"
#include "runtime/sim/motion/showing.hpp"
#include "runtime/sim/motion/steer.hpp"
#include "runtime/sim/probe.hpp"
#include "runtime/sim/skipping.hpp"
#include "runtime/sim/state/checkpoint.hpp"
#include "runtime/sim/state/entries.hpp"
#include "runtime/sim/state/lives.hpp"
#include "runtime/sim/state/roster.hpp"
#include "runtime/sim/state/work.hpp"
#include "shared/level/limits.hpp"

namespace kasuri {

namespace {

void prepare(const Tick& tick) {
  Scratch& scratch = tick.scratch;
  scratch.pools.resize(tick.state.pools.size());
  scratch.lost = scratch.cleared = 0;
  scratch.nearer_clear = scratch.wants_checkpoint = false;
  scratch.carrier_went = scratch.displaced = false;
  scratch.events_seen = 0;
  if (tick.stage.has_formulas) {
    scratch.weapons.resize(tick.stage.guns.size());
    scratch.worked_out.assign(tick.stage.guns.size(), 0);
  }
  scratch.pattern_steps = limits::pattern_steps_per_tick;

  std::uint32_t objects = 0;
  for (std::uint32_t index = 0; index < tick.state.pools.size(); ++index) {
    const Pool& pool = tick.state.pools[index];
    PoolWork& work = scratch.pools[index];
    work.outside_count = 0;
    work.wrapped.clear();
    work.fastest = {};
    work.swing = 0;
    work.stretch = 1;
    work.stretched = work.boxes_ready = false;
    work.first = objects;
    objects += pool.size();
  }
  find_players(tick);
}

void bring_in(const Tick& tick) {
  enter_the_due(tick);
  bring_back(tick);
  admit_births(tick);
  seat_balls(tick);
  settle_displaced(tick);
}

/// A level that never had a required object of its `clear` categories is not won by that.
bool is_cleared(const Tick& tick) {
  const Stage& stage = tick.stage;
  if (!tick.scratch.nearer_clear || !tick.state.has_cleared_any) return false;
  if (is_any_to_come(tick)) return false;

  for (std::uint32_t pool = 0; pool < tick.state.pools.size(); ++pool) {
    if ((stage.win_clear & category_bit(pool)) == 0) continue;
    for (const Instance& instance : tick.state.pools[pool].instances) {
      if (stage.kinds[instance.kind].parts.required) return false;
    }
  }
  return !is_spawn_to_come(tick);
}

/// Lets go of what has ended, with a life if that was the last of its like, and brings in what is
/// new.
void turn_over(const Tick& tick) {
  count_lives(tick);
  drop_the_dead(tick);
  bring_in(tick);
}

/// Plays out what actions have done outside the contacts.
void follow_up(const Tick& tick) {
  play_remains(tick);
  end_orphans(tick, true);
  turn_over(tick);
}

void play_rounds(const Tick& tick, int first) {
  for (int round = first; play_triggers(tick, round); ++round) {
    follow_up(tick);
  }
}

void play_logic(const Tick& tick) {
  State& state = tick.state;
  play_rounds(tick, 0);

  // The triggers have then seen all that happened to the objects which this takes away.
  if (state.goes_back_on && *state.goes_back_on <= tick.world.tick) {
    tick.scratch.wants_checkpoint = tick.scratch.nearer_clear = false;
    state.goes_back_on.reset();
    if (state.checkpoint && !tick.world.over()) go_back_to_checkpoint(tick);
    bring_in(tick);
    play_rounds(tick, 1);
  }
  state.logic.input_before = tick.input;

  // A checkpoint that is passed while a lost life waits for its return is not earned.
  if (tick.scratch.wants_checkpoint && !state.goes_back_on) keep_checkpoint(tick);
}

void decide_outcome(const Tick& tick) {
  World& world = tick.world;
  if (world.over()) return;

  const std::optional<int>& survive = tick.stage.settings.win.survive;
  if (world.ending != Outcome::playing) {
    if (world.tick >= world.ends_on) world.outcome = world.ending;
  } else if (is_cleared(tick) || (survive && world.clock() >= *survive)) {
    world.outcome = Outcome::won;
  }
}

/// All that a tick does before its contacts.
Tick moved_for_tick(const Stage& stage, World& world, Scratch& scratch, Input input) {
  ++world.tick;
  world.focused = input.focus;
  Tick tick{stage, world, scratch, input, {}};
  world.camera_before = world.camera;
  if (stage.settings.field.scroll) {
    world.travelled = travelled_by_now(stage, world);
    tick.scrolled = view_after(stage.settings.field, world.travelled).min - world.camera;
    world.camera += tick.scrolled;
  }

  prepare(tick);
  steer(tick);
  turn_and_animate(tick);
  follow_parents(tick);
  move_all(tick);
  stop_beams(tick);
  return tick;
}

/// Acts on objects between two ticks, and plays out what follows.
template <class Act>
void intervene(const Stage& stage, World& world, std::span<const Key> keys, const Act& act) {
  Scratch scratch;
  const Tick tick{stage, world, scratch, {}, {}};
  prepare(tick);
  for (const Key key : keys) {
    const std::optional<Slot> slot = find_slot(tick.state, key);
    if (slot && tick.instance(*slot).alive) act(tick, *slot);
  }

  follow_up(tick);

  // The first round is that of the clock, and has been played.
  play_rounds(tick, 1);
  if (scratch.wants_checkpoint && !tick.state.goes_back_on) keep_checkpoint(tick);
}

}  // namespace

void defeat(const Stage& stage, World& world, std::span<const Key> keys) {
  intervene(stage, world, keys, [](const Tick& tick, Slot slot) {
    tick.instance(slot).health = 0;
    destroy(tick, slot, 0, 1);
  });
}

void skip_phase(const Stage& stage, World& world, Key key) {
  intervene(stage, world, {&key, 1}, [](const Tick& tick, Slot slot) {
    const Kind& kind = tick.kind(slot);
    if (kind.next_phase == no_index) return;

    float& health = tick.instance(slot).health;
    health =
        std::min(health, static_cast<float>(kind.parts.phases[kind.phase].health.value_or(health)));
    begin_phase(tick, slot, kind.next_phase);
  });
}

void begin_tick(const Stage& stage, World& world, Input input) {
  Scratch scratch;
  drop_the_dead(moved_for_tick(stage, world, scratch, input));
}

World start(const Stage& stage, const Start& how) {
  World world;
  world.seed = how.seed;
  world.score = how.score;
  world.lives = how.lives.value_or(stage.settings.lives);
  world.camera = world.camera_before = view_at(stage.settings.field, 0).min;
  for (const auto& [name, counter] : stage.settings.counters) {
    double value = counter.start;
    for (const auto& [given_name, given] : how.counters) {
      if (given_name == name) value = given;
    }
    world.counters.push_back(counter.limited(value));
  }

  // Triggers have yet to see the scroll's start.
  Logic& logic = world.state->logic;
  logic.groups.resize(stage.groups.size());
  logic.triggers = fresh_triggers(stage, world, 0);
  for (std::size_t i = 0; i < stage.triggers.size(); ++i) {
    if (stage.triggers[i].cause == WhenKind::scroll) logic.triggers[i].seen = -1;
  }
  world.state->pools.resize(stage.categories.size());
  world.state->next_order = static_cast<std::uint32_t>(stage.placements.size());

  Scratch scratch;
  const Tick tick{stage, world, scratch, {}, {}};
  prepare(tick);
  bring_in(tick);
  play_logic(tick);
  return world;
}

Stepper::Stepper(Vectors vectors) : scratch_(std::make_unique<Scratch>()) {
  if (vectors == Vectors::fastest) scratch_->kernels = &fastest_kernels();
}

Stepper::~Stepper() = default;
Stepper::Stepper(Stepper&&) noexcept = default;
Stepper& Stepper::operator=(Stepper&&) noexcept = default;

const Events& Stepper::step(const Stage& stage, World& world, Input input) {
  assert(world.state->pools.size() == stage.categories.size() &&
         "use carry_over() for another stage");
  scratch_->events.list.clear();
  scratch_->events.details.clear();
  scratch_->events.verdicts.clear();
  scratch_->events.readings.clear();
  scratch_->pairs_tested = 0;
  scratch_->work = steps::tick + steps::object * world.object_count();
  if (world.over()) return scratch_->events;

  const Tick tick = moved_for_tick(stage, world, *scratch_, input);
  collide_within_tick(tick);
  settle_families(tick);
  collide_at_end(tick);
  remove_leavers(tick);
  end_orphans(tick, false);
  give_gifts(tick);
  play_aftermath(tick);
  settle_followers(tick);

  turn_over(tick);
  play_logic(tick);
  decide_outcome(tick);
  return scratch_->events;
}

std::size_t Stepper::pairs_tested() const {
  return scratch_->pairs_tested;
}

std::uint64_t Stepper::work() const {
  return std::min(scratch_->work, limits::steps_per_tick);
}

}  // namespace kasuri
