#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "runtime/sim/step.hpp"

namespace kasuri::bench {

/// Plays one tick, and gives how many contacts it found.
using Runner = std::function<std::uint64_t()>;

struct Timing {
  double microseconds = 1e99;  ///< For a tick, in the best round.
  std::uint64_t contacts = 0;  ///< In all rounds.
};

constexpr int rounds = 21;

/// Runs each in turn, round after round, so that all meet the same machine.
std::vector<Timing> race(std::vector<Runner> runners, int ticks);

/// The whole `step`, with no input.
Runner kasuri_step(const Level& level, Vectors vectors = Vectors::fastest);

}  // namespace kasuri::bench
