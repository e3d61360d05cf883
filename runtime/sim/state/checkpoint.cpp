#include "runtime/sim/state/checkpoint.hpp"

#include <utility>

#include "runtime/sim/motion/children.hpp"
#include "runtime/sim/state/entries.hpp"
#include "runtime/sim/state/roster.hpp"

namespace kasuri {

namespace {

/// For a tick of which 0 means none.
void postpone_if_set(std::int32_t& tick, std::int32_t by) {
  if (tick != 0 && tick != for_ever) tick += by;
}

void postpone(Actor& actor, std::int32_t by) {
  Clocks& since = actor.since;
  for (std::int32_t* tick : {&actor.path.since, &actor.attachment.rest_since, &actor.showing.since,
                             &since.phase, &since.homing, &since.lifetime, &since.hurt}) {
    *tick += by;
  }

  Boosts& boosts = actor.boosts;
  for (std::int32_t* tick :
       {&since.armed, &since.rearmed, &actor.bouncing.shoved, &actor.grace_until,
        &actor.inside_until, &actor.shielded_until, &boosts.weapon.until, &boosts.width.until,
        &boosts.speed.until, &boosts.sticky.until, &boosts.pierce.until}) {
    postpone_if_set(*tick, by);
  }
}

/// Makes a state what it would be had all of it happened so many ticks later.
void postpone(State& state, std::int32_t by) {
  for (Pool& pool : state.pools) {
    for (Instance& instance : pool.instances) {
      instance.born += by;
    }
    for (Actor& actor : pool.actors) {
      postpone(actor, by);
    }
  }
  for (FiringState& firing : state.firing) {
    for (GunState& gun : firing.guns) {
      postpone_if_set(gun.began, by);
    }
  }
  for (PairState& pair : state.passing) {
    pair.seen += by;
  }
  for (Blast& blast : state.blasts) {
    blast.due += by;
  }
  for (Comeback& comeback : state.comebacks) {
    comeback.due += by;
  }
  for (Delayed& delayed : state.logic.delayed) {
    delayed.due += by;
  }
}

/// Triggers that wait for counters go on from the present, as the counters do.
void keep_counting(const Stage& stage, const Logic& present, Logic& logic) {
  const auto is_of_counter = [&](std::size_t trigger) {
    return stage.triggers[trigger].cause == WhenKind::counter ||
           stage.triggers[trigger].cause == WhenKind::life_lost;
  };
  for (std::size_t i = 0; i < stage.triggers.size(); ++i) {
    if (is_of_counter(i)) logic.triggers[i] = present.triggers[i];
  }

  std::erase_if(logic.delayed, [&](const Delayed& one) { return is_of_counter(one.trigger); });
  for (const Delayed& delayed : present.delayed) {
    if (is_of_counter(delayed.trigger)) logic.delayed.push_back(delayed);
  }
  logic.spawned = present.spawned;
  logic.input_before = present.input_before;
}

}  // namespace

void keep_checkpoint(const Tick& tick) {
  tick.state.checkpoint = nullptr;
  tick.state.checkpoint = std::make_shared<const World>(tick.world);
}

void go_back_to_checkpoint(const Tick& tick) {
  World& world = tick.world;
  State& state = tick.state;
  const State present = std::exchange(state, *state.checkpoint->state);
  const World& kept = *present.checkpoint;

  postpone(state, world.tick - kept.tick);
  keep_counting(tick.stage, present.logic, state.logic);
  state.checkpoint = present.checkpoint;
  state.goes_back_on.reset();
  world.taken_back = world.tick - kept.clock();
  world.camera = world.camera_before = kept.camera;
  world.travelled = kept.travelled;
  world.live_spawned = kept.live_spawned;
  world.music = kept.music;

  CategoryMask lost = 0;
  for (const Comeback& comeback : present.comebacks) {
    const Placement& placement = tick.stage.placements[comeback.placement];
    lost |= category_bit(tick.stage.kinds[placement.kind].category);
    std::erase_if(state.comebacks,
                  [&](const Comeback& one) { return one.placement == comeback.placement; });
    if (has_entered(tick.stage, world, placement)) state.comebacks.push_back(comeback);
  }
  for (std::uint32_t pool = 0; pool < state.pools.size(); ++pool) {
    for (std::uint32_t i = 0; (lost & category_bit(pool)) != 0 && i < state.pools[pool].size();
         ++i) {
      remove(tick, {pool, i});
    }
  }
  end_orphans(tick, true);
  drop_the_dead(tick);

  tick.scratch.lost = 0;
  tick.scratch.births.clear();
  tick.scratch.born_actors.clear();
  tick.tell(EventKind::rollback, Occurrence());
}

}  // namespace kasuri
