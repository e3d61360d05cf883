#pragma once

#include <vector>

#include "runtime/stage/stage.hpp"

// What values counters and formulas can take. The answers err only towards too wide.

namespace kasuri::design {

struct Bounds {
  double least = 0;
  double most = 0;

  bool is_zero() const { return least == 0 && most == 0; }
};

/// What the level does with one counter.
struct CounterUse {
  /// One that nothing changes is a setting, which its designer may put anywhere within its limits.
  Bounds bounds;
  bool rises = false;
  bool falls = false;
  bool is_changed = false;  ///< Some action or cost names it.
  bool is_read = false;     ///< By a formula, or in a text.
};

/// Numbered as Stage::counter_names.
std::vector<CounterUse> counter_uses(const Stage& stage);

Bounds bounds_of(const Formula& formula, const std::vector<CounterUse>& counters);

}  // namespace kasuri::design
