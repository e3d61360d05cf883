#pragma once

#include <optional>
#include <string>
#include <vector>

#include "editor/lab/recording.hpp"

namespace kasuri {

/// The first event that one of two runs has and the other has not.
struct Divergence {
  int tick = 0;
  std::string before;  ///< What the old run had there; empty for nothing.
  std::string after;
  Key who = 0;
  Key other = 0;

  /// A ball went another way, so the recorded motion of the bar means little from here on.
  bool bounce = false;
};

/// What became of a run under an edited level.
struct Retuning {
  std::optional<Divergence> divergence;
  std::string old_outcome;
  std::string new_outcome;
  std::vector<Mark> old_deaths;
  int old_last_tick = 0;
  int deaths_spared = 0;  ///< Negative when there are more now.
};

/// "Lost on tick 812", "Survives all 900 ticks", ...
std::string outcome_text(const Recording& recording);

Retuning compare_runs(const Recording& before, const Recording& after);

}  // namespace kasuri
