#include "runtime/sim/step.hpp"

#include "runtime/sim/actions/aftermath.hpp"
#include "runtime/sim/contact/collide.hpp"
#include "runtime/sim/contact/effects.hpp"
#include "runtime/sim/motion/edges.hpp"
#include "runtime/sim/motion/followers.hpp"
#include "runtime/sim/motion/showing.hpp"
#include "runtime/sim/motion/steer.hpp"
#include "runtime/sim/probe.hpp"
#include "runtime/sim/state/roster.hpp"
#include "runtime/sim/state/work.hpp"
#include "shared/level/limits.hpp"

namespace kasuri {

namespace {

void prepare(const Tick& tick) {
  Scratch& scratch = tick.scratch;
  scratch.pools.resize(tick.state.pools.size());
  scratch.players.clear();
  scratch.lost = scratch.cleared = 0;
  scratch.nearer_clear = false;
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

    if (!tick.stage.categories[index].controlled) continue;
    for (const Actor& actor : pool.actors) {
      const Slot slot{index, actor.index};
      if (tick.kind(slot).parts.control) scratch.players.push_back(slot);
    }
  }
}

/// Of the categories that the player must keep, those that lost their last object on this tick.
CategoryMask emptied_categories(const Tick& tick) {
  const Scratch& scratch = tick.scratch;
  CategoryMask emptied = scratch.lost & tick.stage.lose_lost;
  if (emptied == 0) return 0;

  for (std::uint32_t pool = 0; pool < tick.state.pools.size(); ++pool) {
    if (scratch.pools[pool].dead.size() < tick.state.pools[pool].size())
      emptied &= ~category_bit(pool);
  }
  for (const Birth& birth : scratch.births) {
    emptied &= ~category_bit(tick.stage.kinds[birth.kind].category);
  }
  return emptied;
}

/// One life goes, however many categories were emptied at once.
void lose_life(const Tick& tick, CategoryMask emptied) {
  World& world = tick.world;
  State& state = tick.state;
  std::uint32_t pool = 0;
  while ((emptied & category_bit(pool)) == 0) {
    ++pool;
  }
  tick.tell(EventKind::life_lost, {pool, tick.scratch.pools[pool].dead.back()});

  if (--world.lives <= 0) {
    world.outcome = Outcome::lost;
    return;
  }

  std::vector<std::uint32_t>& waiting = tick.scratch.order;
  waiting.clear();
  for (const Comeback& comeback : state.comebacks) {
    waiting.push_back(comeback.placement);
  }
  std::sort(waiting.begin(), waiting.end());

  for (std::size_t i = 0; i < state.entered; ++i) {
    const std::uint32_t placement = tick.stage.entries[i];
    const Kind& kind = tick.stage.kinds[tick.stage.placements[placement].kind];
    const bool waits = std::binary_search(waiting.begin(), waiting.end(), placement);
    if ((emptied & category_bit(kind.category)) == 0 || waits) continue;
    state.comebacks.push_back({placement, world.tick + kind.parts.respawn.delay});
  }
}

void bring_in(const Tick& tick) {
  const World& world = tick.world;
  State& state = tick.state;
  const Stage& stage = tick.stage;
  while (state.entered < stage.entries.size() &&
         stage.placements[stage.entries[state.entered]].enters <= world.tick) {
    enter(tick, stage.entries[state.entered++], false);
  }

  std::erase_if(state.comebacks, [&](const Comeback& comeback) {
    if (comeback.due > world.tick) return false;
    tick.tell(EventKind::respawn, enter(tick, comeback.placement, true));
    return true;
  });

  admit_births(tick);
  seat_balls(tick);
}

/// A level that never had a required object of its `clear` categories is not won by that.
bool is_cleared(const Tick& tick) {
  const Stage& stage = tick.stage;
  if (!tick.scratch.nearer_clear) return false;
  if (tick.state.entered < stage.entries_to_clear) return false;

  for (std::uint32_t pool = 0; pool < tick.state.pools.size(); ++pool) {
    if ((stage.win_clear & category_bit(pool)) == 0) continue;
    for (const Instance& instance : tick.state.pools[pool].instances) {
      if (stage.kinds[instance.kind].parts.required) return false;
    }
  }
  return true;
}

/// All that a tick does before its contacts.
Tick moved_for_tick(const Stage& stage, World& world, Scratch& scratch, Input input) {
  ++world.tick;
  world.focused = input.focus;
  Tick tick{stage, world, scratch, input, {}};
  if (stage.settings.field.scroll) {
    tick.scrolled = view_at(stage.settings.field, world.tick).min - world.camera;
    world.camera += tick.scrolled;
  }

  prepare(tick);
  steer(tick);
  turn_and_animate(tick);
  move_all(tick);
  return tick;
}

}  // namespace

void begin_tick(const Stage& stage, World& world, Input input) {
  Scratch scratch;
  drop_the_dead(moved_for_tick(stage, world, scratch, input));
}

World start(const Stage& stage, const Start& how) {
  World world;
  world.seed = how.seed;
  world.score = how.score;
  world.lives = how.lives.value_or(stage.settings.lives);
  world.camera = view_at(stage.settings.field, 0).min;
  world.state->pools.resize(stage.categories.size());
  world.state->next_order = static_cast<std::uint32_t>(stage.placements.size());

  Scratch scratch;
  const Tick tick{stage, world, scratch, {}, {}};
  prepare(tick);
  bring_in(tick);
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
  scratch_->pairs_tested = 0;
  scratch_->work = steps::tick + steps::object * world.object_count();
  if (world.over()) return scratch_->events;

  const Tick tick = moved_for_tick(stage, world, *scratch_, input);
  collide_within_tick(tick);
  collide_at_end(tick);
  remove_leavers(tick);
  give_gifts(tick);
  play_aftermath(tick);
  settle_followers(tick);

  if (const CategoryMask emptied = emptied_categories(tick)) lose_life(tick, emptied);
  drop_the_dead(tick);
  bring_in(tick);

  const std::optional<int>& survive = stage.settings.win.survive;
  if (!world.over() && (is_cleared(tick) || (survive && world.tick >= *survive))) {
    world.outcome = Outcome::won;
  }
  return scratch_->events;
}

std::size_t Stepper::pairs_tested() const {
  return scratch_->pairs_tested;
}

std::uint64_t Stepper::work() const {
  return std::min(scratch_->work, limits::steps_per_tick);
}

}  // namespace kasuri
