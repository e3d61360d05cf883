#include "editor/document/rehearsal.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "editor/document/types.hpp"
#include "runtime/scene/family.hpp"
#include "runtime/sim/body.hpp"
#include "shared/geometry/angle.hpp"
#include "shared/level/logic.hpp"
#include "shared/level/walk.hpp"

namespace kasuri {
namespace {

constexpr std::size_t rehearsal_memory = std::size_t{64} << 20U;
constexpr Vec2 firing_range{480, 280};

/// The weapons of a record, with each formula as what it comes to when the level starts.
std::vector<Weapon> weapons_at_start(const Level& level, const Value& record) {
  const Settings settings = settings_of(level);
  std::vector<double> counters;
  counters.reserve(settings.counters.size());
  for (const auto& [name, counter] : settings.counters) {
    counters.push_back(counter.limited(counter.start));
  }
  FormulaInputs inputs{.counters = {counters.data(), counters.size()},
                       .lives = static_cast<double>(settings.lives)};

  std::vector<Value> weapons;
  for (Value weapon : record["weapons"].items()) {
    for (const char* key : {"angle", "spread", "spin"}) {
      if (!weapon[key].is_text()) continue;
      const auto formula = parse_formula(weapon[key].text(), counter_names(level));
      weapon = weapon.with(key, formula ? evaluate(*formula, inputs) : 0);
    }
    weapons.push_back(std::move(weapon));
  }
  return parts_of(record.with("weapons", Value::list(std::move(weapons)))).weapons;
}

/// The way that most shots go; shorter the more they scatter.
Vec2 main_direction(const std::vector<Weapon>& weapons, bool controlled) {
  Vec2 sum;
  for (const Weapon& weapon : weapons) {
    if (!weapon.pattern.empty() || weapon.aim == Aim::target) {
      sum += Vec2{0, controlled ? -1.0 : 1.0};
    } else if (weapon.spin == 0 && weapon.spread < 200) {
      sum += direction(weapon.angle);
    }
  }
  return sum / static_cast<double>(std::max<std::size_t>(weapons.size(), 1));
}

/// The categories that the object, its family or their bullets seek. An empty name stands for the
/// player.
std::set<std::string> sought_categories(const Level& level, const Parts& parts,
                                        const std::vector<Relative>& family) {
  std::set<std::string> sought;
  const auto add = [&](const Parts& seeker) {
    if (seeker.homing) sought.insert(seeker.homing->target);
    for (const Weapon& weapon : seeker.weapons) {
      if (weapon.aim == Aim::target || !weapon.pattern.empty()) sought.insert(weapon.target);
    }
  };
  const auto add_with_bullets = [&](const Parts& shooter) {
    add(shooter);
    for (const Weapon& weapon : shooter.weapons) {
      add(parts_of(level, weapon.bullet));
    }
  };

  add_with_bullets(parts);
  for (const Relative& one : family) {
    if (one.link == 0) add_with_bullets(*one.parts);
    if (one.child.aim) sought.insert(one.child.aim->target);
  }
  return sought;
}

Level without_costs(const Level& level) {
  Level free = level;
  for_each_reference(level, FieldKind::counter, [&](const Reference& use) {
    const Place owner = use.place.parent();
    if (owner.steps.back().key == "cost") free = without_value(free, owner);
  });
  return free;
}

/// A way to hold the buttons.
struct Holding {
  Input input;
  int charge = 0;

  friend bool operator==(const Holding&, const Holding&) = default;
};

Holding holding_for(const Weapon& weapon) {
  Input input{.focus = weapon.focus == Focus::held};
  input.set(weapon.button, true);
  return {input, weapon.charge};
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

Playhead rehearsal_of(Stage stage, InputLog inputs) {
  RunLog log{.stage = std::make_shared<const Stage>(std::move(stage)), .inputs = std::move(inputs)};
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

  // Having phases is enough to look like a boss.
  if (art_of(parts_of(record)) == Art::boss && parts.art == Art::automatic &&
      art_of(parts) != Art::boss) {
    keys = keys.with("art", "boss");
  }

  const std::vector<Relative> family = Families(level).of(parts);

  Vec2 size = view_size(field);
  Vec2 start = {size.x / 2, size.y / 4};
  Vec2 target = {size.x * 0.65, size.y * 0.85};

  if (aspect == Aspect::weapons) {
    for (const char* key : {"velocity", "path", "sine", "homing", "wave"}) {
      keys = keys.without(key);
    }
    std::vector<Weapon> weapons = weapons_at_start(level, phased);
    for (const Relative& one : family) {
      if (one.link > 0) continue;
      const std::vector<Weapon> more = weapons_at_start(level, level.root["types"][one.child.type]);
      weapons.insert(weapons.end(), more.begin(), more.end());
    }

    const auto has_pattern = [](const Weapon& weapon) { return !weapon.pattern.empty(); };
    const Rect body = with_family(picture_bounds(parts), family);
    const Vec2 reach{std::max(-body.min.x, body.max.x), std::max(-body.min.y, body.max.y)};
    if (std::ranges::none_of(weapons, has_pattern)) {
      size = firing_range * std::clamp(2.4 * reach.y / firing_range.y, 1.0, 100.0);
    }

    const Vec2 ahead = scaled(main_direction(weapons, parts.control.has_value()), size * 0.32);
    const Vec2 free{std::max(size.x / 2 - reach.x, 0.0), std::max(size.y / 2 - reach.y, 0.0)};
    start =
        size / 2 - Vec2{std::clamp(ahead.x, -free.x, free.x), std::clamp(ahead.y, -free.y, free.y)};
    target = size / 2 + ahead + Vec2{size.x / 6, 0};
  } else if (at) {
    // By a later phase, it has come in from wherever it was placed.
    const Vec2 placed = *at - view_at(field, entry_tick(field, parts_of(record), *at)).min;
    if (phase == 0 || Rect{{}, size}.contains(placed)) start = placed;
  } else if (parts.control) {
    start.y = size.y * 0.85;
  }
  if (aspect != Aspect::weapons && parts.control) target.y = size.y / 4;
  if (aspect != Aspect::weapons && parts.homing && parts.homing->within) {
    target = start + parts.velocity * 90 + Vec2{*parts.homing->within * 0.7, 0};
  }

  Level alone = unopposed(level);
  const std::string name = free_name(level, FieldKind::type, solo_id);
  alone.root = alone.root.without("triggers").with("field", Value::record({{"size", size}}));
  alone.objects = ObjectList({Object{solo_id, name, start, {}}});
  alone = with_value(alone, Place() / "types" / name, keys);

  for (const std::string& category : sought_categories(level, parts, family)) {
    alone = with_target(alone, category, target);
  }
  return without_costs(alone);
}

InputLog solo_inputs(const Stage& stage, int ticks) {
  std::vector<Holding> holdings;
  for (const Body& body : bodies(stage, start(stage))) {
    const GunRange guns = stage.kinds[body.kind].guns;
    for (std::uint32_t i = 0; i < guns.count; ++i) {
      const Holding holding = holding_for(stage.guns[guns.first + i].weapon);
      if (std::ranges::count(holdings, holding) == 0) holdings.push_back(holding);
    }
  }
  if (holdings.empty()) holdings.push_back(holding_for({}));

  // A charged weapon fires as its button is let go.
  constexpr int turn = 2 * ticks_per_second;
  InputLog inputs;
  while (inputs.ticks() < ticks) {
    for (const auto& [input, charge] : holdings) {
      inputs.append(input, charge > 0 ? charge : turn);
      if (charge > 0)
        inputs.append({.focus = input.focus && input != Input{.focus = true}}, turn / 2);
    }
  }
  return inputs;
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
