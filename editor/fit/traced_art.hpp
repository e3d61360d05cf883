#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "editor/fit/coverage.hpp"

namespace kasuri {

/// What tracing any shape needs to know of a silhouette.
struct TracedArt {
  /// The mask must have a set cell.
  explicit TracedArt(const Mask& silhouette);

  Mask mask;  ///< Without holes.
  Coverage coverage;
  std::vector<Vec2> hull;
  std::vector<double> depths;
  double greatest_depth = 0;
  Vec2 deepest;
  double extent = 0;  ///< The longer of its sides.
  double step = 0;    ///< What tidy numbers are multiples of. It is a power of two.

  /// Cells at the edge are less deep than this, and all others are deeper.
  double rim() const { return 0.6 * std::min(mask.cell.x, mask.cell.y); }
};

/// Adding zero turns a negative zero, which a file would show, into a plain one.
inline double snapped(double number, double step) {
  return std::round(number / step) * step + 0.0;
}

inline Vec2 snapped(Vec2 point, double step) {
  return {snapped(point.x, step), snapped(point.y, step)};
}

}  // namespace kasuri
