#include <algorithm>
#include <cmath>

#include "runtime/sim/actions/actions.hpp"
#include "runtime/sim/contact/touch.hpp"
#include "runtime/sim/state/roster.hpp"

namespace kasuri {

namespace {

constexpr int most_lives = 1'000'000;

/// Less than this is what rounding has left of 0, as after three hits of a third.
constexpr float least_health = 5e-5F;

/// Health after a gain or a loss. Decimal amounts add up exactly: ten hits of 0.1 take 1.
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

}  // namespace

bool hurt(const Tick& tick, Slot slot, double amount, bool piercing) {
  const Parts& parts = tick.kind(slot).parts;
  if (amount <= 0 || parts.invulnerable || (parts.armored && !piercing) || tick.is_in_grace(slot)) {
    return false;
  }

  Actor* actor = tick.actor(slot);
  if (actor != nullptr && actor->is_shielded(tick.world.tick)) return false;

  float& health = tick.instance(slot).health;
  health = changed_health(health, -amount);
  if (health < least_health) health = 0;
  if (actor != nullptr) {
    actor->since.hurt = tick.world.tick;
    actor->showing.was_hurt = true;
  }
  return true;
}

void heal(const Tick& tick, Slot slot, double amount) {
  Instance& instance = tick.instance(slot);
  const double most = full_health(tick.stage, instance);
  const double least = std::min({1.0, most, double{instance.health}});
  instance.health =
      static_cast<float>(std::clamp<double>(changed_health(instance.health, amount), least, most));
}

void destroy_if_spent(const Tick& tick, Slot slot, Key by, double time) {
  const Instance& instance = tick.instance(slot);
  if (instance.health <= 0 && instance.alive && !tick.kind(slot).health_to_come) {
    destroy(tick, slot, by, time);
  }
}

void destroy(const Tick& tick, Slot slot, Key by, double time) {
  const Vec2 at = position_at(tick, slot, time);
  Detail& detail = tick.tell(EventKind::destroyed, slot, time);
  detail.who_at = detail.other_at = at + tick.world.camera;
  if (const Parts& parts = tick.kind(slot).parts; parts.clip_for[Occasion::die] >= 0) {
    const Pose pose = tick.pose(slot, at, time);
    detail.angle = picture_angle(parts, pose);
    detail.flip = pose.flip;
  }
  tick.scratch.events.list.back().other = by;

  tick.world.score += tick.kind(slot).parts.score;
  tick.set_at(slot, at);
  end_object(tick, slot);
}

void end_object(const Tick& tick, Slot slot) {
  remove(tick, slot);
  tick.scratch.ended.push_back(slot);
}

void add_lives(const Tick& tick, int count) {
  if (tick.world.outcome == Outcome::lost) return;
  tick.world.lives = std::clamp(tick.world.lives + count, 1, most_lives);
}

}  // namespace kasuri
