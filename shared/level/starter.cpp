#include "shared/level/starter.hpp"

#include "shared/format/level_file.hpp"
#include "shared/level/parts.hpp"

namespace kasuri {

namespace {

constexpr const char* starter_text = R"({
  "format": 2, "rules": 2, "field": {"size": [480, 640]}, "lives": 3,
  "win": {"clear": ["enemy", "block"]}, "lose": {"lost": ["ship", "ball"]},
  "types": {
    "ship": {"category": "ship", "size": [32, 32], "hitboxes": [{"radius": 4}], "edge": "clamp",
             "control": {"speed": 4, "axes": "xy"},
             "weapons": [{"bullet": "shot", "every": 6, "speed": 10}]},
    "drone": {"category": "enemy", "size": [32, 32], "health": 3, "score": 100,
              "weapons": [{"bullet": "orb", "every": 90, "speed": 2, "aim": "target"}]},
    "brick": {"category": "block", "size": [32, 16], "hitboxes": [{"box": [32, 16]}], "score": 10},
    "bar": {"category": "bar", "size": [96, 16], "hitboxes": [{"box": [96, 16]}], "edge": "clamp",
            "control": {"speed": 6, "axes": "x"},
            "zones": [{"weight": 1, "bounce": "aim", "angle": [-65, -35]},
                      {"weight": 4, "bounce": "reflect"},
                      {"weight": 1, "bounce": "aim", "angle": [35, 65]}]},
    "ball": {"category": "ball", "size": [10, 10], "velocity": [2, -4],
             "edge": {"left": "bounce", "right": "bounce", "top": "bounce", "bottom": "remove"},
             "serve": {}, "loop_guard": {}},
    "steel": {"category": "block", "size": [32, 16], "hitboxes": [{"box": [32, 16]}],
              "invulnerable": true, "required": false, "art": "steel"},
    "gem": {"category": "pickup", "size": [16, 16], "velocity": [0, 1.5], "score": 500,
            "art": "gem"},
    "shot": {"category": "ship_bullet", "size": [8, 16], "face": true},
    "orb": {"category": "enemy_bullet", "size": [10, 10], "hitboxes": [{"radius": 3}]},
    "option": {"category": "option", "size": [14, 14], "edge": "ignore",
               "weapons": [{"bullet": "shot", "every": 12, "speed": 10}]}
  },
  "collisions": [
    {"who": "enemy", "hits": ["ship", "ship_bullet"], "effect": "damage"},
    {"who": "ship", "hits": ["enemy_bullet"], "effect": "damage"},
    {"who": "ship_bullet", "hits": ["block"], "effect": "damage", "take": "first"},
    {"who": "ball", "hits": ["bar"], "effect": "bounce"},
    {"who": "ball", "hits": ["block", "enemy"], "effect": "break"},
    {"who": "ship", "hits": ["pickup"], "effect": "collect"},
    {"who": "bar", "hits": ["pickup"], "effect": "collect"}
  ],
  "objects": []
})";

bool is_among(const std::string& name, const Value& names) {
  return std::find(names.items().begin(), names.items().end(), Value(name)) != names.items().end();
}

/// The level with `row` in its table, where the first row for any of its pairs was. Other rows that
/// hurt or bounce lose those pairs, whichever way round they have them.
Level with_row(const Level& level, const Value& row) {
  const std::string& who = row["who"].text();
  std::vector<Value> rows;
  bool placed = false;

  for (const Value& old : level.root["collisions"].items()) {
    const bool acts = is_among(old["effect"].text(), Value::list({"damage", "bounce", "break"}));
    std::vector<Value> hits;
    for (const Value& hit : old["hits"].items()) {
      const bool same = old["who"].text() == who && is_among(hit.text(), row["hits"]);
      const bool mirrored = hit.text() == who && is_among(old["who"].text(), row["hits"]);
      if (!acts || (!same && !mirrored)) hits.push_back(hit);
    }

    if (hits.size() == old["hits"].items().size()) {
      rows.push_back(old);
      continue;
    }
    if (!placed) rows.push_back(row);
    placed = true;
    if (!hits.empty()) rows.push_back(old.with("hits", Value::list(std::move(hits))));
  }

  if (!placed) rows.push_back(row);
  return {level.root.with("collisions", Value::list(std::move(rows))), level.objects};
}

/// Sets a key on every type of these categories, or removes it, and takes their objects' overrides
/// of it away.
Level with_key(const Level& level, const Value& categories, std::string_view key,
               const std::optional<Value>& value) {
  Value types = level.root["types"];
  for (const Member& type : level.root["types"].members()) {
    if (!is_among(type.value["category"].text(), categories)) continue;
    types = types.with(type.key, value ? type.value.with(key, *value) : type.value.without(key));
  }

  std::vector<std::pair<std::size_t, Object>> changes;
  std::size_t index = 0;
  for (const Object& object : level.objects) {
    if (object.overrides.has(key) && is_among(parts_of(level, object).category, categories)) {
      changes.emplace_back(index, to_object(to_value(object).without(key)));
    }
    ++index;
  }
  return {types.is_null() ? level.root : level.root.with("types", types),
          level.objects.with(std::move(changes))};
}

}  // namespace

Level starter_level() {
  static const Level level = parse_level(starter_text, "starter")->level;
  return level;
}

Value classic_zones() {
  const auto zone = [](int weight, const char* bounce) {
    return Value::record({{"weight", weight}, {"bounce", bounce}});
  };
  return Value::list({zone(1, "reverse"), zone(4, "reflect"), zone(1, "reverse")});
}

Level with_classic_shooter(const Level& level) {
  const Value row = Value::record({{"who", "enemy"},
                                   {"hits", Value::list({"ship", "ship_bullet"})},
                                   {"effect", "damage"},
                                   {"detect", "overlap"},
                                   {"take", "first"}});
  return with_key(with_row(level, row), Value::list({"enemy", "ship", "ship_bullet"}), "hitboxes",
                  std::nullopt);
}

Level with_classic_paddle(const Level& level) {
  const Value row = Value::record({{"who", "ball"},
                                   {"hits", Value::list({"bar"})},
                                   {"effect", "bounce"},
                                   {"detect", "center"}});
  Level classic = with_key(with_row(level, row), Value::list({"bar"}), "zones", classic_zones());
  for (const char* key : {"loop_guard", "speed_up"}) {
    classic = with_key(classic, Value::list({"ball"}), key, std::nullopt);
  }
  return classic;
}

}  // namespace kasuri
