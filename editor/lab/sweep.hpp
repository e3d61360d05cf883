#pragma once

#include <string>
#include <vector>

#include "editor/lab/trial.hpp"

namespace kasuri {

constexpr std::size_t most_sweep_values = 10'000;
constexpr std::size_t most_sweep_runs = 1'000'000;

/// From `from` to `to`, with both ends where the step lands on them. The step's sign is not read.
Result<std::vector<double>> sweep_values(double from, double to, double step);

/// The number that is in effect at a place, be it a default; or why that place cannot be swept.
/// It is empty for a number that the level leaves out and that has no default.
Result<std::optional<double>> swept_number(const Level& level, const Place& place);

struct SweepRange {
  double from = 0;
  double to = 0;
  double step = 1;
};

/// The nearest of 1, 2 and 5 times a power of ten.
double round_step(double rough);

/// About ten round steps around a number, within what its field allows.
SweepRange range_around(const Place& place, double value);

struct SweepPlan {
  Place place;
  std::vector<double> values;
  Contender contender;
  std::uint64_t first_seed = 0;
  std::size_t seeds = 1;
};

struct SweepRow {
  double value = 0;
  std::vector<Trial> trials;  ///< In order of seed.
  Tally tally;
};

/// The level with the swept number set.
Level swept_level(const Level& level, const Place& place, double value);

/// Plays once for each value and seed, on all cores. Fails, before playing, if a value makes the
/// level invalid. If it is cancelled, it has the rows that had finished.
Result<std::vector<SweepRow>> run_sweep(const Level& level, const Assets& assets,
                                        const SweepPlan& plan, JobProgress& progress);

/// For one run a value: "survives up to 3.5; dies on tick 812 at 4".
std::string sweep_summary(const std::vector<SweepRow>& rows);

}  // namespace kasuri
