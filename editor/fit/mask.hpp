#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "shared/geometry/vec2.hpp"

namespace kasuri {

/// A grid of cells that are set or clear, laid over a type's own coordinates.
struct Mask {
  Vec2 origin;      ///< Of its top left corner.
  Vec2 cell{1, 1};  ///< The size of a cell, which need not be square.
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> cells;  ///< Rows from the top. Zero is clear.

  bool has(int x, int y) const { return x >= 0 && y >= 0 && x < width && y < height; }

  std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(width) +
           static_cast<std::size_t>(x);
  }

  /// All is clear beyond the grid.
  bool at(int x, int y) const { return has(x, y) && cells[index(x, y)] != 0; }

  /// The top left corner of a cell.
  Vec2 corner(double x, double y) const { return origin + scaled({x, y}, cell); }

  Rect bounds() const { return {origin, corner(width, height)}; }
};

/// With every clear cell set that has no way out between set cells.
Mask without_holes(Mask mask);

/// For each cell, about how far its centre is from the outline; 0 for a clear one.
std::vector<double> depths_of(const Mask& mask);

/// Cells of twice the size, each set if any of its four is.
Mask coarser(const Mask& mask);

/// Makes one piece of `pieces`: the largest, with a bridge to each other that is worth one. Bridges
/// keep to the set cells of `ground` where they can. At a `toll` of 0 every piece is worth it; at 1
/// or more, none that needs a bridge over clear ground.
Mask joined(Mask pieces, const Mask& ground, double toll);

/// The outer edge of a mask in one piece, clockwise. It is a simple polygon: where two cells meet
/// only at a corner, it widens that into a neck.
std::vector<Vec2> outline_of(const Mask& mask);

/// The convex hull of the set cells, clockwise.
std::vector<Vec2> hull_of(const Mask& mask);

}  // namespace kasuri
