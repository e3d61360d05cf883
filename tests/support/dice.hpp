#pragma once

#include <cstdint>

#include "shared/geometry/hash.hpp"

namespace kasuri::testing {

/// Seeded random numbers that are the same with every standard library.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : seed_(seed) {}

  double between(double low, double high) {
    return low + (high - low) * unit_interval(mix(seed_, ++draws_));
  }

  /// From `low` to `high`, with both ends.
  int whole(int low, int high) { return low + static_cast<int>(between(0, high - low + 1)); }

 private:
  std::uint64_t seed_;
  std::uint64_t draws_ = 0;
};

}  // namespace kasuri::testing
