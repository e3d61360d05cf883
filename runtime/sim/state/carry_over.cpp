#include <unordered_map>

#include "runtime/sim/motion/followers.hpp"
#include "runtime/sim/motion/showing.hpp"
#include "runtime/sim/state/attachment.hpp"
#include "runtime/sim/state/roster.hpp"
#include "runtime/sim/step.hpp"

namespace kasuri {

namespace {

/// What the indices of one stage become in another; `no_index` for what it no longer has.
class Renumbering {
 public:
  Renumbering(const Stage& from, const Stage& to) : from_(from), to_(to) {}

  std::uint32_t placement(std::uint32_t old) const {
    const Placement* found = to_.find_placement(from_.placements[old].key);
    return found == nullptr ? no_index : static_cast<std::uint32_t>(found - to_.placements.data());
  }

  /// For an object made in play. A copy of a placed one has that one's kind.
  std::uint32_t spawned_kind(std::uint32_t old) {
    const auto [known, is_new] = kinds_.emplace(old, no_index);
    if (!is_new) return known->second;

    std::uint32_t first = to_.find_type(from_.kinds[old].type).value_or(no_index);
    for (std::uint32_t i = 0; old >= type_count() && i < from_.placements.size(); ++i) {
      if (from_.placements[i].kind != old || placement(i) == no_index) continue;
      first = to_.placements[placement(i)].kind;
      break;
    }
    return known->second = first == no_index ? no_index : in_same_phase(first, old);
  }

  std::uint32_t in_same_phase(std::uint32_t kind, std::uint32_t old) const {
    while (to_.kinds[kind].phase < from_.kinds[old].phase &&
           to_.kinds[kind].next_phase != no_index) {
      kind = to_.kinds[kind].next_phase;
    }
    return kind;
  }

  std::uint32_t gun(std::uint32_t old) {
    if (old == no_index) return no_index;

    const auto [known, is_new] = guns_.emplace(old, no_index);
    for (std::uint32_t i = 0; is_new && known->second == no_index && i < to_.guns.size(); ++i) {
      if (to_.guns[i].place == from_.guns[old].place) known->second = i;
    }
    return known->second;
  }

  GunRange given_guns(GunRange old) {
    const std::uint32_t first = old.count == 0 ? no_index : gun(old.first);
    for (const Kind& kind : to_.kinds) {
      for (const GiftLink& gift : kind.gifts) {
        if (gift.guns.first == first && gift.guns.count > 0) return gift.guns;
      }
    }
    return {};
  }

 private:
  std::size_t type_count() const { return from_.level.root["types"].members().size(); }

  const Stage& from_;
  const Stage& to_;
  std::unordered_map<std::uint32_t, std::uint32_t> kinds_;
  std::unordered_map<std::uint32_t, std::uint32_t> guns_;
};

/// An object on its way from one stage to the other.
struct Carried {
  Instance instance;
  Vec2 at;
  Vec2 motion;
  std::optional<Actor> actor;
};

/// Applies the edits of an object's own place and velocity. One that has turned since it entered
/// keeps its direction, and takes the new speed.
void follow_placement(Carried& object, const Placement& old, const Placement& now) {
  object.at += now.at - old.at;
  if (object.actor) object.actor->path.origin += now.at - old.at;
  if (now.velocity == old.velocity) return;

  const Vec2 own = object.actor ? object.actor->velocity : object.motion;
  const bool turned = length(own - old.velocity) > 1e-3 && old.velocity != Vec2{};
  object.motion = turned ? own * (length(now.velocity) / length(old.velocity)) : now.velocity;
  if (object.actor) object.actor->velocity = object.motion;
}

void refit_actor(const Tick& tick, Renumbering& numbers, const Kind& old, Carried& object) {
  const Kind& kind = tick.stage.kinds[object.instance.kind];
  if (!object.actor && kind.acts) {
    object.actor = new_actor(tick, kind, object.at, object.motion);
    object.actor->attachment.rest = Rest::none;
    object.actor->showing.since = object.instance.born;
  }
  if (!object.actor) return;

  Actor& actor = *object.actor;
  if (!actor.is_option()) actor.guns.obeys = kind.parts.control.has_value();
  refit_showing(actor, old, kind);
  actor.guns.shot_by = numbers.gun(actor.guns.shot_by);
  if (actor.boosts.weapon.until != 0) actor.guns.given = numbers.given_guns(actor.guns.given);

  if (old.parts.serve && kind.parts.serve && old.parts.serve->speed > 0) {
    actor.velocity =
        within_speed_limit(actor.velocity * (kind.parts.serve->speed / old.parts.serve->speed));
  }
  if (kind.parts.path && !old.parts.path) actor.path = {object.at, tick.world.tick};
  if (!kind.parts.path && old.parts.path) actor.velocity = kind.parts.velocity;

  if (actor.guns.state == no_index) return;
  std::uint32_t& gun = tick.state.firing[actor.guns.state].pattern_gun;
  gun = numbers.gun(gun);
  if (gun != no_index && !tick.stage.guns[gun].pattern) gun = no_index;
}

/// Gives false when the new stage has nothing for it to be.
bool refit(const Stage& from, const Tick& tick, Renumbering& numbers, Carried& object) {
  const Stage& to = tick.stage;
  const Instance old = object.instance;
  Instance& instance = object.instance;

  if (old.order < from.placements.size()) {
    instance.order = numbers.placement(old.order);

    // One that now enters later will come in again then.
    if (instance.order == no_index || to.placements[instance.order].enters > tick.world.tick)
      return false;
    instance.kind = numbers.in_same_phase(to.placements[instance.order].kind, old.kind);
    follow_placement(object, from.placements[old.order], to.placements[instance.order]);
  } else {
    instance.order += static_cast<std::uint32_t>(to.placements.size() - from.placements.size());
    instance.kind = numbers.spawned_kind(old.kind);
    if (instance.kind == no_index) return false;
    ++tick.world.live_spawned;
  }

  instance.health *= static_cast<float>(full_health(to, instance) / full_health(from, old));
  refit_actor(tick, numbers, from.kinds[old.kind], object);
  return true;
}

void carry_objects(const Stage& from, const World& old, const Tick& tick, Renumbering& numbers) {
  for (const Pool& pool : old.state->pools) {
    for (std::uint32_t i = 0; i < pool.size(); ++i) {
      Carried object{pool.instances[i], {pool.x[i], pool.y[i]}, {pool.dx[i], pool.dy[i]}, {}};
      if (object.instance.actor != no_index) object.actor = pool.actors[object.instance.actor];
      if (!refit(from, tick, numbers, object)) continue;

      const Slot slot = append(tick, object.instance, object.at, object.motion,
                               object.actor ? &*object.actor : nullptr);
      spawn_options(tick, slot, from.kinds[pool.instances[i].kind].options.size());
    }
  }
}

/// Brings in what the new stage has by now, and the old one had not yet, or not at all.
void enter_newcomers(const Stage& from, const Tick& tick) {
  const Stage& to = tick.stage;
  const World& world = tick.world;
  State& state = tick.state;
  for (state.entered = 0; state.entered < to.entries.size(); ++state.entered) {
    const Placement& placement = to.placements[to.entries[state.entered]];
    if (placement.enters > world.tick) break;

    const Placement* old = from.find_placement(placement.key);
    if (old == nullptr || old->enters > world.tick) enter(tick, to.entries[state.entered], false);
  }
}

/// A pair stays spent under the row that has the same two sides, if that still has one contact.
void renumber_spent_pairs(const Stage& from, const Stage& to, std::vector<PairState>& spent) {
  std::erase_if(spent, [&](PairState& pair) {
    if (pair.row == no_index) return false;

    const Row& old = from.rules[pair.row].row;
    const auto is_same = [&](const Rule& rule) {
      return rule.row.once && rule.row.who == old.who && rule.row.hits == old.hits &&
             rule.row.effect == old.effect;
    };
    if (pair.row < to.rules.size() && is_same(to.rules[pair.row])) return false;

    const auto found = std::find_if(to.rules.begin(), to.rules.end(), is_same);
    pair.row = static_cast<std::uint32_t>(found - to.rules.begin());
    return found == to.rules.end();
  });
  std::sort(spent.begin(), spent.end(), [](const PairState& a, const PairState& b) {
    return std::tie(a.who, a.other, a.row) < std::tie(b.who, b.other, b.row);
  });
}

}  // namespace

World carry_over(const Stage& from, const Stage& to, const World& running) {
  World world = running;
  State& state = *world.state;
  state.pools.assign(to.categories.size(), {});
  state.next_order += static_cast<std::uint32_t>(to.placements.size() - from.placements.size());
  world.live_spawned = 0;
  world.camera = view_at(to.settings.field, world.tick).min;

  Scratch scratch;
  scratch.pools.resize(state.pools.size());
  const Tick tick{to, world, scratch, {}, {}};
  Renumbering numbers(from, to);
  carry_objects(from, running, tick, numbers);
  enter_newcomers(from, tick);
  admit_births(tick);

  for_each_actor(tick, [&](Slot /*slot*/, Actor& actor, const Kind& /*kind*/) {
    const auto holder =
        actor.attachment.holder == 0 ? std::nullopt : find_slot(state, actor.attachment.holder);
    actor.attachment.holder = 0;
    if (holder) set_holder(tick, actor, *holder);
  });
  seat_balls(tick);

  std::erase_if(state.blasts, [&](Blast& blast) {
    blast.kind = numbers.spawned_kind(blast.kind);
    return blast.kind == no_index || !to.kinds[blast.kind].parts.explode;
  });
  std::erase_if(state.comebacks, [&](Comeback& comeback) {
    comeback.placement = numbers.placement(comeback.placement);
    return comeback.placement == no_index || to.placements[comeback.placement].enters > world.tick;
  });
  renumber_spent_pairs(from, to, state.spent);
  return world;
}

}  // namespace kasuri
