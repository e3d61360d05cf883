#include <cmath>
#include <deque>

#include "fuzz.hpp"
#include "shared/pattern/pattern_run.hpp"

namespace kasuri::fuzz {

bool play_alone(const Pattern& pattern) {
  constexpr std::size_t most_runs = 40;

  std::deque<PatternRun> runs(1);
  start_pattern(runs.front(), pattern);
  PatternShots shots;
  std::size_t steps = 5000;

  for (int tick = 0; tick < 150 && steps > 0; ++tick) {
    const PatternView view{tick * 7 % 360 + 0.5, tick % 3 * 0.5, 1};
    for (std::size_t i = 0, count = runs.size(); i < count; ++i) {
      shots.clear();
      play_pattern(runs[i], pattern, view, steps, shots);
      require(std::isfinite(length(runs[i].motion.velocity())), "motion is finite");

      for (const PatternShot& shot : shots.list) {
        require(shot.direction >= 0 && shot.direction <= 360, "a direction is within a turn");
        require(std::isfinite(shot.speed), "a speed is finite");
        if (shot.acts && runs.size() < most_runs) {
          start_shot(runs.emplace_back(), pattern, shots, shot);
        }
      }
    }
  }
  return steps > 0;
}

}  // namespace kasuri::fuzz
