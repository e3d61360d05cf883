#include "runtime/sim/roster.hpp"

#include <fmt/core.h>

#include <numeric>
#include <utility>

#include "shared/level/limits.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

namespace {

/// Closes gaps by moving whole runs. `gaps` is sorted.
template <class T>
void erase_at(std::vector<T>& items, const std::vector<std::uint32_t>& gaps) {
  T* data = items.data();
  T* out = data + gaps.front();
  for (std::size_t i = 0; i < gaps.size(); ++i) {
    const std::size_t end = i + 1 < gaps.size() ? gaps[i + 1] : items.size();
    out = std::copy(data + gaps[i] + 1, data + end, out);
  }
  items.resize(items.size() - gaps.size());
}

void forget(const Tick& tick, const Pool& pool, const Facts& facts) {
  World& world = tick.world;
  if (facts.order >= tick.stage.placements.size()) --world.live_spawned;
  if (facts.actor != no_index && pool.actors[facts.actor].rig != no_index) {
    world.free_rigs.push_back(pool.actors[facts.actor].rig);
  }
  if (facts.grazed) tick.scratch.keys.push_back(facts.key);
}

void drop_from_pool(const Tick& tick, Pool& pool, std::vector<std::uint32_t>& dead) {
  std::sort(dead.begin(), dead.end());
  std::vector<std::uint32_t>& dead_actors = tick.scratch.order;
  dead_actors.clear();
  for (const std::uint32_t index : dead) {
    forget(tick, pool, pool.facts[index]);
    if (pool.facts[index].actor != no_index) dead_actors.push_back(pool.facts[index].actor);
  }

  erase_at(pool.x, dead);
  erase_at(pool.y, dead);
  erase_at(pool.dx, dead);
  erase_at(pool.dy, dead);
  erase_at(pool.facts, dead);
  if (!dead_actors.empty()) erase_at(pool.actors, dead_actors);

  std::uint32_t gone = 0;
  for (std::uint32_t i = 0; i < pool.actors.size(); ++i) {
    Actor& actor = pool.actors[i];
    while (gone < dead.size() && dead[gone] < actor.index) {
      ++gone;
    }
    actor.index -= gone;
    pool.facts[actor.index].actor = i;
  }
  dead.clear();
}

void push_object(Pool& pool, Facts facts, Vec2 at, Vec2 motion, const Actor* actor) {
  facts.actor = no_index;
  if (actor != nullptr) {
    facts.actor = static_cast<std::uint32_t>(pool.actors.size());
    pool.actors.push_back(*actor);
    pool.actors.back().index = pool.size();
  }
  pool.x.push_back(static_cast<float>(at.x));
  pool.y.push_back(static_cast<float>(at.y));
  pool.dx.push_back(static_cast<float>(motion.x));
  pool.dy.push_back(static_cast<float>(motion.y));
  pool.facts.push_back(facts);
}

void restore_order(Scratch& scratch, Pool& pool) {
  std::vector<std::uint32_t>& order = scratch.order;
  order.resize(pool.size());
  std::iota(order.begin(), order.end(), 0U);
  std::sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) {
    return pool.facts[a].order < pool.facts[b].order;
  });

  Pool& old = scratch.spare_pool = pool;
  for (std::vector<float>* array : {&pool.x, &pool.y, &pool.dx, &pool.dy}) {
    array->clear();
  }
  pool.facts.clear();
  pool.actors.clear();
  for (const std::uint32_t i : order) {
    const Facts& facts = old.facts[i];
    push_object(pool, facts, {old.x[i], old.y[i]}, {old.dx[i], old.dy[i]},
                facts.actor == no_index ? nullptr : &old.actors[facts.actor]);
  }
}

void admit(const Tick& tick, const Birth& birth) {
  const Kind& kind = tick.stage.kinds[birth.kind];
  const Facts facts{.key = birth.key,
                    .order = tick.world.next_order++,
                    .kind = birth.kind,
                    .health = static_cast<float>(kind.parts.health),
                    .born = tick.world.tick};

  const bool on_field = kind.parts.anchor == Anchor::field && tick.stage.settings.field.scroll;
  if (birth.actor == no_index && !kind.acts && !on_field) {
    append(tick, facts, birth.at, birth.velocity, nullptr);
    return;
  }

  Actor actor = birth.actor == no_index ? new_actor(tick, kind, birth.at, birth.velocity)
                                        : tick.scratch.born_actors[birth.actor];
  actor.on_field |= on_field;
  spawn_options(tick, append(tick, facts, birth.at, birth.velocity, &actor));
}

}  // namespace

void remove(const Tick& tick, Slot slot) {
  Facts& facts = tick.facts(slot);
  if (!facts.alive) return;

  facts.alive = false;
  tick.scratch.pools[slot.pool].dead.push_back(slot.index);
  if ((tick.stage.win_clear & category_bit(slot.pool)) != 0 && tick.kind(slot).parts.required) {
    tick.scratch.nearer_clear = true;
  }
  tick.scratch.lost |= category_bit(slot.pool);
}

bool spawn(const Tick& tick, Birth birth, const Actor* actor, const Place& source) {
  Scratch& scratch = tick.scratch;
  const bool out_of_numbers = tick.world.next_order >= no_index - limits::live_spawned;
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

    const std::uint32_t rig =
        birth.actor == no_index ? no_index : tick.scratch.born_actors[birth.actor].rig;
    if (rig != no_index) tick.world.free_rigs.push_back(rig);
    return true;
  });
}

Place place_in_type(const Kind& kind, std::string_view key) {
  return Place() / "types" / kind.type / key;
}

std::uint32_t take_rig(World& world) {
  if (world.free_rigs.empty()) {
    world.rigs.emplace_back();
    return static_cast<std::uint32_t>(world.rigs.size() - 1);
  }

  const std::uint32_t index = world.free_rigs.back();
  world.free_rigs.pop_back();
  Rig& rig = world.rigs[index];
  rig.guns.clear();
  rig.pattern_gun = no_index;
  rig.run.stop();
  return index;
}

Actor new_actor(const Tick& tick, const Kind& kind, Vec2 at, Vec2 velocity) {
  Actor actor;
  actor.velocity = velocity;
  actor.origin = at;
  actor.since = actor.path_since = actor.homing_since = actor.lifetime_since = tick.world.tick;
  actor.rest_since = actor.hurt = tick.world.tick;
  actor.obeys = kind.parts.control.has_value();
  actor.resting = actor.serving = kind.parts.serve.has_value();
  if (actor.obeys) actor.heading = 0;
  return actor;
}

bool is_on_field(const Stage& stage, const Kind& kind) {
  if (!stage.settings.field.scroll) return false;
  if (kind.parts.anchor != Anchor::automatic) return kind.parts.anchor == Anchor::field;
  return !kind.parts.control && !kind.is_ball;
}

Slot append(const Tick& tick, Facts facts, Vec2 at, Vec2 motion, const Actor* actor) {
  const std::uint32_t category = tick.stage.kinds[facts.kind].category;
  Pool& pool = tick.world.pools[category];
  if (!pool.facts.empty() && pool.facts.back().order > facts.order) {
    tick.scratch.pools[category].unsorted = true;
  }

  push_object(pool, facts, at, motion, actor);
  return {category, pool.size() - 1};
}

Slot enter(const Tick& tick, std::uint32_t index, bool comes_back) {
  const Placement& placement = tick.stage.placements[index];
  const Kind& kind = tick.stage.kinds[placement.kind];
  const Facts facts{.key = placement.key,
                    .order = index,
                    .kind = placement.kind,
                    .health = static_cast<float>(placement.health),
                    .born = tick.world.tick};

  const bool on_field = is_on_field(tick.stage, kind);
  const Vec2 corner = on_field && !comes_back
                          ? tick.world.camera
                          : view_at(tick.stage.settings.field, placement.enters).min;
  const Vec2 at = placement.at - corner;
  if (!kind.acts && !on_field && !comes_back) {
    return append(tick, facts, at, placement.velocity, nullptr);
  }

  Actor actor = new_actor(tick, kind, at, placement.velocity);
  actor.on_field = on_field;
  if (comes_back) actor.grace_until = tick.world.tick + kind.parts.respawn.grace;

  const Vec2 motion = placement.velocity - (on_field ? tick.scrolled : Vec2{});
  const Slot slot = append(tick, facts, at, actor.resting ? Vec2{} : motion, &actor);
  spawn_options(tick, slot);
  return slot;
}

void spawn_options(const Tick& tick, Slot owner, std::size_t first) {
  const Kind& kind = tick.kind(owner);
  for (std::size_t i = first; i < kind.options.size(); ++i) {
    const Vec2 at =
        tick.at(owner) + scaled(kind.parts.options[i].offset, offset_factors(kind.parts));
    Actor actor = new_actor(tick, tick.stage.kinds[kind.options[i]], at, {});
    actor.option = static_cast<std::uint32_t>(i);
    actor.obeys = tick.actor(owner)->obeys;
    actor.resting = actor.serving = false;
    set_holder(tick, actor, owner);

    const Facts& facts = tick.facts(owner);
    const Key key = mix(key_for(facts.key, Purpose::option, i), static_cast<Key>(facts.born));
    if (!spawn(tick, {key, kind.options[i], no_index, at, {}}, &actor,
               place_in_type(kind, "options") / i))
      return;
  }
}

void drop_the_dead(const Tick& tick) {
  std::vector<Key>& grazed = tick.scratch.keys;
  grazed.clear();
  for (std::size_t i = 0; i < tick.world.pools.size(); ++i) {
    std::vector<std::uint32_t>& dead = tick.scratch.pools[i].dead;
    if (!dead.empty()) drop_from_pool(tick, tick.world.pools[i], dead);
  }
  if (grazed.empty()) return;

  std::sort(grazed.begin(), grazed.end());
  std::erase_if(tick.world.grazed, [&](const Meeting& meeting) {
    return std::binary_search(grazed.begin(), grazed.end(), meeting.other);
  });
}

void admit_births(const Tick& tick) {
  Scratch& scratch = tick.scratch;

  // Admitting one may queue its options, so the queue is walked by index. Those admitted are
  // counted in the queue until it is cleared.
  for (std::size_t i = 0; i < scratch.births.size(); ++i) {
    admit(tick, Birth(scratch.births[i]));
  }
  tick.world.live_spawned += scratch.births.size();
  scratch.births.clear();
  scratch.born_actors.clear();

  for (std::size_t i = 0; i < tick.world.pools.size(); ++i) {
    if (std::exchange(scratch.pools[i].unsorted, false))
      restore_order(scratch, tick.world.pools[i]);
  }
}

std::optional<Slot> holder_of(const Tick& tick, const Actor& actor) {
  if (actor.holder == 0) return std::nullopt;

  const std::vector<Facts>& all = tick.world.pools[actor.holder_pool].facts;
  const auto found =
      std::lower_bound(all.begin(), all.end(), actor.holder_order,
                       [](const Facts& facts, std::uint32_t order) { return facts.order < order; });
  if (found == all.end() || found->key != actor.holder || !found->alive) return std::nullopt;
  return Slot{actor.holder_pool, static_cast<std::uint32_t>(found - all.begin())};
}

void set_holder(const Tick& tick, Actor& actor, Slot holder) {
  actor.holder = tick.facts(holder).key;
  actor.holder_pool = holder.pool;
  actor.holder_order = tick.facts(holder).order;
}

}  // namespace kasuri
