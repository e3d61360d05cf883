#include "editor/document/rehearsal.hpp"

#include <algorithm>
#include <set>

#include "editor/document/types.hpp"
#include "runtime/sim/body.hpp"
#include "shared/geometry/angle.hpp"
#include "shared/level/limits.hpp"

namespace kasuri {
namespace {

constexpr std::size_t rehearsal_memory = std::size_t{64} << 20U;
constexpr Vec2 firing_range{480, 280};

bool has_pattern(const Parts& parts) {
  return std::ranges::any_of(parts.weapons,
                             [](const Weapon& weapon) { return !weapon.pattern.empty(); });
}

/// The way that most shots go; shorter the more they scatter.
Vec2 main_direction(const Parts& parts) {
  Vec2 sum;
  for (const Weapon& weapon : parts.weapons) {
    if (!weapon.pattern.empty() || weapon.aim == Aim::target) {
      sum += Vec2{0, parts.control ? -1.0 : 1.0};
    } else if (weapon.spin == 0 && weapon.spread < 200) {
      sum += direction(weapon.angle);
    }
  }
  return sum / static_cast<double>(std::max<std::size_t>(parts.weapons.size(), 1));
}

/// The categories that the object or its bullets seek. An empty name stands for the player.
std::set<std::string> sought_categories(const Level& level, const Parts& parts) {
  std::set<std::string> sought;
  const auto add = [&](const Parts& seeker) {
    if (seeker.homing) sought.insert(seeker.homing->target);
    for (const Weapon& weapon : seeker.weapons) {
      if (weapon.aim == Aim::target || !weapon.pattern.empty()) sought.insert(weapon.target);
    }
  };

  add(parts);
  for (const Weapon& weapon : parts.weapons) {
    add(parts_of(level, weapon.bullet));
  }
  return sought;
}

Level with_target(Level level, const std::string& category, Vec2 at) {
  const std::string name = free_name(level, FieldKind::type, "target");
  Value type = Value::record({{"category", category.empty() ? "target" : category},
                              {"size", Vec2{16, 16}},
                              {"art", "circle"},
                              {"tint", "#8d97ad"}});
  if (category.empty()) type = type.with("control", Value::record());

  level.objects = level.objects.appended({Object{name, name, at, {}}});
  return with_value(level, Place() / "types" / name, type);
}

}  // namespace

Playhead rehearsal_of(Stage stage, Input input) {
  RunLog log{std::make_shared<const Stage>(std::move(stage))};
  log.inputs.append(input, limits::ticks);
  return {std::move(log), rehearsal_memory};
}

Level unopposed(const Level& level) {
  return {level.root.without("collisions").without("win").without("lose"), level.objects};
}

Value in_phase(const Value& record, std::size_t phase) {
  Value keys = record.without("phases");
  for (std::size_t i = 0; i < phase; ++i) {
    keys = overridden(keys, record["phases"].item(i)["set"]);
  }
  return keys;
}

Level solo(const Level& level, const Value& record, std::optional<Vec2> at, Aspect aspect,
           std::size_t phase) {
  const PlayField field = settings_of(level).field;
  const Value phased = in_phase(record, phase);
  const Parts parts = parts_of(phased);

  Value keys = Value::record();
  for (const Member& member : phased.members()) {
    if (type_record().find(member.key) != nullptr) keys = keys.with(member.key, member.value);
  }
  keys = keys.without("enter").without("serve");

  Vec2 size = view_size(field);
  Vec2 start = {size.x / 2, size.y / 4};
  Vec2 target = {size.x * 0.65, size.y * 0.85};

  if (aspect == Aspect::weapons) {
    for (const char* key : {"velocity", "path", "sine", "homing", "wave"}) {
      keys = keys.without(key);
    }
    if (!has_pattern(parts)) size = firing_range;
    const Vec2 ahead = scaled(main_direction(parts), size * 0.32);
    start = size / 2 - ahead;
    target = size / 2 + ahead + Vec2{size.x / 6, 0};
  } else if (at) {
    start = *at - view_at(field, entry_tick(field, parts_of(record), *at)).min;
  }

  Level alone = unopposed(level);
  const std::string name = free_name(level, FieldKind::type, solo_id);
  alone.root = alone.root.with("field", Value::record({{"size", size}}));
  alone.objects = ObjectList({Object{solo_id, name, start, {}}});
  alone = with_value(alone, Place() / "types" / name, keys);

  for (const std::string& category : sought_categories(level, parts)) {
    alone = with_target(alone, category, target);
  }
  return alone;
}

std::vector<Vec2> solo_trail(const Stage& stage, int ticks) {
  std::vector<Vec2> trail;
  World world = start(stage);
  Stepper stepper;
  for (int tick = 0; tick <= ticks && world.object_count() < 5'000; ++tick) {
    if (tick > 0) stepper.step(stage, world);
    const std::optional<Body> body = find_body(stage, world, key_of(solo_id));
    if (!body) break;
    trail.push_back(body->at);
  }
  return trail;
}

}  // namespace kasuri
