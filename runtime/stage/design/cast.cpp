#include "runtime/stage/design/cast.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "runtime/stage/changes.hpp"
#include "runtime/stage/design/hitboxes.hpp"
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

void allow_heading(Role& role, double degrees) {
  constexpr std::size_t most_headings = 8;

  if (!role.any_way) role.headings.insert(degrees);
  role.any_way |= role.headings.size() > most_headings;
}

void allow_starting_velocity(Role& role, Vec2 velocity) {
  allow_velocity(role, velocity);
  if (velocity != Vec2{}) allow_heading(role, angle_of(velocity));
}

void allow_headings_of(const Weapon& weapon, Role& bullet) {
  bullet.any_way |=
      !weapon.pattern.empty() || weapon.aim != Aim::fixed || weapon.spin != 0 || weapon.curve != 0;
  const double aside = (weapon.count > 1 ? weapon.spread / 2 : 0) + weapon.jitter;
  for (const double share : {-1.0, -0.5, 0.0, 0.5, 1.0}) {
    allow_heading(bullet, weapon.angle + share * aside);
  }
}

void allow_own_speeds(Role& role) {
  const Parts& parts = role.kind.parts;
  role.any_way = parts.control || parts.homing || parts.serve || parts.path || parts.sine ||
                 role.kind.deflects;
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

void allow_speeds_of(const Role& from, Role& role) {
  role.speed = std::max(role.speed, from.speed);
  role.axis_speed = {std::max(role.axis_speed.x, from.axis_speed.x),
                     std::max(role.axis_speed.y, from.axis_speed.y)};
}

/// For what an object of one role becomes.
void carry_on(const Role& from, Role& role) {
  role.is_option |= from.is_option;
  role.is_dropped |= from.is_dropped;
  role.fired_by_player |= from.fired_by_player;
  role.fired_by_others |= from.fired_by_others;
}

/// A pattern's speeds are its file's to say, and a beam stays at its muzzle.
double fastest_shot(const Weapon& weapon) {
  if (!weapon.pattern.empty() || weapon.beam) return 0;

  const double stepped = weapon.speed + weapon.speed_step * (weapon.burst - 1);
  return std::max({std::abs(weapon.speed), std::abs(stepped), weapon.final_speed.value_or(0)}) +
         weapon.speed_jitter;
}

}  // namespace

Cast::Cast(const Stage& of) : stage(of), role_of_kind_(of.kinds.size()) {
  placed.reserve(stage.level.objects.size());
  for (const Placement& placement : stage.placements) {
    if (placement.member != 0) continue;
    allow_starting_velocity(role_of(placement.kind), placement.velocity);
    placed.push_back(&placement);
  }

  for (const TriggerLink& trigger : stage.triggers) {
    for (const ActionLink& action : trigger.actions) {
      if (action.kind == no_index) continue;
      role_of(action.kind).is_dropped = true;
      allow_starting_velocity(role_of(action.kind), stage.kinds[action.kind].parts.velocity);
    }
  }

  // The list grows as it is walked.
  for (std::size_t role = 0; role < roles.size(); ++role) {
    add_offspring(role);
  }
}

Role& Cast::role_of(std::uint32_t kind) {
  Role*& role = role_of_kind_[kind];
  if (role != nullptr) return *role;

  roles.push_back({stage.kinds[kind], live_hitboxes(stage.kinds[kind].parts)});
  role = &roles.back();
  for (const std::size_t number : role->hitboxes) {
    in_play |= category_bit(role->kind.category_of_hitbox[number]);
  }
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
      allow_headings_of(stage.guns[i].weapon, bullet);
    }
  };

  const bool by_player = kind.parts.control || role.fired_by_player;
  add_bullets(kind.guns, by_player);
  for (const GiftLink& gift : kind.gifts) {
    add_bullets(gift.guns, true);
  }
  for (const std::uint32_t drop : kind.drops) {
    role_of(drop).is_dropped = true;
    allow_starting_velocity(role_of(drop), stage.kinds[drop].parts.velocity);
  }
  for (const ChildLink& link : kind.children) {
    const bool is_new = role_of_kind_[link.kind] == nullptr;
    Role& child = role_of(link.kind);
    child.is_option = true;
    child.fired_by_player = by_player;
    if (link.is_option) continue;

    // Its own movement counts only once it is on its own.
    if (is_new && !link.child.outlives) {
      child.speed = 0;
      child.axis_speed = {};
    }
    allow_speeds_of(role, child);
  }
  for (const std::uint32_t changed : kind.changed) {
    if (changed == no_index) continue;

    Role& later = role_of(changed);
    carry_on(role, later);
    if (later.kind.velocity_is_set) {
      allow_starting_velocity(later, later.kind.parts.velocity);
    } else {
      allow_speeds_of(role, later);
    }
  }
  if (kind.after_warning != no_index) carry_on(role, role_of(kind.after_warning));
  if (kind.next_phase == no_index) return;

  Role& later = role_of(kind.next_phase);
  later.is_option = role.is_option;
  allow_starting_velocity(later, later.kind.parts.velocity);
}

Place Cast::place_of(const Kind& kind, std::string_view key) const {
  if (kind.object != no_index && stage.level.objects[kind.object].overrides.has(key)) {
    return Place() / "objects" / std::size_t{kind.object} / key;
  }
  return Place() / "types" / kind.type / key;
}

Place Cast::place_in_phase(const Kind& kind, std::string_view key) const {
  if (std::optional<Place> changed = place_of_change(stage, kind, key)) return std::move(*changed);

  const auto phase = phase_that_set(kind.parts, kind.phase, key);
  return phase ? place_of(kind, "phases") / *phase / "set" / key : place_of(kind, key);
}

Place Cast::place_of_hitbox(const Kind& kind, std::size_t number) const {
  const Place within = hitbox_place(kind.parts, number);
  return place_in_phase(kind, within.steps.front().key) / within.after(1);
}

std::string Cast::title_of(std::size_t object) const {
  const Object& its = stage.level.objects[object];
  return fmt::format("objects[{}] (a {} with id {})", object, in_quotes(its.type),
                     in_quotes(its.id));
}

bool can_be_changed(const Kind& kind) {
  return std::any_of(kind.changed.begin(), kind.changed.end(),
                     [](std::uint32_t changed) { return changed != no_index; });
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

Fix survive_past(int tick) {
  const int later = std::min(tick, limits::ticks - 600) + 600;
  return {fmt::format("Win on tick {}", later), {{Place() / "win" / "survive", Value(later)}}};
}

void Warnings::admit(const Effort& effort, const char* code) {
  if (!effort.ran_out()) return;
  add("partly-checked", Place() / "objects",
      fmt::format("objects are too crowded for all of them to be checked for {}", code));
}

}  // namespace kasuri::design
