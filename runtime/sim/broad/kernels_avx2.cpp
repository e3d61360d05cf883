#include "runtime/sim/broad/kernels.hpp"

// Not on Windows, where GCC does not align the stack for AVX (its bug 54412).
#if defined(__x86_64__) && !defined(_WIN32)

#include <immintrin.h>

#include <algorithm>
#include <array>

#define KASURI_AVX2 __attribute__((target("avx2,popcnt")))
#define KASURI_AVX2_INLINE __attribute__((target("avx2,popcnt"), always_inline)) inline

namespace kasuri {

namespace {

/// For each mask of eight lanes, the lanes that are set, a byte each.
constexpr std::array<std::uint64_t, 256> set_lanes = [] {
  std::array<std::uint64_t, 256> table{};
  for (unsigned mask = 0; mask < 256; ++mask) {
    for (unsigned lane = 8; lane-- > 0;) {
      if (((mask >> lane) & 1U) != 0) table[mask] = (table[mask] << 8U) | lane;
    }
  }
  return table;
}();

KASURI_AVX2_INLINE __m256i lanes_of(unsigned mask) {
  return _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(static_cast<long long>(set_lanes[mask])));
}

KASURI_AVX2_INLINE __m256i all_lanes(std::uint32_t value) {
  return _mm256_set1_epi32(static_cast<int>(value));
}

KASURI_AVX2_INLINE void store_lanes(std::uint32_t* to, __m256i lanes) {
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(to), lanes);
}

KASURI_AVX2_INLINE unsigned mask_of_lanes(__m256 test) {
  return static_cast<unsigned>(_mm256_movemask_ps(test));
}

KASURI_AVX2_INLINE __m256 at_most(__m256 a, __m256 b) {
  return _mm256_cmp_ps(a, b, _CMP_LE_OQ);
}

/// Appends `first` plus each lane that is set, without a branch.
KASURI_AVX2_INLINE std::uint32_t append_lanes(std::uint32_t* list, std::uint32_t count,
                                              std::uint32_t first, unsigned mask) {
  store_lanes(list + count, _mm256_add_epi32(lanes_of(mask), all_lanes(first)));
  return count + static_cast<std::uint32_t>(__builtin_popcount(mask));
}

KASURI_AVX2_INLINE float highest_lane(__m256 lanes) {
  __m128 half = _mm_max_ps(_mm256_castps256_ps128(lanes), _mm256_extractf128_ps(lanes, 1));
  half = _mm_max_ps(half, _mm_movehl_ps(half, half));
  return _mm_cvtss_f32(_mm_max_ss(half, _mm_shuffle_ps(half, half, 1)));
}

KASURI_AVX2_INLINE __m256i cells_on(const CellAxis& axis, __m256 coordinates) {
  const __m256 cell = _mm256_mul_ps(_mm256_sub_ps(coordinates, _mm256_set1_ps(axis.origin)),
                                    _mm256_set1_ps(axis.per_pixel));
  return _mm256_cvttps_epi32(
      _mm256_min_ps(_mm256_max_ps(cell, _mm256_setzero_ps()), _mm256_set1_ps(axis.last)));
}

/// A pool's arrays have no spare elements, so the portable kernels take the last few.
Movers movers_from(Movers movers, std::uint32_t first) {
  return {movers.x + first, movers.y + first, movers.dx + first, movers.dy + first,
          movers.count - first};
}

void offset_indices(std::uint32_t* indices, std::uint32_t count, std::uint32_t by) {
  for (std::uint32_t i = 0; i < count; ++i) {
    indices[i] += by;
  }
}

KASURI_AVX2 Moved move_by_eights(Movers movers, float width, float height, std::uint32_t* outside) {
  const __m256 magnitude = _mm256_castsi256_ps(all_lanes(0x7fffffffU));
  const __m256 right = _mm256_set1_ps(width);
  const __m256 bottom = _mm256_set1_ps(height);
  __m256 fastest_x = _mm256_setzero_ps();
  __m256 fastest_y = _mm256_setzero_ps();
  std::uint32_t count = 0;

  std::uint32_t i = 0;
  for (; i + 8 <= movers.count; i += 8) {
    const __m256 dx = _mm256_loadu_ps(movers.dx + i);
    const __m256 dy = _mm256_loadu_ps(movers.dy + i);
    const __m256 x = _mm256_add_ps(_mm256_loadu_ps(movers.x + i), dx);
    const __m256 y = _mm256_add_ps(_mm256_loadu_ps(movers.y + i), dy);
    _mm256_storeu_ps(movers.x + i, x);
    _mm256_storeu_ps(movers.y + i, y);
    fastest_x = _mm256_max_ps(fastest_x, _mm256_and_ps(dx, magnitude));
    fastest_y = _mm256_max_ps(fastest_y, _mm256_and_ps(dy, magnitude));

    const __m256 before = _mm256_cmp_ps(_mm256_min_ps(x, y), _mm256_setzero_ps(), _CMP_LT_OQ);
    const unsigned mask =
        mask_of_lanes(_mm256_or_ps(before, _mm256_or_ps(at_most(right, x), at_most(bottom, y))));
    if (mask != 0) count = append_lanes(outside, count, i, mask);
  }

  const Moved most{count, highest_lane(fastest_x), highest_lane(fastest_y)};
  _mm256_zeroupper();
  const Moved rest =
      portable_kernels().move(movers_from(movers, i), width, height, outside + count);
  offset_indices(outside + count, rest.outside, i);
  return {count + rest.outside, std::max(most.fastest_x, rest.fastest_x),
          std::max(most.fastest_y, rest.fastest_y)};
}

KASURI_AVX2 std::uint32_t scan_by_eights(Movers movers, Box box, std::uint32_t* found) {
  const __m256 left = _mm256_set1_ps(box.left);
  const __m256 top = _mm256_set1_ps(box.top);
  const __m256 right = _mm256_set1_ps(box.right);
  const __m256 bottom = _mm256_set1_ps(box.bottom);
  std::uint32_t count = 0;

  std::uint32_t i = 0;
  for (; i + 8 <= movers.count; i += 8) {
    const __m256 x = _mm256_loadu_ps(movers.x + i);
    const __m256 y = _mm256_loadu_ps(movers.y + i);
    const unsigned mask =
        mask_of_lanes(_mm256_and_ps(_mm256_and_ps(at_most(left, x), at_most(x, right)),
                                    _mm256_and_ps(at_most(top, y), at_most(y, bottom))));
    if (mask != 0) count = append_lanes(found, count, i, mask);
  }

  _mm256_zeroupper();
  const std::uint32_t rest = portable_kernels().scan(movers_from(movers, i), box, found + count);
  offset_indices(found + count, rest, i);
  return count + rest;
}

KASURI_AVX2_INLINE void cover_axis(const float* position, const float* motion, bool swept,
                                   float reach, float* low, float* high) {
  const __m256 end = _mm256_loadu_ps(position);
  const __m256 from = swept ? _mm256_sub_ps(end, _mm256_loadu_ps(motion)) : end;
  _mm256_storeu_ps(low, _mm256_sub_ps(_mm256_min_ps(end, from), _mm256_set1_ps(reach)));
  _mm256_storeu_ps(high, _mm256_add_ps(_mm256_max_ps(end, from), _mm256_set1_ps(reach)));
}

KASURI_AVX2 void cover_by_eights(Movers movers, bool swept, float reach_x, float reach_y,
                                 BoxArrays boxes) {
  std::uint32_t i = 0;
  for (; i + 8 <= movers.count; i += 8) {
    cover_axis(movers.x + i, movers.dx + i, swept, reach_x, boxes.left + i, boxes.right + i);
    cover_axis(movers.y + i, movers.dy + i, swept, reach_y, boxes.top + i, boxes.bottom + i);
  }

  _mm256_zeroupper();
  portable_kernels().cover(movers_from(movers, i), swept, reach_x, reach_y,
                           {boxes.left + i, boxes.top + i, boxes.right + i, boxes.bottom + i});
}

KASURI_AVX2 void cells_by_eights(BoxArrays boxes, std::uint32_t count, const GridView& grid,
                                 std::uint32_t* cells) {
  const GridView local = grid;
  for (std::uint32_t i = 0; i < count; i += 8) {
    const __m256i row = cells_on(local.row, _mm256_loadu_ps(boxes.top + i));
    const __m256i column = cells_on(local.column, _mm256_loadu_ps(boxes.left + i));
    store_lanes(cells + i,
                _mm256_add_epi32(_mm256_mullo_epi32(row, all_lanes(local.columns)), column));
  }
}

/// One box, in every lane.
struct Probe {
  __m256 left;
  __m256 top;
  __m256 right;
  __m256 bottom;
  __m256i who;
};

KASURI_AVX2_INLINE Probe probe_of(BoxArrays boxes, std::uint32_t who) {
  return {_mm256_set1_ps(boxes.left[who]), _mm256_set1_ps(boxes.top[who]),
          _mm256_set1_ps(boxes.right[who]), _mm256_set1_ps(boxes.bottom[who]), all_lanes(who)};
}

/// Pairs a box with those that it meets in a run of the grid. Most runs fit one vector, so the
/// first is tested with no branch, even when the run is empty. Where `hits_are_rare`, a branch is
/// cheaper than storing nothing.
template <bool hits_are_rare = false>
KASURI_AVX2_INLINE void probe_run(const GridView& grid, const Probe& probe, std::uint32_t first,
                                  std::uint32_t end, PairArrays& pairs) {
  pairs.looks_left -= end - first;
  do {
    const __m256 across =
        _mm256_and_ps(at_most(_mm256_loadu_ps(grid.boxes.left + first), probe.right),
                      at_most(probe.left, _mm256_loadu_ps(grid.boxes.right + first)));
    const __m256 down =
        _mm256_and_ps(at_most(_mm256_loadu_ps(grid.boxes.top + first), probe.bottom),
                      at_most(probe.top, _mm256_loadu_ps(grid.boxes.bottom + first)));
    const unsigned in_run = (1U << std::min(end - first, 8U)) - 1;
    const unsigned mask = mask_of_lanes(_mm256_and_ps(across, down)) & in_run;

    if (!hits_are_rare || mask != 0) {
      const __m256i indices =
          _mm256_loadu_si256(reinterpret_cast<const __m256i*>(grid.indices + first));
      store_lanes(pairs.other + pairs.count, _mm256_permutevar8x32_epi32(indices, lanes_of(mask)));
      store_lanes(pairs.who + pairs.count, probe.who);
      pairs.count += static_cast<std::size_t>(__builtin_popcount(mask));
    }
    first += 8;
  } while (first < end);
}

KASURI_AVX2_INLINE void prefetch_run(const GridView& grid, std::uint32_t first) {
  __builtin_prefetch(grid.boxes.left + first);
  __builtin_prefetch(grid.boxes.top + first);
  __builtin_prefetch(grid.boxes.right + first);
  __builtin_prefetch(grid.boxes.bottom + first);
  __builtin_prefetch(grid.indices + first);
}

KASURI_AVX2 std::uint32_t query_by_eights(const GridView& shared_grid, BoxArrays boxes,
                                          std::uint32_t first, std::uint32_t count,
                                          PairArrays& shared_pairs) {
  // Copies, which the compiler knows that the stores cannot change.
  const GridView grid = shared_grid;
  PairArrays pairs = shared_pairs;
  const bool is_one_cell = grid.columns == 1 && grid.row.last == 0;

  // Where the runs lie is worked out for a batch of boxes at a time.
  constexpr std::uint32_t batch = 256;
  constexpr std::uint32_t look_ahead = 8;
  const bool is_large = grid.count > 30'000;
  std::uint32_t first_cells[batch];
  std::uint32_t widths[batch];
  std::uint32_t more_rows[batch];

  std::uint32_t who = first;
  for (; who < count && can_go_on(grid, pairs); ++who) {
    const std::uint32_t lane = (who - first) % batch;
    for (std::uint32_t i = 0; lane == 0 && i < batch && who + i < count; i += 8) {
      const std::uint32_t at = who + i;
      const __m256i left = cells_on(grid.column, _mm256_sub_ps(_mm256_loadu_ps(boxes.left + at),
                                                               _mm256_set1_ps(grid.widest)));
      const __m256i top = cells_on(
          grid.row, _mm256_sub_ps(_mm256_loadu_ps(boxes.top + at), _mm256_set1_ps(grid.tallest)));
      const __m256i right = cells_on(grid.column, _mm256_loadu_ps(boxes.right + at));
      const __m256i bottom = cells_on(grid.row, _mm256_loadu_ps(boxes.bottom + at));
      store_lanes(first_cells + i,
                  _mm256_add_epi32(_mm256_mullo_epi32(top, all_lanes(grid.columns)), left));
      store_lanes(widths + i, _mm256_add_epi32(_mm256_sub_epi32(right, left), all_lanes(1)));
      store_lanes(more_rows + i, _mm256_sub_epi32(bottom, top));
    }

    // A large grid is out of the cache, so the runs of a box further on are sent for now.
    if (is_large && lane + look_ahead < batch && who + look_ahead < count) {
      const std::uint32_t* later = grid.starts + first_cells[lane + look_ahead];
      prefetch_run(grid, later[0]);
      prefetch_run(grid, later[more_rows[lane + look_ahead] == 0 ? 0 : grid.columns]);
    }

    const Probe probe = probe_of(boxes, who);
    pairs.looks_left -= more_rows[lane] + 1;
    if (is_one_cell) {
      probe_run<true>(grid, probe, 0, grid.count, pairs);
      continue;
    }

    const std::uint32_t* starts = grid.starts + first_cells[lane];
    const std::uint32_t width = widths[lane];
    const std::uint32_t more = more_rows[lane];
    probe_run(grid, probe, starts[0], starts[width], pairs);

    // Whether there is a second row is hard to predict. Where there is none, an empty run stands
    // in.
    const std::uint32_t has_second = more == 0 ? 0 : ~0U;
    starts += grid.columns & has_second;
    probe_run(grid, probe, starts[0], starts[width & has_second], pairs);

    for (std::uint32_t row = 1; row < more; ++row) {
      starts += grid.columns;
      probe_run(grid, probe, starts[0], starts[width], pairs);
    }
  }

  shared_pairs = pairs;
  return who;
}

}  // namespace

const Kernels& fastest_kernels() {
  static constexpr Kernels avx2{move_by_eights, scan_by_eights, cover_by_eights, cells_by_eights,
                                query_by_eights};
  return __builtin_cpu_supports("avx2") ? avx2 : portable_kernels();
}

}  // namespace kasuri

#else

const kasuri::Kernels& kasuri::fastest_kernels() {
  return portable_kernels();
}

#endif
