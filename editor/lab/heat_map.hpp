#pragma once

#include <cstdint>
#include <vector>

#include "shared/geometry/shape.hpp"

namespace kasuri {

/// How often something happened in each square of the field. The counts are whole numbers, so they
/// add up the same in any order.
class HeatMap {
 public:
  HeatMap() = default;
  explicit HeatMap(Vec2 field_size);

  int columns() const { return columns_; }
  int rows() const { return rows_; }
  double cell() const { return cell_; }

  /// Counts once in each square that an area touches.
  void add(Rect area);

  /// The same, to within a square. The hollow of a polygon does not count.
  void add(const Shape& shape);

  /// Counts around a point, most in the middle. A point off the field counts at its edge.
  void add_spot(Vec2 at);

  void add(int column, int row, std::uint64_t count) { counts_[index_of(column, row)] += count; }

  /// Takes in a map of the same field.
  void add(const HeatMap& other);

  std::uint64_t at(int column, int row) const;
  std::uint64_t at(Vec2 point) const;
  std::uint64_t peak() const;

  /// The count that this share of the squares with any count stay within.
  std::uint64_t percentile(double share) const;

 private:
  int cell_of(double coordinate, int count) const;
  std::size_t index_of(int column, int row) const;

  double cell_ = 1;
  int columns_ = 0;
  int rows_ = 0;
  std::vector<std::uint64_t> counts_;
};

}  // namespace kasuri
