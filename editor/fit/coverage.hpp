#pragma once

#include <span>
#include <vector>

#include "editor/fit/mask.hpp"

namespace kasuri {

/// Measures how much of a mask lies within a polygon, exactly, in a time that goes with the length
/// of its sides and not with its area. A cell counts as many times as its value says.
class Coverage {
 public:
  explicit Coverage(const Mask& mask);

  double total() const { return total_; }

  /// Negative for points that go anticlockwise.
  double within(std::span<const Vec2> polygon) const;

  /// What one side adds to within(). By Green's theorem, that is all of the mask to its left.
  double beside(Vec2 from, Vec2 to) const;

 private:
  /// The mean, between two places in a row, of the sum of all cells to the left.
  double mean_sum(int row, double from, double to) const;

  Vec2 origin_;
  Vec2 cell_;
  int width_;
  int height_;
  double total_ = 0;
  std::vector<double> sums_;       ///< For each row, at each edge between cells.
  std::vector<double> integrals_;  ///< Of `sums_`, along the row.
};

}  // namespace kasuri
