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

}  // namespace kasuri
