#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

// The loops that run over every object. kernel_loops.hpp makes each for four lanes, which SSE2,
// NEON and WebAssembly have, and for AVX2's eight. All give the same bits.

namespace kasuri {

/// Arrays that a kernel writes, or reads by whole vectors, have this many spare elements.
constexpr std::size_t spare_lanes = 8;

struct Box {
  float left = 0;
  float top = 0;
  float right = 0;
  float bottom = 0;
};

/// Parallel arrays of boxes.
struct BoxArrays {
  float* left = nullptr;
  float* top = nullptr;
  float* right = nullptr;
  float* bottom = nullptr;

  Box operator[](std::size_t i) const { return {left[i], top[i], right[i], bottom[i]}; }

  void set(std::size_t i, Box box) const {
    left[i] = box.left;
    top[i] = box.top;
    right[i] = box.right;
    bottom[i] = box.bottom;
  }
};

/// A pool's hot arrays.
struct Movers {
  float* x = nullptr;
  float* y = nullptr;
  const float* dx = nullptr;
  const float* dy = nullptr;
  std::uint32_t count = 0;
};

struct Moved {
  std::uint32_t outside = 0;  ///< How many indices were written.
  float fastest_x = 0;
  float fastest_y = 0;
};

/// Turns a coordinate into a column or a row.
struct CellAxis {
  float origin = 0;
  float per_pixel = 0;
  float last = 0;

  std::uint32_t operator()(float coordinate) const {
    const float cell = (coordinate - origin) * per_pixel;
    return static_cast<std::uint32_t>(
        static_cast<std::int32_t>(cell > 0 ? (cell < last ? cell : last) : 0));
  }
};

/// Boxes sorted by the cell of their top left corners, so that a run of cells in a row is a run of
/// boxes.
struct GridView {
  BoxArrays boxes;
  const std::uint32_t* indices = nullptr;
  const std::uint32_t* starts = nullptr;  ///< For each cell, and one past the last.
  std::uint32_t count = 0;
  std::uint32_t columns = 1;
  CellAxis column;
  CellAxis row;
  float widest = 0;
  float tallest = 0;
};

/// Pairs of indices, as two arrays.
struct PairArrays {
  std::uint32_t* who = nullptr;
  std::uint32_t* other = nullptr;
  std::size_t count = 0;
  std::size_t capacity = 0;

  /// How many more boxes and rows of cells a search may look at. It gives up below 0.
  std::int64_t looks_left = 0;
};

/// What Kernels::cover gives for one object.
inline Box covered_by(const Movers& movers, std::size_t i, bool swept, float reach_x,
                      float reach_y) {
  const float x = movers.x[i];
  const float y = movers.y[i];
  const float from_x = swept ? x - movers.dx[i] : x;
  const float from_y = swept ? y - movers.dy[i] : y;
  return {std::min(x, from_x) - reach_x, std::min(y, from_y) - reach_y,
          std::max(x, from_x) + reach_x, std::max(y, from_y) + reach_y};
}

/// Whether one more box can be searched for.
inline bool can_go_on(const GridView& grid, const PairArrays& pairs) {
  return pairs.count + grid.count + spare_lanes <= pairs.capacity && pairs.looks_left >= 0;
}

struct Kernels {
  /// Adds each motion to its position, and lists those that end outside (0, 0) to (width, height).
  Moved (*move)(Movers movers, float width, float height, std::uint32_t* outside);

  /// Lists the positions within a box. Gives how many.
  std::uint32_t (*scan)(Movers movers, Box box, std::uint32_t* found);

  /// The box that each covers: around its position, or, if `swept`, the motion that led there.
  void (*cover)(Movers movers, bool swept, float reach_x, float reach_y, BoxArrays boxes);

  /// The cell of each box's top left corner.
  void (*cells)(BoxArrays boxes, std::uint32_t count, const GridView& grid, std::uint32_t* cells);

  /// Pairs each box from `first` on with those in the grid that it meets, in order of box. Stops
  /// early when `pairs` may fill up or has no looks left, and gives the box to go on from.
  std::uint32_t (*query)(const GridView& grid, BoxArrays boxes, std::uint32_t first,
                         std::uint32_t count, PairArrays& pairs);
};

const Kernels& portable_kernels();

/// The portable ones where the processor has no AVX2.
const Kernels& fastest_kernels();

}  // namespace kasuri
