#include "editor/document/templates.hpp"

#include "editor/document/formation.hpp"
#include "editor/document/object_edits.hpp"
#include "editor/document/turning.hpp"
#include "shared/level/starter.hpp"

namespace kasuri {
namespace {

Level with_type_at(const Level& level, const std::string& type, const std::vector<Vec2>& points) {
  std::vector<Object> objects;
  objects.reserve(points.size());
  for (const Vec2 at : points) {
    objects.push_back({.type = type, .at = whole_pixels(at)});
  }
  return with_objects(level, std::move(objects)).level;
}

Level shooter_template() {
  const Level level = with_type_at(starter_level(), "ship", {{240, 560}});
  return with_type_at(level, "drone", arc_points({80, 100}, {400, 100}, 5, 90));
}

Level bricks_template() {
  Level level = with_type_at(starter_level(), "bar", {{240, 592}});
  level = with_type_at(level, "ball", {{240, 570}});
  level = with_value(level, Place() / "background" / "art", "grid");
  return with_type_at(level, "brick", wall_points({80, 104}, {400, 168}, {32, 16}));
}

Level stage_template() {
  const Value field =
      Value::record({{"size", Vec2{480, 1920}},
                     {"view", Vec2{480, 640}},
                     {"scroll", Value::record({{"direction", "up"}, {"speed", 1}})}});
  Level level = with_value(starter_level(), Place() / "field", field);
  level = with_value(level, Place() / "background" / "art", "nebula");
  level = with_value(level, Place() / "win", Value::record({{"survive", 1500}}));
  level = with_type_at(level, "ship", {{240, 1840}});
  level = with_type_at(level, "drone", row_points({80, 1420}, {240, 1320}, 3));
  level = with_type_at(level, "drone", row_points({400, 1000}, {240, 900}, 3));
  return with_type_at(level, "drone", arc_points({80, 360}, {400, 360}, 5, 90));
}

/// The brick breaker's types stay upright, to build walls and terrain from.
Level horizontal_template() {
  Level level = turned_level(stage_template(), 1);
  for (const char* type : {"brick", "bar", "ball", "steel"}) {
    level = with_value(level, Place() / "types" / type, starter_level().root["types"][type]);
  }
  return level;
}

}  // namespace

std::vector<LevelTemplate> level_templates() {
  return {{"Empty", "The starter types", starter_level()},
          {"Shooter", "A ship and five drones", shooter_template()},
          {"Brick breaker", "A bar, a ball and a wall", bricks_template()},
          {"Horizontal stage", "Scrolls to the right", horizontal_template()},
          {"Vertical stage", "Scrolls up", stage_template()}};
}

}  // namespace kasuri
