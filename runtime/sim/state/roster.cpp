#include "runtime/sim/state/roster.hpp"

#include <fmt/core.h>

#include <numeric>
#include <utility>

#include "runtime/sim/motion/children.hpp"
#include "shared/level/limits.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

namespace {

/// Closes gaps by moving whole runs. `gaps` is sorted.
template <class T, class Allocator>
void erase_at(std::vector<T, Allocator>& items, const std::vector<std::uint32_t>& gaps) {
  T* data = items.data();
  T* out = data + gaps.front();
  for (std::size_t i = 0; i < gaps.size(); ++i) {
    const std::size_t end = i + 1 < gaps.size() ? gaps[i + 1] : items.size();
    out = std::copy(data + gaps[i] + 1, data + end, out);
  }
  items.resize(items.size() - gaps.size());
}

void forget(const Tick& tick, const Pool& pool, const Instance& instance) {
  if (instance.order >= tick.stage.placements.size()) --tick.world.live_spawned;
  if (instance.actor != no_index && pool.actors[instance.actor].guns.state != no_index) {
    tick.state.free_firing.push_back(pool.actors[instance.actor].guns.state);
  }
  if (instance.has_spent_pair) tick.scratch.spent_keys.push_back(instance.key);
}

void drop_from_pool(const Tick& tick, Pool& pool, std::vector<std::uint32_t>& dead) {
  std::sort(dead.begin(), dead.end());
  std::vector<std::uint32_t>& dead_actors = tick.scratch.order;
  dead_actors.clear();
  for (const std::uint32_t index : dead) {
    forget(tick, pool, pool.instances[index]);
    if (pool.instances[index].actor != no_index) dead_actors.push_back(pool.instances[index].actor);
  }

  erase_at(pool.x, dead);
  erase_at(pool.y, dead);
  erase_at(pool.dx, dead);
  erase_at(pool.dy, dead);
  erase_at(pool.instances, dead);
  if (!dead_actors.empty()) erase_at(pool.actors, dead_actors);

  std::uint32_t gone = 0;
  for (std::uint32_t i = 0; i < pool.actors.size(); ++i) {
    Actor& actor = pool.actors[i];
    while (gone < dead.size() && dead[gone] < actor.index) {
      ++gone;
    }
    actor.index -= gone;
    pool.instances[actor.index].actor = i;
  }
  dead.clear();
}

void push_object(Pool& pool, Instance instance, Vec2 at, Vec2 motion, const Actor* actor) {
  instance.actor = no_index;
  if (actor != nullptr) {
    instance.actor = static_cast<std::uint32_t>(pool.actors.size());
    pool.actors.push_back(*actor);
    pool.actors.back().index = pool.size();
  }
  pool.x.push_back(static_cast<float>(at.x));
  pool.y.push_back(static_cast<float>(at.y));
  pool.dx.push_back(static_cast<float>(motion.x));
  pool.dy.push_back(static_cast<float>(motion.y));
  pool.instances.push_back(instance);
}

void restore_order(Scratch& scratch, Pool& pool) {
  std::vector<std::uint32_t>& order = scratch.order;
  order.resize(pool.size());
  std::iota(order.begin(), order.end(), 0U);
  std::sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) {
    return pool.instances[a].order < pool.instances[b].order;
  });

  Pool& old = scratch.spare_pool = pool;
  for (AlignedFloats* array : {&pool.x, &pool.y, &pool.dx, &pool.dy}) {
    array->clear();
  }
  pool.instances.clear();
  pool.actors.clear();
  for (const std::uint32_t i : order) {
    const Instance& instance = old.instances[i];
    push_object(pool, instance, {old.x[i], old.y[i]}, {old.dx[i], old.dy[i]},
                instance.actor == no_index ? nullptr : &old.actors[instance.actor]);
  }
}

Slot welcome(const Tick& tick, Slot slot) {
  if (tick.kind(slot).tells_entry) tick.tell(EventKind::enter, slot);
  if (tick.actor(slot) != nullptr) spawn_children(tick, slot);
  return slot;
}

void admit(const Tick& tick, const Birth& birth) {
  const Kind& kind = tick.stage.kinds[birth.kind];
  const Instance instance{.key = birth.key,
                          .order = tick.state.next_order++,
                          .kind = birth.kind,
                          .health = static_cast<float>(kind.parts.health),
                          .born = tick.world.tick};

  const bool on_field = kind.parts.anchor == Anchor::field && tick.stage.settings.field.scroll;
  if (birth.actor == no_index && !kind.acts && !on_field) {
    welcome(tick, append(tick, instance, birth.at, birth.velocity, nullptr));
    return;
  }

  Actor actor = birth.actor == no_index ? new_actor(tick, kind, birth.at, birth.velocity)
                                        : tick.scratch.born_actors[birth.actor];
  actor.on_field |= on_field;
  welcome(tick, append(tick, instance, birth.at, birth.velocity, &actor));
}

}  // namespace

void remove(const Tick& tick, Slot slot) {
  Instance& instance = tick.instance(slot);
  if (!instance.alive) return;

  instance.alive = false;
  tick.scratch.pools[slot.pool].dead.push_back(slot.index);
  if (tick.stage.win_clear != 0 && tick.stage.must_be_cleared(tick.kind(slot))) {
    tick.scratch.nearer_clear = tick.state.has_cleared_any = true;
  }
  tick.scratch.lost |= category_bit(slot.pool);
  if (tick.stage.carries && instance.actor != no_index) leave_family(tick, *tick.actor(slot));
}

bool spawn(const Tick& tick, Birth birth, const Actor* actor, const Place& source) {
  Scratch& scratch = tick.scratch;
  const bool out_of_numbers = tick.state.next_order >= no_index - limits::live_spawned;
  if (tick.world.live_spawned + scratch.births.size() >= limits::live_spawned || out_of_numbers) {
    tick.run_away(source,
                  fmt::format("makes {} past the limit of {} live objects made in play",
                              in_quotes(tick.stage.kinds[birth.kind].type), limits::live_spawned));
    return false;
  }

  if (actor != nullptr) {
    birth.actor = static_cast<std::uint32_t>(scratch.born_actors.size());
    scratch.born_actors.push_back(*actor);
  }
  scratch.births.push_back(birth);
  return true;
}

void cancel_births(const Tick& tick, CategoryMask categories) {
  std::erase_if(tick.scratch.births, [&](const Birth& birth) {
    if ((categories & category_bit(tick.stage.kinds[birth.kind].category)) == 0) return false;

    const std::uint32_t firing =
        birth.actor == no_index ? no_index : tick.scratch.born_actors[birth.actor].guns.state;
    if (firing != no_index) tick.state.free_firing.push_back(firing);
    return true;
  });
}

Place place_in_type(const Kind& kind, std::string_view key) {
  return Place() / "types" / kind.type / key;
}

std::uint32_t take_firing_state(State& state) {
  if (state.free_firing.empty()) {
    state.firing.emplace_back();
    return static_cast<std::uint32_t>(state.firing.size() - 1);
  }

  const std::uint32_t index = state.free_firing.back();
  state.free_firing.pop_back();
  FiringState& firing = state.firing[index];
  firing.guns.clear();
  firing.pattern_gun = no_index;
  firing.run.stop();
  return index;
}

Actor new_actor(const Tick& tick, const Kind& kind, Vec2 at, Vec2 velocity) {
  Actor actor;
  actor.velocity = velocity;
  const std::int32_t now = tick.world.tick;
  actor.path = {at, now};
  actor.attachment = {
      .rest = kind.parts.serve ? Rest::served : Rest::none, .rest_since = now, .seat = at};
  actor.since = {.phase = now, .homing = now, .lifetime = now, .hurt = now};
  actor.showing.since = now;
  actor.showing.head_for(velocity);
  actor.guns.obeys = kind.parts.control.has_value();
  if (actor.guns.obeys) actor.heading = 0;
  return actor;
}

Slot append(const Tick& tick, Instance instance, Vec2 at, Vec2 motion, const Actor* actor) {
  const std::uint32_t category = tick.stage.kinds[instance.kind].category;
  Pool& pool = tick.state.pools[category];
  if (!pool.instances.empty() && pool.instances.back().order > instance.order) {
    tick.scratch.pools[category].unsorted = true;
  }

  push_object(pool, instance, at, motion, actor);
  return {category, pool.size() - 1};
}

Slot enter(const Tick& tick, std::uint32_t index, bool comes_back) {
  const Placement& placement = tick.stage.placements[index];
  const Kind& kind = tick.stage.kinds[placement.kind];
  const Instance instance{.key = placement.key,
                          .order = index,
                          .kind = placement.kind,
                          .health = static_cast<float>(placement.health),
                          .born = tick.world.tick};

  // Where triggers change the scroll, only what the view has reached is sure to be near it. All
  // else enters where in the view it would have without them.
  const bool on_field = is_on_field(tick.stage, kind);
  const Placement& leader = tick.stage.placements[index - placement.member];
  const bool is_reached =
      !tick.stage.scroll_varies || (placement.awaits > 0 && placement.enters == leader.enters);
  const Vec2 corner = on_field && !comes_back && is_reached
                          ? tick.world.camera
                          : view_at(tick.stage.settings.field, placement.enters).min;
  const Vec2 at = placement.at - corner;
  if (!kind.acts && !on_field && !comes_back) {
    return welcome(tick, append(tick, instance, at, placement.velocity, nullptr));
  }

  Actor actor = new_actor(tick, kind, at, placement.velocity);
  actor.on_field = on_field;
  if (comes_back) {
    // With no grace at all, it could not be kept safe until it is clear of what it comes back in.
    const int least = tick.stage.faults.grace_ends_inside_harm ? 0 : 1;
    actor.grace_until = actor.life = tick.world.tick + std::max(kind.parts.respawn.grace, least);
    actor.inside_until = tick.world.tick;
  }

  const Vec2 motion = placement.velocity - (on_field ? tick.scrolled : Vec2{});
  return welcome(tick, append(tick, instance, at, actor.is_resting() ? Vec2{} : motion, &actor));
}

void drop_the_dead(const Tick& tick) {
  std::vector<Key>& gone = tick.scratch.spent_keys;
  gone.clear();
  for (std::size_t i = 0; i < tick.state.pools.size(); ++i) {
    std::vector<std::uint32_t>& dead = tick.scratch.pools[i].dead;
    if (!dead.empty()) drop_from_pool(tick, tick.state.pools[i], dead);
  }
  if (gone.empty()) return;

  // A ship that comes back cannot graze the same bullet again, so its grazes outlive it.
  std::sort(gone.begin(), gone.end());
  const auto is_gone = [&](Key key) { return std::binary_search(gone.begin(), gone.end(), key); };
  std::erase_if(tick.state.spent, [&](const PairState& pair) {
    return is_gone(pair.other) || (pair.row != no_index && is_gone(pair.who));
  });
}

void admit_births(const Tick& tick) {
  Scratch& scratch = tick.scratch;

  // Admitting one may queue its children, so the queue is walked by index. Those admitted are
  // counted in the queue until it is cleared.
  for (std::size_t i = 0; i < scratch.births.size(); ++i) {
    admit(tick, Birth(scratch.births[i]));
  }
  tick.world.live_spawned += scratch.births.size();
  scratch.births.clear();
  scratch.born_actors.clear();

  for (std::size_t i = 0; i < tick.state.pools.size(); ++i) {
    if (std::exchange(scratch.pools[i].unsorted, false))
      restore_order(scratch, tick.state.pools[i]);
  }
}

}  // namespace kasuri
