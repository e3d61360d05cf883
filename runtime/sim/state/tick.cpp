#include "runtime/sim/state/tick.hpp"

#include <cmath>

#include "runtime/sim/state/work.hpp"
#include "shared/geometry/angle.hpp"
#include "shared/level/limits.hpp"

namespace kasuri {

Detail& Tick::tell(EventKind what, Slot who, double time) const {
  scratch.work += steps::record;
  Events& events = scratch.events;
  events.list.push_back({.who = instance(who).key,
                         .time = static_cast<float>(time),
                         .detail = static_cast<std::uint32_t>(events.details.size()),
                         .kind = what});

  Detail& detail = events.details.emplace_back();
  detail.who_kind = instance(who).kind;
  detail.who_at = detail.other_at = at(who) + world.camera;
  detail.velocity_in = detail.velocity_out = velocity(who);
  return detail;
}

Detail& Tick::tell(EventKind what, const Occurrence& occurrence) const {
  scratch.work += steps::record;
  Events& events = scratch.events;
  events.list.push_back({.who = occurrence.who,
                         .detail = static_cast<std::uint32_t>(events.details.size()),
                         .kind = what});

  Detail& detail = events.details.emplace_back();
  detail.who_kind = occurrence.kind;
  detail.who_at = detail.other_at = occurrence.at.value_or(stage.view * 0.5) + world.camera;
  return detail;
}

FormulaInputs Tick::formula_inputs(Key salt) const {
  FormulaInputs inputs = world.readings();
  inputs.key = mix(key_for(salt, Purpose::formula, static_cast<Key>(world.tick)), world.seed);
  return inputs;
}

double Tick::value_of(const Formula& formula, Key salt) const {
  scratch.work += steps::look * formula.terms.size();
  FormulaInputs inputs = formula_inputs(salt);
  return is_overworked(*this) ? 0 : evaluate(formula, inputs);
}

void Tick::work_out(const Gun& gun, std::size_t index) const {
  Weapon& numbers = scratch.weapons[index];
  scratch.worked_out[index] = 1;
  numbers = gun.weapon;
  FormulaInputs inputs = formula_inputs(gun.salt);
  gun.work_out(numbers, inputs);
}

void find_players(const Tick& tick) {
  tick.scratch.players.clear();
  for (std::uint32_t index = 0; index < tick.state.pools.size(); ++index) {
    if (!tick.stage.categories[index].controlled) continue;
    for (const Actor& actor : tick.state.pools[index].actors) {
      const Slot slot{index, actor.index};
      if (tick.kind(slot).parts.control) tick.scratch.players.push_back(slot);
    }
  }
}

Pose Tick::animated(Slot slot, Pose pose, double time) const {
  const Parts& parts = kind(slot).parts;
  pose.age = world.tick - instance(slot).born;
  if (const Actor* own = actor(slot)) {
    own->showing.complete(pose, parts, world.tick);
  } else {
    pose.velocity = motion(slot);
  }
  return time < 1 ? rewound(parts, pose, 1 - time) : pose;
}

void Tick::run_away(const Place& place, const std::string& cause) const {
  if (!world.fault.empty()) return;
  world.fault =
      place.text() + " " + cause + ", so play stopped on tick " + std::to_string(world.tick);
  world.fault_place = place;
}

std::optional<Slot> nearest_target(const Tick& tick, Slot from, std::uint32_t category,
                                   const char* key) {
  const std::size_t count =
      category == no_index ? tick.scratch.players.size() : tick.state.pools[category].size();
  if (!afford(tick, tick.kind(from), key, steps::look * count)) return std::nullopt;
  const Vec2 here = tick.at(from);

  // Of two that only rounding tells apart, such as the copies to either side of a ball, the earlier
  // is taken.
  constexpr double as_near = 0.002;
  std::optional<Slot> nearest;
  double least = 0;

  const auto consider = [&](Slot slot) {
    const Vec2 apart = tick.at(slot) - here;
    if (nearest && dot(apart, apart) >= least) return;
    if (slot == from || !tick.instance(slot).alive) return;
    nearest = slot;
    least = dot(apart, apart);
    if (!tick.stage.faults.ties_lean_one_way) least -= 2 * as_near * std::sqrt(least);
  };

  if (category == no_index) {
    std::for_each(tick.scratch.players.begin(), tick.scratch.players.end(), consider);
  } else {
    for (std::uint32_t i = 0; i < tick.state.pools[category].size(); ++i) {
      consider({category, i});
    }
  }
  return nearest;
}

std::optional<double> aim_of(const Tick& tick, Slot from, Vec2 point, std::uint32_t category,
                             const char* key) {
  const auto target = nearest_target(tick, from, category, key);
  if (!target) return std::nullopt;

  // To a target on the very same spot, the way would be that of rounding.
  const Vec2 apart = tick.at(*target) - point;
  const double same_spot = tick.stage.faults.ties_lean_one_way ? 0 : 0.01;
  return length(apart) > same_spot ? std::optional(angle_of(apart)) : std::nullopt;
}

double heading_of(const Tick& tick, Slot slot) {
  const Actor* actor = tick.actor(slot);
  const bool takes_owners =
      actor != nullptr && actor->is_child() && !tick.stage.faults.options_head_by_rounding;
  const Vec2 velocity = tick.velocity(slot);
  if (velocity != Vec2{} && !takes_owners) return angle_of(velocity);
  return actor != nullptr ? actor->heading : 180;
}

void set_velocity(Actor& actor, Vec2 velocity) {
  if (velocity == Vec2{} && actor.velocity != Vec2{})
    actor.heading = static_cast<float>(angle_of(actor.velocity));
  actor.velocity = velocity;
}

Vec2 given_velocity(const Tick& tick, Slot slot) {
  const Kind& kind = tick.kind(slot);
  const Placement* placed = placement_of(tick.stage, tick.instance(slot));
  return placed != nullptr && !kind.velocity_is_set ? placed->velocity : kind.parts.velocity;
}

const Placement* placement_of(const Stage& stage, const Instance& instance) {
  return instance.order < stage.placements.size() ? &stage.placements[instance.order] : nullptr;
}

double full_health(const Stage& stage, const Instance& instance) {
  const Placement* placed = placement_of(stage, instance);
  const Kind& kind = stage.kinds[instance.kind];
  return placed != nullptr && !kind.health_is_set ? placed->health : kind.parts.health;
}

PairState& add_pair(const Tick& tick, std::vector<PairState>& pairs, const PairState& pair) {
  if (PairState* known = find_pair(pairs, pair)) return *known;

  tick.scratch.work += pairs.size();
  return *pairs.insert(pair_spot(pairs, pair), pair);
}

Vec2 within_speed_limit(Vec2 velocity) {
  const double most = std::max(std::abs(velocity.x), std::abs(velocity.y));
  return most > limits::speed ? velocity * (limits::speed / most) : velocity;
}

}  // namespace kasuri
