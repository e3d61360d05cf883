#include "editor/document/recipes/draft.hpp"

#include <algorithm>
#include <cmath>

#include "editor/document/collision_table.hpp"
#include "editor/document/number_text.hpp"
#include "editor/document/object_edits.hpp"
#include "editor/document/phrases.hpp"
#include "editor/document/types.hpp"
#include "shared/format/json.hpp"
#include "shared/geometry/angle.hpp"
#include "shared/level/walk.hpp"

namespace kasuri::recipes {
namespace {

Actor actor_at(const Level& level, std::size_t index) {
  return {index, level.objects[index], parts_of(level, level.objects[index])};
}

/// The first object of each type, and any that is controlled by its own keys.
std::vector<Actor> cast_of(const Level& level) {
  std::vector<Actor> cast;
  std::set<std::string_view> types;
  for (std::size_t index = 0; const Object& object : level.objects) {
    if (level.root["types"].has(object.type) &&
        (types.insert(object.type).second || object.overrides.has("control"))) {
      cast.push_back(actor_at(level, index));
    }
    ++index;
  }
  return cast;
}

double angle_of_heading(Heading heading) {
  if (heading == Heading::up || heading == Heading::down) return heading == Heading::up ? 0 : 180;
  return heading == Heading::right ? 90 : -90;
}

Vec2 whole_direction(double degrees) {
  const Vec2 way = direction(degrees);
  return {rounded_to(way.x, 1), rounded_to(way.y, 1)};
}

Retune appending(const Value& item) {
  return [item](const Value& old) {
    return (old.is_list() ? old : Value::list()).with_item(old.items().size(), item);
  };
}

}  // namespace

Value json(const char* text) {
  return parse_json(text, "recipe").value().value;
}

Value keyed(std::string_view key, Value value) {
  return Value::record().with(key, std::move(value));
}

Draft::Draft(const Level& start, const Selection& selected)
    : level(start), selection(selected), settings(settings_of(start)) {
  const std::vector<Actor> cast = cast_of(level);
  Categories placed;
  for (const Actor& actor : cast) {
    placed.insert(actor.parts.category);
  }

  const auto is_bar = [&](const Parts& parts) {
    return !parts.zones.empty() ||
           (parts.weapons.empty() && !partners({parts.category}, Effect::bounce).empty());
  };
  for (const Actor& actor : cast) {
    std::optional<Actor>& role = is_bar(actor.parts) ? bar : ship;
    if (actor.parts.control && !role) role = actor;
  }
  for (const Row& row : settings.collisions) {
    if (row.effect == Effect::break_ && placed.contains(row.who)) {
      bricks.insert(row.hits.begin(), row.hits.end());
    }
  }

  if (settings.field.scroll) ahead = angle_of_heading(settings.field.scroll->direction);
  if (ship) {
    const Parts& parts = ship->parts;
    if (!settings.field.scroll && !parts.weapons.empty()) {
      ahead = rounded_to(parts.weapons.front().angle, 90);
    }
    for (const Weapon& weapon : parts.weapons) {
      shots.insert(parts_of(level, weapon.bullet).category);
    }

    const Categories harmful = partners({parts.category}, Effect::damage);
    for_each_reference(level, FieldKind::type, [&](const Reference& type) {
      if (type.field.key != "bullet") return;
      const std::string& category = level.root["types"][type.name]["category"].text();
      if (harmful.contains(category) && !placed.contains(category)) bullets.insert(category);
    });
  }

  Categories targets = partners(shots, Effect::damage);
  targets.insert(bricks.begin(), bricks.end());
  const auto is_foe = [&](const Actor& actor) {
    const Parts& parts = actor.parts;
    return targets.contains(parts.category) && !parts.invulnerable && !parts.armored &&
           !parts.control && level.root["types"].has(actor.object.type);
  };
  for (const Actor& actor : cast) {
    if (!is_foe(actor)) continue;
    foes.push_back(actor);
    foe_categories.insert(actor.parts.category);
  }
  for (const std::size_t index : selection) {
    if (Actor actor = actor_at(level, index); is_foe(actor)) {
      selected_foes.push_back(std::move(actor));
    }
  }
}

Vec2 Draft::forward() const {
  return whole_direction(ahead);
}

Vec2 Draft::sideways() const {
  return whole_direction(ahead + 90);
}

Categories Draft::partners(const Categories& of, Effect effect) const {
  Categories others;
  for (const Row& row : settings.collisions) {
    if (row.effect != effect) continue;
    for (const std::string& hit : row.hits) {
      if (of.contains(row.who)) others.insert(hit);
      if (of.contains(hit)) others.insert(row.who);
    }
  }
  return others;
}

bool Draft::has_trigger(std::string_view name) const {
  return std::ranges::count(settings.triggers, name, &Trigger::name) > 0;
}

bool Draft::uses_button(Button button) const {
  return (ship && std::ranges::count(ship->parts.weapons, button, &Weapon::button) > 0) ||
         std::ranges::any_of(settings.triggers,
                             [&](const Trigger& trigger) { return trigger.when.button == button; });
}

std::string Draft::add_counter(const std::string& name, const Value& counter) {
  std::string taken = free_name(level, FieldKind::counter, name);
  level = with_value(level, Place() / "counters" / taken, counter);
  return taken;
}

std::string Draft::add_type(const std::string& name, const Value& type) {
  std::string taken = free_name(level, FieldKind::type, name);
  level = with_value(level, Place() / "types" / taken, type);
  return taken;
}

std::string Draft::add_pickup(const std::string& name, const Value& type, const Actor& collector) {
  const std::string& who = collector.parts.category;
  std::string category = free_name(level, FieldKind::category, "pickup");
  for (const Row& row : settings.collisions) {
    if (row.effect != Effect::collect || row.who != who || row.hits.empty()) continue;
    category = row.hits.front();
    break;
  }

  const Vec2 drift{rounded_to(forward().x * -1.5, 0.5), rounded_to(forward().y * -1.5, 0.5)};
  add_row(who, category, Effect::collect);
  return add_type(name, overridden(keyed("category", category).with("velocity", drift), type));
}

void Draft::add_trigger(const std::string& name, const Value& when, std::vector<Value> actions,
                        const std::string& condition, int after) {
  Value trigger = keyed("name", name).with("when", when);
  if (!condition.empty()) trigger = trigger.with("if", condition);
  if (after > 0) trigger = trigger.with("after", after);
  level = with_trigger(level, trigger.with("do", Value::list(std::move(actions))));
}

void Draft::add_row(const std::string& who, const std::string& other, Effect effect) {
  const std::vector<Row> rows = settings_of(level).collisions;
  if (rows_for(rows, who, other).empty() && rows_for(rows, other, who).empty()) {
    level = with_pair(level, who, other, effect);
  }
}

Actor Draft::add_object(const std::string& type, Vec2 at) {
  level = with_objects(level, {{.type = type, .at = {std::round(at.x), std::round(at.y)}}}).level;
  return actor_at(level, level.objects.size() - 1);
}

bool Draft::is_alone(const Actor& actor) const {
  bool is_made_in_play = false;
  for_each_reference({level.root.without("triggers"), {}}, FieldKind::type,
                     [&](const Reference& type) {
                       is_made_in_play = is_made_in_play || type.name == actor.object.type;
                     });
  return !is_made_in_play && of_type(level, actor.object.type).size() == 1;
}

void Draft::tune(const Actor& actor, const std::string& key, const Retune& retune) {
  const Reach reach = is_alone(actor) ? Reach::type : Reach::selection;
  level = with_tuned(level, {Selection::range(actor.index, 1), {}, reach}, Place() / key, retune);
}

void Draft::append(const Actor& actor, const std::string& key, const Value& item) {
  tune(actor, key, appending(item));
}

void Draft::add_drop(const Actor& actor, const std::string& type, double chance) {
  level = with_tuned(level, {of_type(level, actor.object.type), {}, Reach::type}, Place() / "drops",
                     appending(keyed("type", type).with("chance", chance)));
}

Value Draft::which(const Actor& actor) const {
  return is_alone(actor) ? keyed("type", actor.object.type) : keyed("id", actor.object.id);
}

std::string Draft::enemy_bullet() {
  for (const Member& type : level.root["types"].members()) {
    const bool is_plain = !type.value.has("weapons") && !type.value.has("homing") &&
                          !type.value.has("lifetime") && !type.value.has("face");
    if (is_plain && bullets.contains(type.value["category"].text())) return type.key;
  }

  const std::string category = bullets.empty() ? "enemy_bullet" : *bullets.begin();
  if (ship) add_row(ship->parts.category, category, Effect::damage);
  bullets.insert(category);
  return add_type("orb", json(R"({"size": [10, 10], "hitboxes": [{"radius": 3}], "art": "orb"})")
                             .with("category", category));
}

std::string Draft::boss_trouble() const {
  if (!ship) return needs_ship;
  if (shots.empty()) return "Give the ship a weapon";
  if (selection.empty()) return {};
  if (selection.size() > 1 || selected_foes.empty()) {
    return "Select one enemy, or nothing for a new boss";
  }
  return selected_foes.front().parts.wave ? "The selected enemy is a whole wave" : "";
}

Actor Draft::boss(const std::string& name) {
  if (!selected_foes.empty()) return selected_foes.front();

  const Categories targets = partners(shots, Effect::damage);
  const bool is_usual = targets.empty() || targets.contains("enemy");
  const std::string category = is_usual       ? "enemy"
                               : foes.empty() ? *targets.begin()
                                              : foes.front().parts.category;
  if (targets.empty()) add_row(category, *shots.begin(), Effect::damage);

  const Value weapon = json(R"({"every": 70, "speed": 2.5, "count": 3, "spread": 30})")
                           .with("bullet", enemy_bullet())
                           .with("aim", "target");
  const std::string type = add_type(
      name, json(R"({"size": [72, 72], "hitboxes": [{"radius": 30}], "health": 60, "score": 5000,
                     "art": "boss", "health_bar": true})")
                .with("category", category)
                .with("weapons", Value::list({weapon})));

  // It faces the ship, a quarter of the way into the view, and clear of a boss that is there.
  const Rect view = view_after(settings.field, reach() / 2);
  Vec2 at = view.center() + scaled(forward(), view.size()) * 0.25;
  const auto is_near = [&](const Actor& foe) {
    return foe.parts.health_bar && length(foe.object.at - at) < 100;
  };
  for (const double step : {0.3, -0.6}) {
    if (std::ranges::any_of(foes, is_near)) at += scaled(sideways(), view.size()) * step;
  }
  return add_object(type, at);
}

double Draft::reach() const {
  if (!settings.field.scroll) return 0;
  return settings.win.survive ? scroll_at(settings.field, *settings.win.survive)
                              : scroll_length(settings.field);
}

}  // namespace kasuri::recipes
