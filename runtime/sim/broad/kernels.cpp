#include "runtime/sim/broad/kernels.hpp"

#include <algorithm>
#include <cmath>

namespace kasuri {

namespace {

Moved move_portably(Movers movers, float width, float height, std::uint32_t* outside) {
  Moved moved;
  for (std::uint32_t i = 0; i < movers.count; ++i) {
    const float x = movers.x[i] += movers.dx[i];
    const float y = movers.y[i] += movers.dy[i];
    moved.fastest_x = std::max(moved.fastest_x, std::abs(movers.dx[i]));
    moved.fastest_y = std::max(moved.fastest_y, std::abs(movers.dy[i]));
    if (x < 0 || x >= width || y < 0 || y >= height) outside[moved.outside++] = i;
  }
  return moved;
}

std::uint32_t scan_portably(Movers movers, Box box, std::uint32_t* found) {
  std::uint32_t count = 0;
  for (std::uint32_t i = 0; i < movers.count; ++i) {
    const float x = movers.x[i];
    const float y = movers.y[i];
    if (std::min(std::min(x - box.left, box.right - x), std::min(y - box.top, box.bottom - y)) >=
        0) {
      found[count++] = i;
    }
  }
  return count;
}

void cover_portably(Movers movers, bool swept, float reach_x, float reach_y, BoxArrays boxes) {
  for (std::uint32_t i = 0; i < movers.count; ++i) {
    boxes.set(i, covered_by(movers, i, swept, reach_x, reach_y));
  }
}

void cells_portably(BoxArrays boxes, std::uint32_t count, const GridView& grid,
                    std::uint32_t* cells) {
  for (std::uint32_t i = 0; i < count; ++i) {
    cells[i] = grid.row(boxes.top[i]) * grid.columns + grid.column(boxes.left[i]);
  }
}

std::uint32_t query_portably(const GridView& grid, BoxArrays boxes, std::uint32_t first,
                             std::uint32_t count, PairArrays& pairs) {
  std::uint32_t who = first;
  for (; who < count && can_go_on(grid, pairs); ++who) {
    const Box box = boxes[who];
    const std::uint32_t left = grid.column(box.left - grid.widest);
    const std::uint32_t right = grid.column(box.right);

    for (std::uint32_t row = grid.row(box.top - grid.tallest); row <= grid.row(box.bottom); ++row) {
      const std::uint32_t* starts = grid.starts + std::size_t{row} * grid.columns;
      pairs.looks_left -= starts[right + 1] - starts[left] + 1;
      for (std::uint32_t i = starts[left]; i < starts[right + 1]; ++i) {
        const Box item = grid.boxes[i];
        const float across = std::min(box.right - item.left, item.right - box.left);
        const float down = std::min(box.bottom - item.top, item.bottom - box.top);
        pairs.who[pairs.count] = who;
        pairs.other[pairs.count] = grid.indices[i];
        pairs.count += std::min(across, down) >= 0 ? 1U : 0U;
      }
    }
  }
  return who;
}

}  // namespace

const Kernels& portable_kernels() {
  static constexpr Kernels kernels{move_portably, scan_portably, cover_portably, cells_portably,
                                   query_portably};
  return kernels;
}

}  // namespace kasuri
