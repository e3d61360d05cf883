#include "race.hpp"

#include <algorithm>
#include <ctime>
#include <memory>

namespace kasuri::bench {

namespace {

/// CPU time on Linux. Elsewhere that is too coarse, and it is the time that passes.
double microseconds_now() {
  timespec now{};
#ifdef __linux__
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
#else
  clock_gettime(CLOCK_MONOTONIC, &now);
#endif
  return static_cast<double>(now.tv_sec) * 1e6 + static_cast<double>(now.tv_nsec) / 1e3;
}

}  // namespace

Runner kasuri_step(const Level& level, Vectors vectors) {
  const auto stage = std::make_shared<Stage>(compile(level).value());
  const auto stepper = std::make_shared<Stepper>(vectors);
  return [stage, stepper, world = start(*stage)]() mutable {
    const std::uint64_t before = world.contacts;
    stepper->step(*stage, world);
    return world.contacts - before;
  };
}

std::vector<Timing> race(std::vector<Runner> runners, int ticks) {
  std::vector<Timing> timings(runners.size());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < runners.size(); ++i) {
      const double began = microseconds_now();
      for (int tick = 0; tick < ticks; ++tick) {
        timings[i].contacts += runners[i]();
      }
      timings[i].microseconds =
          std::min(timings[i].microseconds, (microseconds_now() - began) / ticks);
    }
  }
  return timings;
}

}  // namespace kasuri::bench
