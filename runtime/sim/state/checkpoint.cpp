#include "runtime/sim/state/checkpoint.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "runtime/sim/state/attachment.hpp"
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
  for (std::int32_t* tick :
       {&actor.path.since, &actor.attachment.rest_since, &actor.showing.since, &since.phase,
        &since.homing, &since.lifetime, &since.hurt, &actor.shielded_until}) {
    *tick += by;
  }

  Boosts& boosts = actor.boosts;
  for (std::int32_t* tick :
       {&since.armed, &since.rearmed, &actor.bouncing.shoved, &actor.grace_until,
        &actor.inside_until, &boosts.weapon.until, &boosts.width.until, &boosts.speed.until,
        &boosts.sticky.until, &boosts.pierce.until}) {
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

/// Triggers that wait for what is kept go on from the present.
void keep_counting(const Stage& stage, const Logic& present, Logic& logic) {
  for (std::size_t i = 0; i < stage.triggers.size(); ++i) {
    if (stage.triggers[i].outlasts_checkpoint) logic.triggers[i] = present.triggers[i];
  }

  const auto goes_on = [&](const Delayed& one) {
    return stage.triggers[one.trigger].outlasts_checkpoint;
  };
  std::erase_if(logic.delayed, goes_on);
  std::copy_if(present.delayed.begin(), present.delayed.end(), std::back_inserter(logic.delayed),
               goes_on);
  logic.input_before = present.input_before;
}

/// Takes away the objects of some categories with all that they carry, even what would outlive
/// them.
void take_away(const Tick& tick, CategoryMask categories) {
  for (std::uint32_t pool = 0; pool < tick.state.pools.size(); ++pool) {
    if ((categories & category_bit(pool)) == 0) continue;

    for (std::uint32_t i = 0; i < tick.state.pools[pool].size(); ++i) {
      remove(tick, {pool, i});

      // Coming back takes it off its group's count again.
      const Placement* placed = placement_of(tick.stage, tick.instance({pool, i}));
      if (placed != nullptr && placed->group != no_index)
        ++tick.state.logic.groups[placed->group].gone;
    }
  }

  for (bool again = true; std::exchange(again, false);) {
    for_each_actor(tick, [&](Slot slot, const Actor& actor, const Kind& /*kind*/) {
      if (!actor.is_carried() || holder_of(tick, actor)) return;
      remove(tick, slot);
      again = true;
    });
  }
  drop_the_dead(tick);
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
  state.spares_lives = present.spares_lives;
  world.taken_back = world.tick - kept.clock();
  world.camera = world.camera_before = kept.camera;
  world.travelled = kept.travelled;
  world.live_spawned = kept.live_spawned;
  world.music = kept.music;
  for (std::size_t i = 0; i < world.counters.size(); ++i) {
    if (tick.stage.settings.counters[i].second.checkpoint == AtCheckpoint::restore)
      world.counters[i] = kept.counters[i];
  }

  CategoryMask lost = 0;
  for (const Comeback& comeback : present.comebacks) {
    const Placement& placement = tick.stage.placements[comeback.placement];
    lost |= category_bit(tick.stage.kinds[placement.kind].category);
    std::erase_if(state.comebacks,
                  [&](const Comeback& one) { return one.placement == comeback.placement; });
    if (has_entered(tick.stage, world, placement)) state.comebacks.push_back(comeback);
  }
  take_away(tick, lost);

  tick.scratch.lost = 0;
  tick.scratch.births.clear();
  tick.scratch.born_actors.clear();
  tick.tell(EventKind::rollback, Occurrence());
}

}  // namespace kasuri
