#include <fmt/core.h>

#include <algorithm>
#include <cassert>

#include "parts.hpp"
#include "race.hpp"
#include "runtime/sim/body.hpp"
#include "runtime/sim/skipping.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"

namespace kasuri::bench {

namespace {

constexpr int ticks_of_a_minute = 60 * ticks_per_second;

/// The ship weaves from side to side, and never stops firing.
Input weaving(int tick) {
  return {.x = static_cast<std::int8_t>(tick % 80 < 40 ? 60 : -60), .fire = true};
}

Stage changed_stage(const std::string& path, const std::vector<Change>& changes) {
  const Level level = with_changes(load_level(path).value().level, changes);
  return compile(level, load_assets(level, folder_of(path))).value();
}

void time_minute(const std::string& name, const Stage& stage, const World& first) {
  std::size_t objects = 0;
  std::size_t most = 0;
  Stepper stepper;
  const Runner minute = [&] {
    World world = first;
    objects = 0;
    for (int tick = 0; tick < ticks_of_a_minute; ++tick) {
      stepper.step(stage, world, weaving(tick));
      const std::size_t count = world.object_count();
      objects += count;
      most = std::max(most, count);
    }
    assert(!world.over());
    return world.contacts;
  };
  const double microseconds = race({minute}, 1).front().microseconds;
  fmt::print("{:<32} {:>8} {:>8} {:>8.1f} {:>10.0f}x\n", name, objects / ticks_of_a_minute, most,
             microseconds / 1e3, 60e6 / microseconds);
}

/// The sample boss, made denser and proof against the ship, which is proof against it.
void time_lotus(const std::string& levels) {
  const Place boss = Place() / "types" / "lotus";
  const Stage stage =
      changed_stage(levels + "/lotus.json", {{boss / "invulnerable", true},
                                             {boss / "weapons" / 0 / "count", 59},
                                             {boss / "weapons" / 1 / "count", 40},
                                             {Place() / "types" / "ship" / "invulnerable", true}});
  time_minute("Lotus, made denser", stage, start(stage));
}

/// Moonmoth's last boss at the hardest difficulty, against a ship at full power. Neither can be
/// hurt, and each phase is held for the whole minute.
void time_weaver(const std::string& levels) {
  const Place boss = Place() / "types" / "weaver";
  const Stage stage = changed_stage(levels + "/moonmoth/loom.json",
                                    {{boss / "invulnerable", true},
                                     {boss / "phases" / 1 / "after", 2 * ticks_of_a_minute},
                                     {boss / "phases" / 2 / "after", 2 * ticks_of_a_minute},
                                     {boss / "phases" / 3 / "after", 2 * ticks_of_a_minute},
                                     {Place() / "types" / "moth" / "invulnerable", true}});
  const Key key = std::find_if(stage.placements.begin(), stage.placements.end(), [&](auto& placed) {
                    return stage.kinds[placed.kind].type == "weaver";
                  })->key;

  World world = start(stage, {.counters = {{"difficulty", 2}, {"power", 4}}});
  Stepper stepper;
  for (int settling = 0; settling < 5 * ticks_per_second;
       settling += has_body(world, key) ? 1 : 0) {
    stepper.step(stage, world, weaving(world.tick));
  }
  for (int phase = 0; phase < 3; ++phase) {
    skip_phase(stage, world, key);
    const Kind& kind = stage.kinds[find_body(stage, world, key)->kind];
    time_minute(fmt::format("The Weaver: {}", kind.phase_name()), stage, world);
  }
}

}  // namespace

void time_replay(const std::string& levels) {
  fmt::print("\n{:<32} {:>8} {:>8} {:>8} {:>11}\n", "A minute of", "objects", "at most", "ms",
             "real time");
  time_weaver(levels);
  time_lotus(levels);
}

}  // namespace kasuri::bench
