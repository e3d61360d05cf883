#include "editor/fit/coverage.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace kasuri {

Coverage::Coverage(const Mask& mask)
    : origin_(mask.origin), cell_(mask.cell), width_(mask.width), height_(mask.height) {
  for (int y = 0; y < height_; ++y) {
    double sum = 0;
    double integral = 0;
    // One more than the edges, so that the last has a slope too.
    for (int x = 0; x <= width_ + 1; ++x) {
      sums_.push_back(sum);
      integrals_.push_back(integral);
      const double value = x < width_ ? mask.cells[mask.index(x, y)] : 0;
      integral += sum + value / 2;
      sum += value;
    }
    total_ += sum * cell_.x * cell_.y;
  }
}

double Coverage::mean_sum(int row, double from, double to) const {
  const std::size_t first = static_cast<std::size_t>(row) * static_cast<std::size_t>(width_ + 2);
  const double* sums = &sums_[first];
  const double* integrals = &integrals_[first];
  const auto column = [&](double x) { return x < width_ ? static_cast<int>(x) : width_; };

  if (std::abs(to - from) < 1e-5) {
    if (from <= 0) return 0;
    const int at = column(from);
    return sums[at] + (sums[at + 1] - sums[at]) * ((from + to) / 2 - at);
  }

  const auto integral = [&](double x) {
    if (x <= 0) return 0.0;
    const int at = column(x);
    const double past = x - at;
    return integrals[at] + past * (sums[at] + (sums[at + 1] - sums[at]) * past / 2);
  };
  return (integral(to) - integral(from)) / (to - from);
}

double Coverage::beside(Vec2 from, Vec2 to) const {
  if (from.y > to.y) return -beside(to, from);

  const Vec2 a{(from.x - origin_.x) / cell_.x, (from.y - origin_.y) / cell_.y};
  const Vec2 b{(to.x - origin_.x) / cell_.x, (to.y - origin_.y) / cell_.y};
  const double end = std::min<double>(b.y, height_);
  double top = std::max(a.y, 0.0);
  if (top >= end) return 0;

  const double slope = (b.x - a.x) / (b.y - a.y);
  double sum = 0;
  for (int row = static_cast<int>(top); top < end; ++row) {
    const double bottom = row + 1 < end ? row + 1 : end;
    sum += (bottom - top) * mean_sum(row, a.x + (top - a.y) * slope, a.x + (bottom - a.y) * slope);
    top = bottom;
  }
  return sum * cell_.x * cell_.y;
}

double Coverage::within(std::span<const Vec2> polygon) const {
  double sum = 0;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    sum += beside(polygon[i], polygon[(i + 1) % polygon.size()]);
  }
  return sum;
}

}  // namespace kasuri
