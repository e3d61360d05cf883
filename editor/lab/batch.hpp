#pragma once

#include "editor/lab/heat_map.hpp"
#include "editor/lab/trial.hpp"

namespace kasuri {

struct BatchPlan {
  Contender contender;
  std::uint64_t first_seed = 0;
  std::size_t runs = 20;
};

/// Many runs of one bot on one level.
struct Batch {
  std::string bot;
  std::vector<Trial> trials;  ///< In order of seed.
  Tally tally;
  HeatMap danger;  ///< Where what can hurt the player was, and where balls came down.
  HeatMap deaths;
};

/// Plays on all cores. If it is wound up, it has the runs that had finished.
Task<Batch> run_batch(SharedStage stage, BatchPlan plan);

}  // namespace kasuri
