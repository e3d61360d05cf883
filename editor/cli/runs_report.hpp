#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "editor/lab/runs/deaths.hpp"

namespace kasuri {

/// What playtesters' runs say of one level.
struct LevelRuns {
  std::string name;
  std::string file;  ///< Empty if the designer's level was not given.

  /// The play_hash() of the designer's level. A run of any other is old.
  std::optional<std::uint64_t> version;
  StudiedRuns runs;
  std::optional<DeathVerdicts> verdicts;  ///< With a level or values to judge by.
};

struct RunsReport {
  std::size_t files = 0;
  std::size_t repeats = 0;  ///< Runs that an earlier file had too.
  std::vector<LevelRuns> levels;
};

std::string runs_json(const RunsReport& report);
std::string runs_table(const RunsReport& report);

}  // namespace kasuri
