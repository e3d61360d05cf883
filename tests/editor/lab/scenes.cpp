#include "scenes.hpp"

#include "shared/format/level_file.hpp"
#include "tests/support/catch.hpp"

namespace kasuri::testing {

Level lab_level(const std::string& objects) {
  const std::string text = R"({
    "format": 1, "rules": 1, "field": {"size": [400, 400]}, "lives": 1,
    "win": {"clear": ["enemy", "block"]}, "lose": {"lost": ["ship", "ball"]},
    "types": {
      "ship": {"category": "ship", "size": [24, 24], "hitboxes": [{"radius": 4}], "edge": "clamp",
               "control": {"speed": 4}},
      "orb": {"category": "enemy_bullet", "size": [8, 8], "hitboxes": [{"radius": 3}]},
      "shot": {"category": "ship_bullet", "size": [4, 4]},
      "drone": {"category": "enemy", "size": [20, 20]},
      "brick": {"category": "block", "size": [40, 20], "hitboxes": [{"box": [40, 20]}]},
      "ball": {"category": "ball", "size": [10, 10],
               "edge": {"left": "bounce", "right": "bounce", "top": "bounce", "bottom": "remove"}},
      "bar": {"category": "bar", "size": [60, 10], "hitboxes": [{"box": [60, 10]}], "edge": "clamp",
              "control": {"speed": 6, "axes": "x"},
              "zones": [{"weight": 1, "bounce": "aim", "angle": [-60, -60]}, {"weight": 4},
                        {"weight": 1, "bounce": "reverse"}]}
    },
    "collisions": [
      {"who": "ship", "hits": ["enemy_bullet"], "effect": "damage"},
      {"who": "enemy", "hits": ["ship_bullet"], "effect": "damage"},
      {"who": "ball", "hits": ["bar"], "effect": "bounce"},
      {"who": "ball", "hits": ["block"], "effect": "break"}
    ],
    "objects": [)" + objects +
                           "]}";
  const Result<LevelFile> file = parse_level(text, "scene");
  REQUIRE(file);
  return file->level;
}

Level close_call_level() {
  return lab_level(R"({"id": "ship", "type": "ship", "at": [100, 200]},
                      {"id": "orb", "type": "orb", "at": [106, 100], "velocity": [0, 2]})");
}

Level with(const Level& level, const std::string& pointer, const Value& value) {
  return with_effective_value(level, *Place::from_pointer(pointer), value);
}

SharedStage stage_of(const Level& level) {
  const Result<SharedStage> stage = stage_as_saved(level, {});
  INFO((stage ? "" : stage.error().message));
  REQUIRE(stage);
  return *stage;
}

Recording idle_run(const Level& level, int ticks) {
  RunLog log{stage_of(level)};
  log.inputs.append({}, ticks);
  return rerun(log).finish();
}

Recording new_run(RunLog log, std::size_t budget) {
  return rerun(std::move(log), budget).finish();
}

}  // namespace kasuri::testing
