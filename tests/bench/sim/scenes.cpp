#include "scenes.hpp"

#include <fmt/core.h>

#include "shared/format/level_file.hpp"
#include "shared/geometry/angle.hpp"
#include "shared/geometry/hash.hpp"

namespace kasuri::bench {

namespace {

double draw_for(const std::string& id, std::uint64_t purpose) {
  return unit_interval(mix(hash_text(id), purpose));
}

Scene on_field(const std::string& name, int scale) {
  const double side = std::sqrt(scale);
  return {scale == 1 ? name : fmt::format("{} x{}", name, scale),
          {std::round(1920 * side), std::round(1080 * side)}};
}

Scene two_flocks(Scene scene, int each, Vec2 area) {
  scene.flocks = {scattered("enemy", each, 4, area), scattered("ship_bullet", each, 2, area)};
  scene.links = {{1, 0, false}};
  return scene;
}

Value circle_of(float radius) {
  return Value::list({Value::record().with("radius", static_cast<double>(radius))});
}

}  // namespace

Flock scattered(const std::string& name, int count, float radius, Vec2 area) {
  Flock flock{name};
  for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) {
    const std::string id = flock.id(i);
    const Vec2 velocity = direction(360 * draw_for(id, 2)) * (1 + 5 * draw_for(id, 3));
    flock.x.push_back(static_cast<float>(area.x * draw_for(id, 0)));
    flock.y.push_back(static_cast<float>(area.y * draw_for(id, 1)));
    flock.dx.push_back(static_cast<float>(velocity.x));
    flock.dy.push_back(static_cast<float>(velocity.y));
    flock.radius.push_back(radius);
  }
  return flock;
}

Scene danmaku(int scale) {
  Scene scene = on_field("Danmaku", scale);
  scene.flocks = {scattered("ship", 1, 3, scene.field),
                  scattered("enemy", 200 * scale, 16, scene.field),
                  scattered("ship_bullet", 2000 * scale, 4, scene.field),
                  scattered("enemy_bullet", 50'000 * scale, 4, scene.field)};
  scene.links = {{0, 1, false}, {1, 2, true}, {0, 3, true}};
  scene.cell = 64;
  scene.table = 10;
  scene.ticks = 100 / scale;
  return scene;
}

Scene crowd(int scale) {
  Scene scene = on_field("Crowd", scale);
  scene.ticks = scale == 1 ? 15 : 2;
  return two_flocks(scene, 10'000 * scale, scene.field);
}

Scene hundred_objects() {
  Scene scene = on_field("100 objects", 1);
  scene.ticks = 3000;
  return two_flocks(scene, 50, scene.field);
}

Scene mixed_radii() {
  Scene scene = crowd(1);
  scene.name = "Crowd, radii 1-64";
  scene.ticks = 5;
  for (Flock& flock : scene.flocks) {
    for (std::size_t i = 0; i < flock.size(); ++i) {
      // Each doubling of the radius is a third as common.
      flock.radius[i] = static_cast<float>(
          std::min(64.0, std::floor(std::pow(1 - draw_for(flock.id(i), 4), -0.63))));
    }
  }
  return scene;
}

Scene huge_boss() {
  Scene scene = crowd(1);
  scene.name = "Crowd, one r 400 each";
  scene.ticks = 5;
  for (Flock& flock : scene.flocks) {
    flock.radius[0] = 400;
  }
  return scene;
}

Scene one_spot() {
  Scene scene = two_flocks(on_field("2,000 in one spot", 1), 1000, {2, 2});
  scene.ticks = 1;
  for (Flock& flock : scene.flocks) {
    std::fill(flock.dx.begin(), flock.dx.end(), 1.0F);
    std::fill(flock.dy.begin(), flock.dy.end(), 1.0F);
  }
  return scene;
}

Level level_of(const Scene& scene, const char* detect) {
  Value types = Value::record();
  std::vector<Object> objects;
  for (const Flock& flock : scene.flocks) {
    const float usual = flock.radius.back();
    types = types.with(flock.name, Value::record({{"category", flock.name},
                                                  {"hitboxes", circle_of(usual)},
                                                  {"edge", "wrap"}}));

    for (std::size_t i = 0; i < flock.size(); ++i) {
      Value overrides = Value::record().with("velocity", Vec2{flock.dx[i], flock.dy[i]});
      if (flock.radius[i] != usual)
        overrides = overrides.with("hitboxes", circle_of(flock.radius[i]));
      objects.push_back({flock.id(i), flock.name, {flock.x[i], flock.y[i]}, overrides});
    }
  }

  std::vector<Value> rows;
  for (const Link& link : scene.links) {
    const std::string& indexed = scene.flocks[link.indexed].name;
    const std::string& looking = scene.flocks[link.looking].name;
    rows.push_back(Value::record({{"who", link.indexed_is_who ? indexed : looking},
                                  {"hits", Value::list({link.indexed_is_who ? looking : indexed})},
                                  {"effect", "notify"},
                                  {"detect", detect}}));
  }

  return {Value::record({{"format", level_format},
                         {"rules", level_rules},
                         {"field", Value::record().with("size", scene.field)},
                         {"types", types},
                         {"collisions", Value::list(std::move(rows))}}),
          ObjectList(std::move(objects))};
}

Level balls_among_blocks(int scale) {
  const Vec2 field = on_field("", scale).field;
  Level level = parse_level(R"({"format": 2, "rules": 2, "types": {
      "ball": {"category": "ball", "size": [4, 4], "edge": "bounce"},
      "block": {"category": "block", "hitboxes": [{"box": [8, 4]}], "invulnerable": true}},
    "collisions": [{"who": "ball", "hits": ["block"], "effect": "break"}]})",
                            "")
                    ->level;

  std::vector<Object> objects;
  for (const Flock& flock :
       {scattered("block", 10'000 * scale, 0, field), scattered("ball", 1000 * scale, 0, field)}) {
    for (std::size_t i = 0; i < flock.size(); ++i) {
      const Value moving = Value::record().with("velocity", Vec2{flock.dx[i], flock.dy[i]});
      objects.push_back({flock.id(i),
                         flock.name,
                         {flock.x[i], flock.y[i]},
                         flock.name == "ball" ? moving : Value()});
    }
  }
  return {level.root.with("field", Value::record().with("size", field)),
          ObjectList(std::move(objects))};
}

std::string large_level_text(int scale) {
  std::string text = R"({"format": 1, "field": {"size": [32000, 32000]}, "collisions": [],
    "types": {"drone": {"category": "enemy", "size": [32, 32]}}, "objects": [)";
  for (int i = 0; i < 100'000 * scale; ++i) {
    text += fmt::format(
        R"({}{{"id": "o{}", "type": "drone", "at": [{}, {}], "health": {}, "score": {}}})",
        i == 0 ? "\n" : ",\n", i, i % 1000 * 32, i / 1000 * 32, 1 + i % 9, i % 1000);
  }
  return text + "]}";
}

std::string large_map_text() {
  std::string text =
      R"({"type": "map", "version": "1.8", "orientation": "orthogonal", "width": 1000,
    "height": 1000, "tilewidth": 32, "tileheight": 32, "tilesets": [], "nextobjectid": 100001,
    "layers": [{"type": "objectgroup", "id": 1, "name": "objects", "visible": true, "opacity": 1,
    "x": 0, "y": 0, "objects": [)";
  for (int i = 0; i < 100'000; ++i) {
    text += fmt::format(
        R"({}{{"id": {}, "type": "drone", "x": {}, "y": {}, "width": 32, "height": 32, "properties": [)"
        R"({{"name": "health", "type": "int", "value": {}}}, {{"name": "score", "type": "int", "value": {}}}]}})",
        i == 0 ? "\n" : ",\n", i + 1, i % 1000 * 32, i / 1000 * 32, 1 + i % 9, i % 1000);
  }
  return text + "]}]}";
}

}  // namespace kasuri::bench
