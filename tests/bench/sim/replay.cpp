#include <fmt/core.h>

#include "parts.hpp"
#include "race.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"

namespace kasuri::bench {

/// The sample boss, made denser and proof against the ship, which is proof against it.
void time_replay(const std::string& levels) {
  const std::string path = levels + "/lotus.json";
  Level level = load_level(path).value().level;
  const Place boss = Place() / "types" / "lotus";
  level = with_changes(level, {{boss / "invulnerable", true},
                               {boss / "weapons" / 0 / "count", 59},
                               {boss / "weapons" / 1 / "count", 40},
                               {Place() / "types" / "ship" / "invulnerable", true}});
  const Stage stage = compile(level, load_assets(level, folder_of(path))).value();

  constexpr int ticks = 3600;
  std::size_t objects = 0;
  Stepper stepper;
  const Runner minute = [&] {
    World world = start(stage);
    for (objects = 0; world.tick < ticks; objects += world.object_count()) {
      stepper.step(stage, world,
                   {.x = static_cast<std::int8_t>(world.tick % 80 < 40 ? 60 : -60), .fire = true});
    }
    return world.contacts;
  };
  const double microseconds = race({minute}, 1).front().microseconds;
  fmt::print(
      "\nA minute of the boss, with {} live objects on average: {:.1f} ms, {:.0f} times real "
      "time\n",
      objects / ticks, microseconds / 1e3, 60e6 / microseconds);
}

}  // namespace kasuri::bench
