#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "parts.hpp"
#include "peers.hpp"
#include "shared/geometry/hash.hpp"

namespace kasuri::bench {

namespace {

bool finds_the_same_pairs(const Scene& scene, const Level& level, bool swept) {
  const Stage stage = compile(level).value();
  World world = start(stage);
  Stepper stepper;
  std::uint64_t digest = 0;
  for (const Event& event : stepper.step(stage, world).list) {
    digest += scramble(event.who ^ event.other);
  }
  return digest == first_tick_digest(scene, swept);
}

/// Prints one row, and gives whether all found the same contacts.
bool compare_on(const Scene& scene) {
  const Level overlap = level_of(scene, "overlap");
  const Level swept = level_of(scene, "swept");
  const auto times =
      race({chipmunk_hash(scene), kasuri_step(overlap), kasuri_step(swept),
            kasuri_step(overlap, Vectors::portable), kasuri_step(swept, Vectors::portable)},
           scene.ticks);
  const bool same =
      times[0].contacts == times[1].contacts && times[1].contacts == times[3].contacts &&
      times[2].contacts == times[4].contacts && finds_the_same_pairs(scene, overlap, false) &&
      finds_the_same_pairs(scene, swept, true);

  const double peer = times[0].microseconds;
  fmt::print("{:<22} {:>8} {:>9.1f}", scene.name,
             times[1].contacts / static_cast<std::uint64_t>(rounds * scene.ticks), peer);
  for (std::size_t i = 1; i < times.size(); ++i) {
    fmt::print(" {:>9.1f} {:>5.1f}x", times[i].microseconds, peer / times[i].microseconds);
  }
  fmt::print("  {}\n", same ? "same" : "DIFFERENT");
  std::fflush(stdout);
  return same;
}

}  // namespace

bool compare_with_chipmunk(const std::vector<Scene>& scenes) {
  fmt::print("\n{:<22} {:>8} {:>9} {:>16} {:>16} {:>16} {:>16}  contacts\n", "us a tick",
             "contacts", "Chipmunk", "overlap", "swept", "overlap, 4 lanes", "swept, 4 lanes");
  return std::count_if(scenes.begin(), scenes.end(), compare_on) == std::ssize(scenes);
}

void time_balls() {
  for (const int scale : {1, 10}) {
    const int ticks = 20 / scale;
    const Timing timing = race({kasuri_step(balls_among_blocks(scale))}, ticks).front();
    fmt::print("{} balls among {} blocks: {:.0f} us a tick, with {} bounces\n", 1000 * scale,
               10'000 * scale, timing.microseconds,
               timing.contacts / static_cast<std::uint64_t>(rounds * ticks));
  }
}

}  // namespace kasuri::bench
