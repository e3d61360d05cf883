#include "runtime/sim/tick.hpp"

#include <cmath>

#include "runtime/sim/work.hpp"
#include "shared/geometry/angle.hpp"
#include "shared/level/limits.hpp"

namespace kasuri {

std::string_view name_of(EventKind kind) {
  constexpr std::string_view names[] = {"damage", "bounce", "break",     "collect",   "graze",
                                        "notify", "fire",   "wall",      "destroyed", "explode",
                                        "launch", "phase",  "life_lost", "respawn"};
  return names[static_cast<std::size_t>(kind)];
}

Detail& Tick::tell(EventKind what, Slot who, double time) const {
  scratch.work += steps::record;
  Events& events = scratch.events;
  events.list.push_back({.who = facts(who).key,
                         .time = static_cast<float>(time),
                         .detail = static_cast<std::uint32_t>(events.details.size()),
                         .kind = what});

  Detail& detail = events.details.emplace_back();
  detail.who_kind = facts(who).kind;
  detail.who_at = detail.other_at = at(who) + world.camera;
  detail.velocity_in = detail.velocity_out = velocity(who);
  return detail;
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
      category == no_index ? tick.scratch.players.size() : tick.world.pools[category].size();
  if (!afford(tick, tick.kind(from), key, steps::look * count)) return std::nullopt;
  const Vec2 here = tick.at(from);
  std::optional<Slot> nearest;
  double least = 0;

  const auto consider = [&](Slot slot) {
    const Vec2 apart = tick.at(slot) - here;
    if (nearest && dot(apart, apart) >= least) return;
    if (slot == from || !tick.facts(slot).alive) return;
    nearest = slot;
    least = dot(apart, apart);
  };

  if (category == no_index) {
    std::for_each(tick.scratch.players.begin(), tick.scratch.players.end(), consider);
  } else {
    for (std::uint32_t i = 0; i < tick.world.pools[category].size(); ++i) {
      consider({category, i});
    }
  }
  return nearest;
}

std::optional<double> aim_of(const Tick& tick, Slot from, Vec2 point, std::uint32_t category,
                             const char* key) {
  const auto target = nearest_target(tick, from, category, key);
  if (!target || tick.at(*target) == point) return std::nullopt;
  return angle_of(tick.at(*target) - point);
}

double heading_of(const Tick& tick, Slot slot) {
  const Vec2 velocity = tick.velocity(slot);
  if (velocity != Vec2{}) return angle_of(velocity);

  const Actor* actor = tick.actor(slot);
  return actor != nullptr ? actor->heading : 180;
}

void set_velocity(Actor& actor, Vec2 velocity) {
  if (velocity == Vec2{} && actor.velocity != Vec2{})
    actor.heading = static_cast<float>(angle_of(actor.velocity));
  actor.velocity = velocity;
}

Vec2 carried_across(Vec2 spot, Rect from, Rect to) {
  if (from == to || from.size().x <= 0) return spot;

  const double within = std::clamp(spot.x, from.min.x, from.max.x);
  return {to.min.x + (within - from.min.x) * to.size().x / from.size().x + (spot.x - within),
          spot.y};
}

Vec2 given_velocity(const Tick& tick, Slot slot) {
  const Kind& kind = tick.kind(slot);
  const Placement* placed = placement_of(tick.stage, tick.facts(slot));
  return placed != nullptr && !kind.velocity_is_phased ? placed->velocity : kind.parts.velocity;
}

float changed_health(float health, double change) {
  constexpr double steps_in_one = 1e4;
  const auto is_decimal = [&](double number, double within) {
    return std::abs(number * steps_in_one - std::round(number * steps_in_one)) <= within;
  };

  // A float cannot hold a decimal exactly, so the nearest is taken each time.
  const double sum = health + change;
  const bool exact =
      is_decimal(change, 1e-6) && is_decimal(health, std::abs(health) * steps_in_one * 0x1p-23);
  return static_cast<float>(exact ? std::round(sum * steps_in_one) / steps_in_one : sum);
}

const Placement* placement_of(const Stage& stage, const Facts& facts) {
  return facts.order < stage.placements.size() ? &stage.placements[facts.order] : nullptr;
}

double full_health(const Stage& stage, const Facts& facts) {
  const Placement* placed = placement_of(stage, facts);
  return placed != nullptr ? placed->health : stage.kinds[facts.kind].parts.health;
}

Vec2 within_speed_limit(Vec2 velocity) {
  const double most = std::max(std::abs(velocity.x), std::abs(velocity.y));
  return most > limits::speed ? velocity * (limits::speed / most) : velocity;
}

}  // namespace kasuri
