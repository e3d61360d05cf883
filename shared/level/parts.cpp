#include "shared/level/parts.hpp"

#include <fmt/core.h>

#include <cassert>
#include <charconv>

#include "shared/geometry/angle.hpp"
#include "shared/level/clips.hpp"
#include "shared/level/field_builder.hpp"
#include "shared/level/pose.hpp"

namespace kasuri {

namespace {

Art pickup_art(const Parts& parts) {
  if (parts.gives.empty()) return Art::gem;
  const Power power = parts.gives.front().power;
  return power == Power::life || power == Power::health ? Art::heart : Art::capsule;
}

/// Leaves the keys of one shape. `radius` is for one that has none.
void settle_shape(Hitbox& hitbox, double radius, Versions versions) {
  if (hitbox.capsule.size() != 2) hitbox.capsule.clear();
  if (!hitbox.polygon.empty()) {
    hitbox.outline = make_polygon({hitbox.polygon.data(), hitbox.polygon.size()});
    hitbox.radius.reset();
    hitbox.capsule.clear();
  }
  if (hitbox.outline || hitbox.radius || !hitbox.capsule.empty()) hitbox.box.reset();
  if (!hitbox.outline && !hitbox.box) hitbox.radius = hitbox.radius.value_or(radius);
  if (!hitbox.box) hitbox.angle = 0;
  hitbox.upright |= versions.rules < 2;
}

void keep_weapons_upright(Parts& parts) {
  for (Weapon& weapon : parts.weapons) {
    weapon.upright = true;
  }
  for (Gift& gift : parts.gives) {
    for (Weapon& weapon : gift.weapons) {
      weapon.upright = true;
    }
  }
}

std::optional<double> front_of(const Parts& parts) {
  const Art art = has_images(parts) ? Art::none : art_of(parts);
  const bool turns = parts.face || art == Art::shot || art == Art::needle || art == Art::missile;
  return turns ? std::optional(facing_angle(parts)) : std::nullopt;
}

}  // namespace

double facing_angle(const Parts& parts) {
  const Art art = has_images(parts) ? Art::none : art_of(parts);
  if (parts.facing == Facing::automatic) return art >= Art::drone && art <= Art::boss ? 180 : 0;

  const Vec2 drawn = direction(90.0 * (static_cast<int>(parts.facing) - 1));
  return angle_of(scaled(drawn, offset_factors(parts)));
}

Art art_of(const Parts& parts) {
  if (parts.art != Art::automatic) return parts.art;

  const std::string_view category = parts.category;
  if (category == "enemy_bullet") return Art::orb;
  if (category == "ship_bullet") return Art::shot;
  if (category == "ship") return Art::ship;
  if (category == "enemy")
    return parts.health_bar || !parts.phases.empty() ? Art::boss : Art::drone;
  if (category == "option") return Art::option;
  if (category == "ball") return Art::ball;
  if (category == "bar") return Art::bar;
  if (category == "pickup") return pickup_art(parts);

  const bool boxed = !parts.hitboxes.empty() && parts.hitboxes.front().box;
  if (category != "block") return boxed ? Art::box : Art::circle;
  if (parts.explode) return Art::bomb;
  return parts.invulnerable || parts.armored ? Art::steel : Art::brick;
}

std::optional<Color> parse_color(std::string_view text) {
  if ((text.size() != 7 && text.size() != 9) || text[0] != '#') return std::nullopt;

  std::uint8_t channels[4] = {0, 0, 0, 255};
  for (std::size_t i = 0; i < text.size() / 2; ++i) {
    const char* digits = &text[1 + 2 * i];
    if (std::from_chars(digits, digits + 2, channels[i], 16).ptr != digits + 2) return std::nullopt;
  }
  return Color{channels[0], channels[1], channels[2], channels[3]};
}

std::string color_text(Color color) {
  std::string text = fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b);
  if (color.a != 255) text += fmt::format("{:02x}", color.a);
  return text;
}

Parts parts_of(const Value& record, Versions versions) {
  Parts parts;
  table::read_record(record, in_format(type_record(), versions.format), &parts);

  if (!record["hitboxes"].is_list()) parts.hitboxes = {Hitbox{parts.size.x / 2}};
  for (Hitbox& hitbox : parts.hitboxes) {
    settle_shape(hitbox, parts.size.x / 2, versions);
  }
  for (auto& [name, clip] : parts.clips) {
    for (Frame& frame : clip.frames) {
      for (std::size_t i = 0; frame.hitboxes && i < frame.hitboxes->size(); ++i) {
        settle_shape((*frame.hitboxes)[i], parts.size.x / 2, versions);
      }
    }
  }
  if (versions.rules < 2) keep_weapons_upright(parts);
  link_clips(parts);
  parts.front = front_of(parts);

  if (!record.has("size") && !parts.hitboxes.empty()) {
    Parts unscaled;
    unscaled.hitboxes = parts.hitboxes;
    const Rect bounds = hitbox_bounds(unscaled);
    parts.size = {2 * std::max(-bounds.min.x, bounds.max.x),
                  2 * std::max(-bounds.min.y, bounds.max.y)};
  }
  return parts;
}

Parts parts_of(const Level& level, std::string_view type) {
  return parts_of(level.root["types"][type], versions_of(level));
}

Parts parts_of(const Level& level, const Object& object) {
  return parts_of(overridden(level.root["types"][object.type], object.overrides),
                  versions_of(level));
}

Value overridden(const Value& base, const Value& overrides) {
  if (overrides.members().empty()) return base;

  std::vector<Member> members;
  members.reserve(base.members().size() + overrides.members().size());
  for (const Member& member : base.members()) {
    if (!overrides.has(member.key)) members.push_back(member);
  }
  for (const Member& member : overrides.members()) {
    if (!member.value.is_null()) members.push_back(member);
  }
  return Value::record(std::move(members));
}

std::optional<std::size_t> phase_that_set(const Parts& parts, std::size_t begun,
                                          std::string_view key) {
  for (std::size_t phase = begun; phase-- > 0;) {
    if (parts.phases[phase].set.has(key)) return phase;
  }
  return std::nullopt;
}

ZoneHit zone_at(const std::vector<Zone>& zones, double width, double x) {
  assert(!zones.empty());
  if (width <= 0) return {};

  double total = 0;
  for (const Zone& zone : zones) {
    total += zone.weight;
  }

  // Both sides are multiplied out, so that whole weights and pixels compare exactly.
  const double point = x * total;
  const bool left_half = 2 * x < width;
  std::size_t zone = 0;
  double before = 0;
  for (; zone + 1 < zones.size(); ++zone) {
    const double divider = (before + zones[zone].weight) * width;
    if (point < divider || (point == divider && !left_half)) break;
    before += zones[zone].weight;
  }
  return {zone, std::clamp((point / width - before) / zones[zone].weight, 0.0, 1.0)};
}

Vec2 zone_bounce(const Zone& zone, double across, Vec2 velocity, bool top) {
  if (zone.bounce == Bounce::reflect) return {velocity.x, -velocity.y};
  if (zone.bounce == Bounce::reverse) return -velocity;

  const double angle = zone.angle.x + (zone.angle.y - zone.angle.x) * across;
  return scaled(direction(angle) * length(velocity), {1, top ? 1.0 : -1.0});
}

}  // namespace kasuri
