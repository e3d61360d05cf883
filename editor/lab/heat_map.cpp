#include "editor/lab/heat_map.hpp"

#include <algorithm>
#include <cmath>

namespace kasuri {
namespace {

constexpr double finest_heat_cell = 6;
constexpr double most_heat_cells = 200'000;
constexpr int spot_cells = 4;

}  // namespace

HeatMap::HeatMap(Vec2 field_size)
    : cell_(std::max(finest_heat_cell,
                     std::ceil(std::sqrt(field_size.x * field_size.y / most_heat_cells)))),
      columns_(static_cast<int>(std::ceil(field_size.x / cell_))),
      rows_(static_cast<int>(std::ceil(field_size.y / cell_))),
      counts_(index_of(0, rows_)) {}

int HeatMap::cell_of(double coordinate, int count) const {
  return static_cast<int>(std::clamp(coordinate / cell_, 0.0, count - 1.0));
}

std::size_t HeatMap::index_of(int column, int row) const {
  return static_cast<std::size_t>(row) * static_cast<std::size_t>(columns_) +
         static_cast<std::size_t>(column);
}

void HeatMap::add(Rect area) {
  if (!area.overlaps({{}, {columns_ * cell_, rows_ * cell_}})) return;

  const int left = cell_of(area.min.x, columns_);
  const int right = cell_of(area.max.x, columns_);
  const int bottom = cell_of(area.max.y, rows_);
  for (int row = cell_of(area.min.y, rows_); row <= bottom; ++row) {
    for (int column = left; column <= right; ++column) {
      ++counts_[index_of(column, row)];
    }
  }
}

void HeatMap::add(const Shape& shape) {
  const Rect area = shape.bounds();
  if (shape.is_upright() || std::min(area.size().x, area.size().y) < 2 * cell_) return add(area);
  if (!area.overlaps({{}, {columns_ * cell_, rows_ * cell_}})) return;

  const int right = cell_of(area.max.x, columns_);
  const int bottom = cell_of(area.max.y, rows_);
  for (int row = cell_of(area.min.y, rows_); row <= bottom; ++row) {
    for (int column = cell_of(area.min.x, columns_); column <= right;) {
      // All squares that are nearer than the outline are on the same side of it.
      const Shape square = Shape::circle(Vec2{column + 0.5, row + 0.5} * cell_, 0.6 * cell_);
      const double gap = gap_between(square, shape).distance;
      const int last = std::min(column + static_cast<int>(std::abs(gap) / cell_), right);
      for (; column <= last; ++column) {
        if (gap < 0) ++counts_[index_of(column, row)];
      }
    }
  }
}

void HeatMap::add_spot(Vec2 at) {
  const int x = cell_of(at.x, columns_);
  const int y = cell_of(at.y, rows_);
  for (int row = std::max(0, y - spot_cells); row <= std::min(rows_ - 1, y + spot_cells); ++row) {
    for (int column = std::max(0, x - spot_cells); column <= std::min(columns_ - 1, x + spot_cells);
         ++column) {
      const int weight =
          spot_cells * spot_cells + 1 - (row - y) * (row - y) - (column - x) * (column - x);
      if (weight > 0) counts_[index_of(column, row)] += static_cast<std::uint64_t>(weight * weight);
    }
  }
}

void HeatMap::add(const HeatMap& other) {
  std::ranges::transform(counts_, other.counts_, counts_.begin(), std::plus());
}

std::uint64_t HeatMap::at(int column, int row) const {
  return counts_[index_of(column, row)];
}

std::uint64_t HeatMap::at(Vec2 point) const {
  return at(cell_of(point.x, columns_), cell_of(point.y, rows_));
}

std::uint64_t HeatMap::percentile(double share) const {
  std::vector<std::uint64_t> counts = counts_;
  std::erase(counts, 0);
  if (counts.empty()) return 0;

  const auto nth = counts.begin() + std::lround(share * static_cast<double>(counts.size() - 1));
  std::ranges::nth_element(counts, nth);
  return *nth;
}

std::uint64_t HeatMap::peak() const {
  return counts_.empty() ? 0 : std::ranges::max(counts_);
}

}  // namespace kasuri
