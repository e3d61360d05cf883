#pragma once

#include <cassert>
#include <optional>
#include <string>

#include "runtime/sim/input.hpp"
#include "runtime/sim/state/scratch.hpp"
#include "shared/geometry/hash.hpp"

namespace kasuri {

/// What a random draw is for. The numbers are part of the rules.
enum class Purpose : std::uint64_t {
  jitter = 1,
  speed_jitter = 2,
  drop = 3,
  scatter = 4,
  loop_guard = 5,
  pattern = 6,
  bullet = 7,
  option = 8,
  copy = 9,
  formula = 10,
  action = 11
};

constexpr Key key_for(Key parent, Purpose purpose, std::uint64_t counter) {
  return mix(mix(parent, static_cast<std::uint64_t>(purpose)), counter);
}

constexpr std::int32_t for_ever = 0x7fffffff;

/// All that the parts of one tick work on.
struct Tick {
  const Stage& stage;
  World& world;
  Scratch& scratch;
  Input input;
  Vec2 scrolled;  ///< How far the view moves on this tick.
  State& state = *world.state;

  Instance& instance(Slot slot) const { return state.pools[slot.pool].instances[slot.index]; }
  const Kind& kind(Slot slot) const { return stage.kinds[instance(slot).kind]; }

  Actor* actor(Slot slot) const {
    const std::uint32_t index = instance(slot).actor;
    return index == no_index ? nullptr : &state.pools[slot.pool].actors[index];
  }

  Vec2 at(Slot slot) const {
    const Pool& pool = state.pools[slot.pool];
    return {pool.x[slot.index], pool.y[slot.index]};
  }

  Vec2 motion(Slot slot) const {
    const Pool& pool = state.pools[slot.pool];
    return {pool.dx[slot.index], pool.dy[slot.index]};
  }

  void set_at(Slot slot, Vec2 at) const {
    state.pools[slot.pool].x[slot.index] = static_cast<float>(at.x);
    state.pools[slot.pool].y[slot.index] = static_cast<float>(at.y);
  }

  void set_motion(Slot slot, Vec2 motion) const {
    state.pools[slot.pool].dx[slot.index] = static_cast<float>(motion.x);
    state.pools[slot.pool].dy[slot.index] = static_cast<float>(motion.y);
  }

  /// Its own velocity, without what carries it.
  Vec2 velocity(Slot slot) const {
    const Actor* own = actor(slot);
    return own != nullptr ? own->velocity : motion(slot);
  }

  /// Null for an object that goes straight through every tick.
  Segment* segment(Slot slot) const {
    if (!stage.categories[slot.pool].deflects || !kind(slot).deflects) return nullptr;
    return &scratch.pools[slot.pool].segments[instance(slot).actor];
  }

  bool holds(const Boost& boost) const { return boost.until >= world.tick && boost.until > 0; }

  bool is_in_grace(Slot slot) const {
    const Actor* own = actor(slot);
    return own != nullptr && own->grace_until >= world.tick;
  }

  double stretch(Slot slot) const {
    const Actor* own = actor(slot);
    return own != nullptr ? own->boosts.width.factor : 1;
  }

  /// The furthest that the hitboxes of any object of a pool reach on this tick.
  Vec2 reach_of(std::uint32_t pool) const {
    const Category& category = stage.categories[pool];
    return stretched_reach(category.reach, scratch.pools[pool].stretch, category.turned);
  }

  /// The pose that it collides in at a time within the tick, with its centre at a point. A width
  /// that is given on this tick counts from the next.
  Pose pose(Slot slot, Vec2 at, double time = 1) const {
    const Pose still{.at = at, .stretch = scratch.pools[slot.pool].stretched ? stretch(slot) : 1};
    return kind(slot).animated ? animated(slot, still, time) : still;
  }

  Pose animated(Slot slot, Pose pose, double time) const;

  /// In [0, 1).
  double draw(Key key, Purpose purpose, std::uint64_t counter) const {
    return unit_interval(mix(key_for(key, purpose, counter), world.seed));
  }

  /// In [-1, 1).
  double draw_signed(Key key, Purpose purpose, std::uint64_t counter) const {
    return 2 * draw(key, purpose, counter) - 1;
  }

  /// `salt` tells its `$rand` from that of other formulas on this tick.
  FormulaInputs formula_inputs(Key salt) const;

  double value_of(const Formula& formula, Key salt) const;

  /// An empty condition holds.
  bool is_met(const Formula& condition, Key salt) const {
    return condition.terms.empty() || value_of(condition, salt) != 0;
  }

  /// A gun's weapon, with the numbers that its formulas give on this tick.
  const Weapon& weapon(const Gun& gun) const {
    if (gun.formulas.empty()) return gun.weapon;

    const auto index = static_cast<std::size_t>(&gun - stage.guns.data());
    if (scratch.worked_out[index] == 0) work_out(gun, index);
    return scratch.weapons[index];
  }

  void work_out(const Gun& gun, std::size_t index) const;

  /// Adds an event with its detail, which holds until the next is added.
  Detail& tell(EventKind what, Slot who, double time = 1) const;

  /// The same for an object that may be gone, or for none.
  Detail& tell(EventKind what, const Occurrence& occurrence) const;

  /// Stops play, because the content at this place has met a limit.
  void run_away(const Place& place, const std::string& cause) const;
};

/// Calls `visit(slot, actor, kind)` for each live actor, pool by pool.
template <class Visit>
void for_each_actor(const Tick& tick, const Visit& visit) {
  for (std::uint32_t index = 0; index < tick.state.pools.size(); ++index) {
    Pool& pool = tick.state.pools[index];
    for (Actor& actor : pool.actors) {
      const Instance& instance = pool.instances[actor.index];
      if (instance.alive) visit(Slot{index, actor.index}, actor, tick.stage.kinds[instance.kind]);
    }
  }
}

/// Lists the controlled objects in Scratch::players.
void find_players(const Tick& tick);

/// The nearest other live object of a category; with none named, the nearest that is controlled.
/// `key` is the key of `from` that asks.
std::optional<Slot> nearest_target(const Tick& tick, Slot from, std::uint32_t category,
                                   const char* key);

/// The direction from a point of `from` to its nearest target, if it has one.
std::optional<double> aim_of(const Tick& tick, Slot from, Vec2 point, std::uint32_t category,
                             const char* key);

/// The direction that an object travels in, or last did.
double heading_of(const Tick& tick, Slot slot);

/// Sets its own velocity. One that stops keeps its heading.
void set_velocity(Actor& actor, Vec2 velocity);

/// The velocity that the level gives it: that of its phase, its object or its type.
Vec2 given_velocity(const Tick& tick, Slot slot);

/// Null for an object that was made in play.
const Placement* placement_of(const Stage& stage, const Instance& instance);

/// What it has at full health.
double full_health(const Stage& stage, const Instance& instance);

/// The entry of a sorted list for a pair, which is added if it is new.
PairState& add_pair(const Tick& tick, std::vector<PairState>& pairs, const PairState& pair);

/// Zero for a vector that is only what rounding has left of zero. That would give a still object a
/// direction.
inline Vec2 without_rounding(Vec2 vector) {
  return dot(vector, vector) < 1e-7 ? Vec2{} : vector;
}

/// A velocity after a bounce off a surface.
inline Vec2 mirrored(Vec2 velocity, Vec2 normal) {
  if (normal.x == 0) return {velocity.x, -velocity.y};
  if (normal.y == 0) return {-velocity.x, velocity.y};
  return velocity - normal * (2 * dot(velocity, normal));
}

/// No faster than the limit.
Vec2 within_speed_limit(Vec2 velocity);

}  // namespace kasuri
