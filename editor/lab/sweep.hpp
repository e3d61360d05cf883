#pragma once

#include <string>
#include <vector>

#include "editor/lab/recording.hpp"
#include "editor/lab/trial.hpp"

namespace kasuri {

constexpr std::size_t most_sweep_values = 10'000;
constexpr std::size_t most_sweep_runs = 1'000'000;

/// From `from` to `to`, with both ends where the step lands on them. The step's sign is not read.
Result<std::vector<double>> sweep_values(double from, double to, double step);

/// The number that is in effect at a place, be it a default; or why that place cannot be swept.
/// It is empty for a number that the level leaves out and that has no default. A polygon is swept
/// by how far its outline moves outward, which is 0 as it stands.
Result<std::optional<double>> swept_number(const Level& level, const Place& place);

/// The numbers that are most often worth a sweep: the size and speed of what the player minds.
std::vector<Place> likely_places(const Level& level);

struct SweepRange {
  double from = 0;
  double to = 0;
  double step = 1;
};

/// The nearest of 1, 2 and 5 times a power of ten.
double round_step(double rough);

/// About ten round steps around a swept_number(), within what its field allows.
SweepRange range_around(const Place& place, std::optional<double> number);

struct SweepPlan {
  Place place;
  std::vector<double> values;
  Contender contender;
  std::uint64_t first_seed = 0;
  std::size_t seeds = 1;
};

/// With the inputs of a run that began at the start, once for each value.
SweepPlan recorded_sweep(Place place, std::vector<double> values, const Recording& run);
SweepPlan bot_sweep(Place place, std::vector<double> values, std::string bot, std::size_t seeds);

struct SweepRow {
  double value = 0;
  std::vector<Trial> trials;  ///< In order of seed.
  Tally tally;
};

/// The run of a row that is most worth watching.
const Trial& telling_trial(const SweepRow& row);

/// Plays once for each value and seed, on all cores. Fails, before playing, if a value makes the
/// level invalid. If it is wound up, it has the rows that had finished.
Task<Result<std::vector<SweepRow>>> run_sweep(Level level, Assets assets, SweepPlan plan);

/// For one run a value: "survives up to 3.5; dies on tick 812 at 4".
std::string sweep_summary(const std::vector<SweepRow>& rows);

}  // namespace kasuri
