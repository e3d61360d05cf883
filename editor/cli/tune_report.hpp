#pragma once

#include <string>
#include <vector>

#include "editor/lab/sweep.hpp"

// What `kasuri tune` prints.

namespace kasuri {

std::string tune_json(const SweepPlan& plan, const std::vector<SweepRow>& rows);

/// The same rows, under a line of their keys. It holds numbers only.
std::string tune_csv(const std::vector<SweepRow>& rows);

std::string tune_table(const SweepPlan& plan, const std::vector<SweepRow>& rows);

/// The sweep of one of a pack's levels.
struct LevelSweep {
  std::string file;
  std::size_t number = 0;  ///< In the pack, from 1.
  std::vector<SweepRow> rows;
};

// The same for a pack. CSV has one more column, first: the level's number.
std::string tune_json(const SweepPlan& plan, const std::vector<LevelSweep>& sweeps);
std::string tune_csv(const std::vector<LevelSweep>& sweeps);
std::string tune_table(const SweepPlan& plan, const std::vector<LevelSweep>& sweeps);

}  // namespace kasuri
