#include "shared/check/design_cast.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>

#include "shared/geometry/hash.hpp"
#include "shared/level/limits.hpp"
#include "shared/text/text.hpp"

namespace kasuri::design {
namespace {

constexpr int most_warnings_of_a_code = 50;

/// Overrides that objects often differ in, and that make no new role.
bool is_incidental(std::string_view key) {
  constexpr std::array<std::string_view, 8> keys{"velocity", "health", "score", "name",
                                                 "group",    "tint",   "label", "meta"};
  return std::find(keys.begin(), keys.end(), key) != keys.end();
}

/// 0 when the object plays the role of its type.
std::uint64_t overrides_digest(const Object& object) {
  std::uint64_t digest = 0;
  for (const Member& member : object.overrides.members()) {
    if (!is_incidental(member.key))
      digest = mix(mix(digest, hash_text(member.key)), member.value.hash());
  }
  return digest == 0 ? 0 : mix(digest, hash_text(object.type));
}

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
  const Parts& parts = role.parts;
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

Cast::Cast(const Level& of) : level(of), settings(settings_of(of)) {
  std::unordered_map<std::uint64_t, Role*> variants;
  placed.reserve(level.objects.size());
  for (const Object& object : level.objects) {
    const std::uint64_t digest = overrides_digest(object);
    Role* role = digest == 0 ? &role_of_type(object.type) : variants[digest];
    if (role == nullptr) {
      Object plain = object;
      plain.overrides = plain.overrides.without("velocity");
      role = variants[digest] = &add_role(object.type, parts_of(level, plain));
      role->object = placed.size();
    }

    const Vec2 velocity = object.overrides["velocity"].pair().value_or(role->parts.velocity);
    allow_velocity(*role, velocity);
    placed.push_back({&object, role, velocity});
  }

  // The list grows as it is walked.
  for (std::size_t role = 0; role < roles.size(); ++role) {
    add_offspring(role);
  }
  for (const Row& row : settings.collisions) {
    rows.push_back({mask_of(row.who), mask_of(row.hits)});
  }
}

Mask Cast::define(const std::string& category) {
  const Mask next = Mask{1} << (categories_.size() % limits::categories);
  return categories_.try_emplace(category, next).first->second;
}

Role& Cast::add_role(const std::string& type, Parts parts) {
  Role& role = roles.emplace_back();
  role.type = type;
  role.parts = std::move(parts);
  role.category = define(role.parts.category);
  for (const Hitbox& hitbox : role.parts.hitboxes) {
    const Mask category = hitbox.category.empty() ? role.category : define(hitbox.category);
    role.boxes.push_back({shape_of(role.parts, hitbox), category, hitbox.vulnerability});
    role.box_categories |= category;
  }
  in_play |= role.box_categories;
  allow_own_speeds(role);
  return role;
}

Role& Cast::role_of_type(const std::string& type) {
  const auto found = types_.find(type);
  if (found != types_.end()) return *found->second;
  return *(types_[type] = &add_role(type, parts_of(level, type)));
}

void Cast::add_offspring(std::size_t index) {
  const Role& role = roles[index];
  const auto add_bullets = [&](const std::vector<Weapon>& weapons, bool by_player) {
    for (const Weapon& weapon : weapons) {
      Role& bullet = role_of_type(weapon.bullet);
      (by_player ? bullet.fired_by_player : bullet.fired_by_others) = true;
      allow_speed(bullet, fastest_shot(weapon));
    }
  };

  const bool by_player = role.parts.control || role.fired_by_player;
  add_bullets(role.parts.weapons, by_player);
  for (const Gift& gift : role.parts.gives) {
    add_bullets(gift.weapons, true);
  }
  for (const Drop& drop : role.parts.drops) {
    Role& dropped = role_of_type(drop.type);
    allow_velocity(dropped, dropped.parts.velocity);
  }
  for (const Option& option : role.parts.options) {
    Role& satellite = role_of_type(option.type);
    satellite.is_option = true;
    satellite.fired_by_player = by_player;
  }

  Value record = level.root["types"][role.type];
  if (role.object) record = overridden(record, level.objects[*role.object].overrides);
  for (const Phase& phase : role.parts.phases) {
    record = overridden(record, phase.set).without("phases");
    Role& later = add_role(role.type, parts_of(record));
    later.object = role.object;
    later.is_option = role.is_option;
    allow_velocity(later, later.parts.velocity);
  }
}

Mask Cast::mask_of(const std::string& category) const {
  const auto found = categories_.find(category);
  return found == categories_.end() ? 0 : found->second;
}

Mask Cast::mask_of(const std::vector<std::string>& categories) const {
  Mask mask = 0;
  for (const std::string& category : categories) {
    mask |= mask_of(category);
  }
  return mask;
}

Place Cast::place_of(const Role& role, std::string_view key) const {
  if (role.object && level.objects[*role.object].overrides.has(key)) {
    return Place() / "objects" / *role.object / key;
  }
  return Place() / "types" / role.type / key;
}

std::string Cast::title_of(std::size_t object) const {
  const Object& its = *placed[object].object;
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
