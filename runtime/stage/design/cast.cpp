#include "runtime/stage/design/cast.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "shared/text/text.hpp"

namespace kasuri::design {
namespace {

constexpr int most_warnings_of_a_code = 50;

void allow_velocity(Role& role, Vec2 velocity) {
  role.speed = std::max(role.speed, length(velocity));
  role.axis_speed = {std::max(role.axis_speed.x, std::abs(velocity.x)),
                     std::max(role.axis_speed.y, std::abs(velocity.y))};
}

void allow_speed(Role& role, double speed) {
  allow_velocity(role, {speed, 0});
  allow_velocity(role, {0, speed});
}

void allow_own_speeds(Role& role) {
  const Parts& parts = role.kind.parts;
  if (parts.control) {
    if (parts.control->axes != Axes::y) allow_velocity(role, {parts.control->speed, 0});
    if (parts.control->axes != Axes::x) allow_velocity(role, {0, parts.control->speed});
  }
  if (parts.homing) allow_speed(role, parts.homing->speed.value_or(length(parts.velocity)));
  if (parts.serve) allow_speed(role, parts.serve->speed);
  if (parts.speed_up) allow_speed(role, parts.speed_up->limit);
  if (!parts.path) return;

  for (const PathPoint& point : parts.path->points) {
    allow_speed(role, point.speed.value_or(parts.path->speed));
  }
}

/// A pattern's speeds are its file's to say.
double fastest_shot(const Weapon& weapon) {
  if (!weapon.pattern.empty()) return 0;

  const double stepped = weapon.speed + weapon.speed_step * (weapon.burst - 1);
  return std::max({std::abs(weapon.speed), std::abs(stepped), weapon.final_speed.value_or(0)}) +
         weapon.speed_jitter;
}

}  // namespace

Cast::Cast(const Stage& of) : stage(of), role_of_kind_(of.kinds.size()) {
  placed.reserve(stage.level.objects.size());
  for (const Placement& placement : stage.placements) {
    if (placement.member != 0) continue;
    allow_velocity(role_of(placement.kind), placement.velocity);
    placed.push_back(&placement);
  }

  // The list grows as it is walked.
  for (std::size_t role = 0; role < roles.size(); ++role) {
    add_offspring(role);
  }
}

Role& Cast::role_of(std::uint32_t kind) {
  Role*& role = role_of_kind_[kind];
  if (role != nullptr) return *role;

  roles.push_back({stage.kinds[kind]});
  role = &roles.back();
  in_play |= role->kind.hitbox_categories;
  allow_own_speeds(*role);
  return *role;
}

void Cast::add_offspring(std::size_t index) {
  const Role& role = roles[index];
  const Kind& kind = role.kind;
  const auto add_bullets = [&](GunRange guns, bool by_player) {
    for (std::uint32_t i = guns.first; i < guns.first + guns.count; ++i) {
      Role& bullet = role_of(stage.guns[i].bullet);
      (by_player ? bullet.fired_by_player : bullet.fired_by_others) = true;
      allow_speed(bullet, fastest_shot(stage.guns[i].weapon));
    }
  };

  const bool by_player = kind.parts.control || role.fired_by_player;
  add_bullets(kind.guns, by_player);
  for (const GiftLink& gift : kind.gifts) {
    add_bullets(gift.guns, true);
  }
  for (const std::uint32_t drop : kind.drops) {
    role_of(drop).is_dropped = true;
    allow_velocity(role_of(drop), stage.kinds[drop].parts.velocity);
  }
  for (const std::uint32_t option : kind.options) {
    role_of(option).is_option = true;
    role_of(option).fired_by_player = by_player;
  }
  if (kind.next_phase == no_index) return;

  Role& later = role_of(kind.next_phase);
  later.is_option = role.is_option;
  allow_velocity(later, later.kind.parts.velocity);
}

Place Cast::place_of(const Kind& kind, std::string_view key) const {
  if (kind.object != no_index && stage.level.objects[kind.object].overrides.has(key)) {
    return Place() / "objects" / std::size_t{kind.object} / key;
  }
  return Place() / "types" / kind.type / key;
}

std::string Cast::title_of(std::size_t object) const {
  const Object& its = stage.level.objects[object];
  return fmt::format("objects[{}] (a {} with id {})", object, in_quotes(its.type),
                     in_quotes(its.id));
}

bool moves(const Parts& parts, Vec2 velocity) {
  return velocity != Vec2{} || parts.control || parts.path || parts.homing || parts.sine ||
         parts.serve || !parts.phases.empty();
}

bool Warnings::wants(const std::string& code) const {
  const auto found = counts_.find(code);
  return found == counts_.end() || found->second < most_warnings_of_a_code;
}

void Warnings::add(const std::string& code, Place place, std::string message,
                   std::optional<Fix> fix) {
  if (!wants(code)) return;

  if (++counts_[code] == most_warnings_of_a_code) message += "; no more of this kind are listed";
  problems_.push_back(
      {std::move(message), code, Severity::warning, std::move(place), std::move(fix)});
}

void Warnings::admit(const Effort& effort, const char* code) {
  if (!effort.ran_out()) return;
  add("partly-checked", Place() / "objects",
      fmt::format("objects are too crowded for all of them to be checked for {}", code));
}

}  // namespace kasuri::design
