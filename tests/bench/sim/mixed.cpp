#include <fmt/core.h>

#include "parts.hpp"
#include "race.hpp"
#include "shared/format/level_file.hpp"

namespace kasuri::bench {

namespace {

/// Adds one object in the middle of the field, of a type with these keys.
Level with_one_more(const Level& level, const Scene& scene, const std::string& keys) {
  const Value types =
      parse_level(fmt::format(R"({{"format": 2, "types": {{"odd": {{{}}}}}}})", keys), "")
          ->level.root["types"];
  std::vector<Object> objects(level.objects.begin(), level.objects.end());
  objects.push_back({"odd", "odd", scene.field / 2});
  return {level.root.with("types", level.root["types"].with("odd", types["odd"])),
          ObjectList(std::move(objects))};
}

}  // namespace

void time_mixed_categories(const std::vector<Scene>& scenes) {
  fmt::print("\n{:<22} {:>9} {:>16} {:>16}\n", "us a tick, swept", "circles", "and one box",
             "and one beam");
  for (const Scene& scene : scenes) {
    const Level plain = level_of(scene, "swept");
    const std::string& bullets = scene.flocks.back().name;
    const Level box = with_one_more(
        plain, scene,
        fmt::format(
            R"("category": "{}", "hitboxes": [{{"box": [60, 8]}}], "spin": 3, "edge": "wrap")",
            bullets));
    const Level beam =
        with_one_more(plain, scene,
                      fmt::format(R"("category": "gun", "weapons": [{{"bullet": "{}", "times": 1,
                       "beam": {{"ticks": 100000, "sweep": 0.2}}}}])",
                                  bullets));

    const auto times =
        race({kasuri_step(plain), kasuri_step(box), kasuri_step(beam)}, scene.ticks / 3);
    fmt::print("{:<22} {:>9.1f} {:>16.1f} {:>16.1f}\n", scene.name, times[0].microseconds,
               times[1].microseconds, times[2].microseconds);
  }
}

}  // namespace kasuri::bench
