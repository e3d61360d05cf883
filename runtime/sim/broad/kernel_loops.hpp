#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "runtime/sim/broad/kernels.hpp"

// The kernels, written once in the compiler's vector types. `Lanes` gives
//   width, Floats, Ints
//   mask(Ints)        a bit for each lane in which a comparison held
//   lanes_set(mask)   the numbers of those lanes, from the first lane on
//   count_set(mask)
//
// A file that makes them for a newer processor defines KASURI_KERNEL as its `target` attribute. A
// compiler flag would also reach the inline functions that the file shares with others.
#ifndef KASURI_KERNEL
#define KASURI_KERNEL
#endif
#define KASURI_KERNEL_PART KASURI_KERNEL __attribute__((always_inline)) inline

namespace kasuri {

template <class Lanes>
class KernelLoops {
 public:
  static constexpr Kernels all() { return {move, scan, cover, cells, query}; }

 private:
  using Floats = typename Lanes::Floats;
  using Ints = typename Lanes::Ints;
  static constexpr std::uint32_t width = Lanes::width;

  /// A test that seldom holds is first made of so many objects together.
  static constexpr std::uint32_t block = 4 * width;

  KASURI_KERNEL_PART static Floats load(const float* from) {
    Floats lanes;
    std::memcpy(&lanes, from, sizeof lanes);
    return lanes;
  }

  template <class T, class Vector>
  KASURI_KERNEL_PART static void store(T* to, Vector lanes) {
    std::memcpy(to, &lanes, sizeof lanes);
  }

  KASURI_KERNEL_PART static Floats spread(float value) { return value - Floats{}; }
  KASURI_KERNEL_PART static Ints spread(std::uint32_t value) {
    return static_cast<std::int32_t>(value) + Ints{};
  }

  KASURI_KERNEL_PART static Floats lower(Floats a, Floats b) { return a < b ? a : b; }
  KASURI_KERNEL_PART static Floats higher(Floats a, Floats b) {
#ifdef __wasm_simd128__
    // The same, but older Clang does not find this instruction by itself.
    return __builtin_wasm_pmax_f32x4(b, a);
#else
    return b < a ? a : b;
#endif
  }

  KASURI_KERNEL_PART static Floats magnitude(Floats lanes) {
    return reinterpret_cast<Floats>(reinterpret_cast<Ints>(lanes) & 0x7fffffff);
  }

  KASURI_KERNEL_PART static float highest(Floats lanes) {
    float most = lanes[0];
    for (std::uint32_t lane = 1; lane < width; ++lane) {
      const float next = lanes[lane];
      most = std::max(most, next);
    }
    return most;
  }

  /// Appends `first` plus each lane of the mask, without a branch. Gives how many.
  KASURI_KERNEL_PART static std::uint32_t append(std::uint32_t* to, std::uint32_t first,
                                                 unsigned mask) {
    store(to, Lanes::lanes_set(mask) + spread(first));
    return Lanes::count_set(mask);
  }

  KASURI_KERNEL_PART static unsigned leaving(Floats least, Floats x, Floats y, Floats right,
                                             Floats bottom) {
    return Lanes::mask((least < Floats{}) | (right <= x) | (bottom <= y));
  }

  KASURI_KERNEL static Moved move(Movers movers, float view_width, float view_height,
                                  std::uint32_t* outside) {
    const Floats right = spread(view_width);
    const Floats bottom = spread(view_height);
    Floats fastest_x{};
    Floats fastest_y{};
    Moved moved;

    std::size_t i = 0;
    while (i + block <= movers.count) {
      // Which blocks have one outside cannot be predicted. So they are noted, and gone back to
      // while they are still in the cache.
      std::uint32_t noted[33];
      std::size_t noted_count = 0;
      const std::size_t end = std::min<std::size_t>(movers.count, i + std::size_t{32} * block);
      for (; i + block <= end; i += block) {
        Floats x[4];
        Floats y[4];
#pragma GCC unroll 4
        for (std::size_t part = 0; part < 4; ++part) {
          const std::size_t at = i + part * width;
          const Floats dx = load(movers.dx + at);
          const Floats dy = load(movers.dy + at);
          x[part] = load(movers.x + at) + dx;
          y[part] = load(movers.y + at) + dy;
          store(movers.x + at, x[part]);
          store(movers.y + at, y[part]);
          fastest_x = higher(fastest_x, magnitude(dx));
          fastest_y = higher(fastest_y, magnitude(dy));
        }
        const Floats least = lower(lower(lower(x[0], y[0]), lower(x[1], y[1])),
                                   lower(lower(x[2], y[2]), lower(x[3], y[3])));
        const unsigned mask =
            leaving(least, higher(higher(x[0], x[1]), higher(x[2], x[3])),
                    higher(higher(y[0], y[1]), higher(y[2], y[3])), right, bottom);
        noted[noted_count] = static_cast<std::uint32_t>(i);
        noted_count += mask != 0 ? 1U : 0U;
      }

      for (std::size_t n = 0; n < noted_count; ++n) {
#pragma GCC unroll 4
        for (std::uint32_t part = 0; part < 4; ++part) {
          const std::uint32_t at = noted[n] + part * width;
          const Floats x = load(movers.x + at);
          const Floats y = load(movers.y + at);
          moved.outside +=
              append(outside + moved.outside, at, leaving(lower(x, y), x, y, right, bottom));
        }
      }
    }
    for (; i + width <= movers.count; i += width) {
      const Floats dx = load(movers.dx + i);
      const Floats dy = load(movers.dy + i);
      const Floats x = load(movers.x + i) + dx;
      const Floats y = load(movers.y + i) + dy;
      store(movers.x + i, x);
      store(movers.y + i, y);
      fastest_x = higher(fastest_x, magnitude(dx));
      fastest_y = higher(fastest_y, magnitude(dy));
      moved.outside += append(outside + moved.outside, static_cast<std::uint32_t>(i),
                              leaving(lower(x, y), x, y, right, bottom));
    }
    if (i > 0) {
      moved.fastest_x = highest(fastest_x);
      moved.fastest_y = highest(fastest_y);
    }

    // A pool's arrays have no spare elements, so the last few go one by one.
    for (; i < movers.count; ++i) {
      const float x = movers.x[i] += movers.dx[i];
      const float y = movers.y[i] += movers.dy[i];
      moved.fastest_x = std::max(moved.fastest_x, std::abs(movers.dx[i]));
      moved.fastest_y = std::max(moved.fastest_y, std::abs(movers.dy[i]));
      if (x < 0 || x >= view_width || y < 0 || y >= view_height) {
        outside[moved.outside++] = static_cast<std::uint32_t>(i);
      }
    }
    return moved;
  }

  /// A box in each lane.
  struct Boxes {
    Floats left;
    Floats top;
    Floats right;
    Floats bottom;
  };

  KASURI_KERNEL_PART static Boxes spread(Box box) {
    return {spread(box.left), spread(box.top), spread(box.right), spread(box.bottom)};
  }

  KASURI_KERNEL_PART static Ints meeting(const Boxes& a, const Boxes& b) {
    return (a.left <= b.right) & (b.left <= a.right) & (a.top <= b.bottom) & (b.top <= a.bottom);
  }

  KASURI_KERNEL_PART static Ints within(const Movers& movers, std::size_t at, const Boxes& box) {
    const Floats x = load(movers.x + at);
    const Floats y = load(movers.y + at);
    return meeting({x, y, x, y}, box);
  }

  KASURI_KERNEL static std::uint32_t scan(Movers movers, Box box, std::uint32_t* found) {
    const Boxes wanted = spread(box);
    std::uint32_t count = 0;

    std::size_t i = 0;
    for (; i + block <= movers.count; i += block) {
      Ints hits[4];
#pragma GCC unroll 4
      for (std::size_t part = 0; part < 4; ++part) {
        hits[part] = within(movers, i + part * width, wanted);
      }
      if (Lanes::mask(hits[0] | hits[1] | hits[2] | hits[3]) == 0) continue;
#pragma GCC unroll 4
      for (std::uint32_t part = 0; part < 4; ++part) {
        count += append(found + count, static_cast<std::uint32_t>(i) + part * width,
                        Lanes::mask(hits[part]));
      }
    }

    // The last vector steps back to end with the arrays, and drops the lanes that it has seen.
    for (; i < movers.count && width <= movers.count; i += width) {
      const std::size_t at = std::min<std::size_t>(i, movers.count - width);
      count += append(found + count, static_cast<std::uint32_t>(i),
                      Lanes::mask(within(movers, at, wanted)) >> (i - at));
    }
    for (; i < movers.count; ++i) {
      const float x = movers.x[i];
      const float y = movers.y[i];
      const float across = std::min(x - box.left, box.right - x);
      const float down = std::min(y - box.top, box.bottom - y);
      if (std::min(across, down) >= 0) found[count++] = static_cast<std::uint32_t>(i);
    }
    return count;
  }

  KASURI_KERNEL_PART static void cover_axis(const float* position, const float* motion, bool swept,
                                            Floats reach, float* low, float* high) {
    const Floats end = load(position);
    const Floats from = swept ? end - load(motion) : end;
    store(low, lower(end, from) - reach);
    store(high, higher(end, from) + reach);
  }

  KASURI_KERNEL static void cover(Movers movers, bool swept, float reach_x, float reach_y,
                                  BoxArrays boxes) {
    std::size_t i = 0;
    for (; i + width <= movers.count; i += width) {
      cover_axis(movers.x + i, movers.dx + i, swept, spread(reach_x), boxes.left + i,
                 boxes.right + i);
      cover_axis(movers.y + i, movers.dy + i, swept, spread(reach_y), boxes.top + i,
                 boxes.bottom + i);
    }
    for (; i < movers.count; ++i) {
      boxes.set(i, covered_by(movers, i, swept, reach_x, reach_y));
    }
  }

  /// The columns or the rows that coordinates are in.
  KASURI_KERNEL_PART static Ints cells_on(const CellAxis& axis, Floats coordinates) {
    const Floats cell = (coordinates - axis.origin) * axis.per_pixel;
    return __builtin_convertvector(lower(higher(cell, Floats{}), spread(axis.last)), Ints);
  }

  /// It multiplies as floats, which SSE2 can, and which is exact for up to 2,048 rows and columns.
  KASURI_KERNEL_PART static Ints cells_at(const GridView& grid, Ints rows, Ints columns) {
    const Floats before = __builtin_convertvector(rows, Floats) * static_cast<float>(grid.columns);
    return __builtin_convertvector(before, Ints) + columns;
  }

  KASURI_KERNEL static void cells(BoxArrays boxes, std::uint32_t count, const GridView& shared_grid,
                                  std::uint32_t* found) {
    const GridView grid = shared_grid;
    for (std::size_t i = 0; i < count; i += width) {
      store(found + i, cells_at(grid, cells_on(grid.row, load(boxes.top + i)),
                                cells_on(grid.column, load(boxes.left + i))));
    }
  }

  /// A bit for each of eight boxes of the grid that a box meets.
  KASURI_KERNEL_PART static unsigned met_by(const Boxes& probe, const BoxArrays& grid,
                                            std::size_t first) {
    unsigned met = 0;
#pragma GCC unroll 2
    for (std::uint32_t lane = 0; lane < 8; lane += width) {
      const std::size_t at = first + lane;
      const Boxes run{load(grid.left + at), load(grid.top + at), load(grid.right + at),
                      load(grid.bottom + at)};
      met |= Lanes::mask(meeting(run, probe)) << lane;
    }
    return met;
  }

  /// Pairs `who` with the places of those that it met, of the first so many of eight.
  KASURI_KERNEL_PART static void add_pairs(Ints who, std::uint32_t first, unsigned met,
                                           std::uint32_t length, PairArrays& pairs) {
    met &= (1U << std::min(length, 8U)) - 1;
#pragma GCC unroll 2
    for (std::uint32_t lane = 0; lane < 8; lane += width) {
      store(pairs.who + pairs.count, who);
      pairs.count +=
          append(pairs.other + pairs.count, first + lane, (met >> lane) & ((1U << width) - 1));
    }
  }

  /// Pairs a box with those that it meets in a run of the grid. Where `hits_are_rare`, a branch is
  /// cheaper than storing nothing.
  template <bool hits_are_rare = false>
  KASURI_KERNEL_PART static void probe_run(const BoxArrays& grid, const Boxes& probe, Ints who,
                                           std::uint32_t first, std::uint32_t end,
                                           PairArrays& pairs) {
    for (; first < end; first += 8) {
      const unsigned met = met_by(probe, grid, first);
      if (!hits_are_rare || met != 0) add_pairs(who, first, met, end - first, pairs);
    }
  }

  KASURI_KERNEL_PART static void prefetch_run(const BoxArrays& grid, std::uint32_t first) {
    __builtin_prefetch(grid.left + first);
    __builtin_prefetch(grid.top + first);
    __builtin_prefetch(grid.right + first);
    __builtin_prefetch(grid.bottom + first);
  }

  /// Where in a grid each of a batch of boxes must be looked for.
  struct Searches {
    static constexpr std::uint32_t most = 256;
    std::uint32_t first_cell[most];
    std::uint32_t columns[most];
    std::uint32_t more_rows[most];
  };

  KASURI_KERNEL_PART static void plan(const GridView& grid, BoxArrays boxes, std::size_t first,
                                      std::uint32_t count, Searches& searches) {
    for (std::uint32_t i = 0; i < count; i += width) {
      const Ints left = cells_on(grid.column, load(boxes.left + first + i) - grid.widest);
      const Ints top = cells_on(grid.row, load(boxes.top + first + i) - grid.tallest);
      const Ints right = cells_on(grid.column, load(boxes.right + first + i));
      const Ints bottom = cells_on(grid.row, load(boxes.bottom + first + i));
      store(searches.first_cell + i, cells_at(grid, top, left));
      store(searches.columns + i, right - left + 1);
      store(searches.more_rows + i, bottom - top);
    }
  }

  /// The boxes of one row of cells that a search must look at.
  struct Run {
    std::uint32_t first;
    std::uint32_t length;
    unsigned met;  ///< Of the first eight.
  };

  /// Most searches span two rows, with eight boxes or fewer in each. So just that much is tested
  /// with no branch, even if a run is empty. Each loop waits for memory only once, which lets the
  /// processor work on many searches at a time.
  KASURI_KERNEL_PART static void begin_searches(const GridView& grid, BoxArrays boxes,
                                                std::uint32_t first, std::uint32_t count,
                                                const Searches& searches, Run (*runs)[2]) {
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::uint32_t columns = searches.columns[i];
      const std::uint32_t has_second = searches.more_rows[i] == 0 ? 0 : ~0U;
      const std::uint32_t* upper = grid.starts + searches.first_cell[i];
      const std::uint32_t* below = upper + (grid.columns & has_second);
      runs[i][0].first = upper[0];
      runs[i][0].length = upper[columns] - upper[0];
      runs[i][1].first = below[0];
      runs[i][1].length = below[columns & has_second] - below[0];
    }

    // A large grid is out of the cache, so the runs of a box further on are sent for.
    constexpr std::uint32_t ahead = 8;
    const std::uint32_t sent_for = grid.count > 30'000 ? count : 0;
    for (std::uint32_t i = 0; i < count; ++i) {
      if (i + ahead < sent_for) {
        prefetch_run(grid.boxes, runs[i + ahead][0].first);
        prefetch_run(grid.boxes, runs[i + ahead][1].first);
      }
      const Boxes probe = spread(boxes[first + i]);
      runs[i][0].met = met_by(probe, grid.boxes, runs[i][0].first);
      runs[i][1].met = met_by(probe, grid.boxes, runs[i][1].first);
    }
  }

  /// Gives the box to go on from.
  KASURI_KERNEL_PART static std::uint32_t search_batch(const GridView& grid, BoxArrays boxes,
                                                       std::uint32_t first, std::uint32_t count,
                                                       PairArrays& pairs) {
    Searches searches;
    Run runs[Searches::most][2];
    plan(grid, boxes, first, count, searches);
    begin_searches(grid, boxes, first, count, searches, runs);

    std::uint32_t i = 0;
    for (; i < count && can_go_on(grid, pairs); ++i) {
      const Ints who = spread(first + i);
      const std::uint32_t more = searches.more_rows[i];
      pairs.looks_left -= more + 1;
#pragma GCC unroll 2
      for (const Run& run : runs[i]) {
        pairs.looks_left -= run.length;
        add_pairs(who, run.first, run.met, run.length, pairs);
        if (run.length <= 8) [[likely]]
          continue;
        probe_run(grid.boxes, spread(boxes[first + i]), who, run.first + 8, run.first + run.length,
                  pairs);
      }

      for (std::size_t row = 2; row <= more; ++row) {
        const std::uint32_t* starts = grid.starts + searches.first_cell[i] + row * grid.columns;
        const std::uint32_t end = starts[searches.columns[i]];
        pairs.looks_left -= end - starts[0];
        probe_run(grid.boxes, spread(boxes[first + i]), who, starts[0], end, pairs);
      }
    }
    return first + i;
  }

  KASURI_KERNEL static std::uint32_t query(const GridView& shared_grid, BoxArrays boxes,
                                           std::uint32_t first, std::uint32_t count,
                                           PairArrays& shared_pairs) {
    // Copies, which the compiler knows that the stores cannot change.
    const GridView grid = shared_grid;
    PairArrays pairs = shared_pairs;

    std::uint32_t who = first;
    if (grid.columns == 1 && grid.row.last == 0) {
      for (; who < count && can_go_on(grid, pairs); ++who) {
        pairs.looks_left -= grid.count + 1;
        probe_run<true>(grid.boxes, spread(boxes[who]), spread(who), 0, grid.count, pairs);
      }
    }
    while (who < count && can_go_on(grid, pairs)) {
      const std::uint32_t left = count - who;
      who = search_batch(grid, boxes, who, left < Searches::most ? left : Searches::most, pairs);
    }

    for (std::size_t i = shared_pairs.count; i < pairs.count; ++i) {
      pairs.other[i] = grid.indices[pairs.other[i]];
    }
    shared_pairs = pairs;
    return who;
  }
};

}  // namespace kasuri
