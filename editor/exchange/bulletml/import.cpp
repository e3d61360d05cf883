#include <utility>

#include "editor/exchange/import/formats.hpp"
#include "editor/exchange/import/names.hpp"
#include "shared/pattern/pattern.hpp"

namespace kasuri {
namespace {

constexpr std::string_view pattern_level = R"({
  "format": 2,
  "rules": 2,
  "field": {"size": [480, 640]},
  "win": {"clear": ["enemy"]},
  "lose": {"lost": ["ship"]},
  "types": {
    "ship": {"category": "ship", "size": [32, 32], "hitboxes": [{"radius": 2}], "edge": "clamp",
             "control": {"speed": 4}, "weapons": [{"bullet": "shot", "every": 6, "speed": 10}]},
    "shot": {"category": "ship_bullet", "size": [8, 8]},
    "boss": {"category": "enemy", "art": "boss", "size": [72, 72], "hitboxes": [{"radius": 28}],
             "health": 200, "health_bar": true, "score": 10000, "edge": "clamp"},
    "bullet": {"category": "enemy_bullet", "size": [10, 10], "hitboxes": [{"radius": 3}]}
  },
  "collisions": [
    {"who": "enemy", "hits": ["ship", "ship_bullet"], "effect": "damage"},
    {"who": "ship", "hits": ["enemy_bullet"], "effect": "damage"}
  ]
})";

}  // namespace

Task<Result<Import>> import_bulletml(std::string bytes, std::string path, std::string name) {
  const auto pattern = parse_pattern(bytes.substr(0, limits::pattern_bytes + 1), path);
  if (!pattern) co_return tl::make_unexpected(pattern.error());

  const std::string stem = plain_name(name, "pattern");
  const std::string file = "patterns/" + stem + ".xml";
  const Value weapon =
      Value::record({{"bullet", "bullet"}, {"pattern", file}, {"rank", 0.5}, {"loop", true}});

  const std::vector<Object> objects{{"ship", "ship", {240, 560}}, {"boss", "boss", {240, 140}}};
  Level level{built_in_json(pattern_level).with("name", name), ObjectList(objects)};
  level = with_value(level, Place() / "types" / "boss" / "weapons", Value::list({weapon}));

  Import import;
  import.levels.push_back({stem + ".json", std::move(level)});
  import.files[file] = std::make_shared<const std::string>(std::move(bytes));
  import.notes = (*pattern)->warnings;
  co_return import;
}

}  // namespace kasuri
