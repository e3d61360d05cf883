#include "runtime/sim/state/lives.hpp"

#include <algorithm>

#include "runtime/sim/state/entries.hpp"
#include "runtime/sim/state/roster.hpp"

namespace kasuri {

namespace {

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

/// The last of a pool to go on this tick, but for those that only went with their holders.
Slot last_to_go(const Tick& tick, std::uint32_t pool) {
  const std::vector<std::uint32_t>& dead = tick.scratch.pools[pool].dead;
  const auto last = std::find_if(dead.rbegin(), dead.rend(), [&](std::uint32_t index) {
    const Actor* actor = tick.actor({pool, index});
    return actor == nullptr || !actor->is_carried() || tick.stage.faults.life_is_lost_by_option;
  });
  return {pool, last != dead.rend() ? *last : dead.back()};
}

/// One life goes, however many categories were emptied at once; none, once the ending is decided.
void lose_life(const Tick& tick, CategoryMask emptied) {
  World& world = tick.world;
  State& state = tick.state;
  std::uint32_t pool = 0;
  while ((emptied & category_bit(pool)) == 0) {
    ++pool;
  }

  const bool counts = world.ending == Outcome::playing && !state.spares_lives;
  if (counts) tick.tell(EventKind::life_lost, last_to_go(tick, pool));
  if (counts && --world.lives <= 0) {
    world.outcome = Outcome::lost;
    return;
  }

  std::vector<std::uint32_t>& waiting = tick.scratch.order;
  waiting.clear();
  for (const Comeback& comeback : state.comebacks) {
    waiting.push_back(comeback.placement);
  }
  std::sort(waiting.begin(), waiting.end());

  const auto send_back = [&](std::uint32_t placement) {
    const Placement& placed = tick.stage.placements[placement];
    const Kind& kind = tick.stage.kinds[placed.kind];
    if ((emptied & category_bit(kind.category)) == 0 || !has_entered(tick.stage, world, placed) ||
        std::binary_search(waiting.begin(), waiting.end(), placement)) {
      return;
    }

    const int due = world.tick + kind.parts.respawn.delay;
    state.comebacks.push_back({placement, due});
    if (counts && state.checkpoint)
      state.goes_back_on = std::min(due, state.goes_back_on.value_or(due));
  };
  for (std::size_t i = 0; i < state.entered; ++i) {
    send_back(tick.stage.entries[i]);
  }
  for (std::size_t i = 0; i < state.reached; ++i) {
    const std::vector<Placement>& all = tick.stage.placements;
    const std::uint32_t first = tick.stage.scroll_entries[i];
    for (std::uint32_t j = first; j < all.size() && all[j].object == all[first].object; ++j) {
      send_back(j);
    }
  }
}

}  // namespace

void count_lives(const Tick& tick) {
  const CategoryMask emptied = emptied_categories(tick);
  if (emptied != 0 && tick.world.outcome == Outcome::playing) lose_life(tick, emptied);
  tick.scratch.lost = 0;
}

void bring_back(const Tick& tick) {
  const World& world = tick.world;
  State& state = tick.state;
  std::erase_if(state.comebacks, [&](const Comeback& comeback) {
    if (comeback.due > world.tick || state.goes_back_on) return false;

    // Its group is not wiped while it is back.
    const std::uint32_t group = tick.stage.placements[comeback.placement].group;
    if (group != no_index && state.logic.groups[group].gone > 0) {
      state.logic.groups[group] = {.gone = state.logic.groups[group].gone - 1};
    }
    tick.tell(EventKind::respawn, enter(tick, comeback.placement, true));
    return true;
  });
}

}  // namespace kasuri
