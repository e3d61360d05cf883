#include "runtime/sim/broad/grid.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>

#include "shared/geometry/lanes.hpp"

namespace kasuri {

namespace {

/// With so few boxes, or so few pairs, testing them all is quicker than sorting them into cells.
constexpr std::uint32_t few_boxes = 24;
constexpr std::uint64_t few_pairs = 12'000;

BoxList::Survey survey_of(const BoxList& list) {
  const BoxArrays boxes = list.arrays();
  const std::uint32_t stride = (list.size() / 48) | 1U;
  BoxList::Survey survey{0, {boxes.left[0], boxes.top[0], boxes.left[0], boxes.top[0]}};
  float sides[128];
  std::size_t count = 0;

  for (std::uint32_t i = 0; i < list.size(); i += stride) {
    const Box box = boxes[i];
    const Box& so_far = survey.corners;
    survey.corners = {std::min(so_far.left, box.left), std::min(so_far.top, box.top),
                      std::max(so_far.right, box.left), std::max(so_far.bottom, box.top)};
    sides[count++] = std::max(box.right - box.left, box.bottom - box.top);
  }

  // The upper quartile, so that neither a boss nor a few specks set the scale.
  std::nth_element(sides, sides + count * 3 / 4, sides + count);
  survey.usual_side = sides[count * 3 / 4];
  return survey;
}

/// Copies the boxes that `order` names. Four go together, which spares three stores in four.
void gather_boxes(BoxArrays from, const std::uint32_t* order, std::size_t count, BoxArrays to) {
  std::size_t i = 0;
  for (; i + 4 <= count; i += 4) {
    const std::size_t a = order[i];
    const std::size_t b = order[i + 1];
    const std::size_t c = order[i + 2];
    const std::size_t d = order[i + 3];
    const auto gather = [&](const float* side, float* sorted) {
      const FourFloats four{side[a], side[b], side[c], side[d]};
      std::memcpy(sorted + i, &four, sizeof four);
    };
    gather(from.left, to.left);
    gather(from.top, to.top);
    gather(from.right, to.right);
    gather(from.bottom, to.bottom);
  }
  for (; i < count; ++i) {
    to.set(i, from[order[i]]);
  }
}

void look_up(const Kernels& kernels, const BoxList& boxes, const GridView& grid, std::size_t most,
             PairList& pairs) {
  for (std::uint32_t next = 0; next < boxes.size() && pairs.size() <= most;) {
    if (pairs.arrays().looks_left < 0) return;
    PairArrays& room = pairs.reserve(2 * std::size_t{grid.count});
    next = kernels.query(grid, boxes.arrays(), next, boxes.size(), room);
  }
}

CellAxis axis_over(float from, float to, float cell) {
  const float count = std::clamp(std::ceil((to - from) / cell), 1.0F, 2048.0F);
  return {from, std::min(1 / cell, count / std::max(to - from, 1.0F)), count - 1};
}

}  // namespace

BoxArrays BoxList::reset(std::uint32_t count) {
  // Never a multiple of 4 KiB apart, where the four arrays would contend for the cache.
  const std::size_t stride = ((count + spare_lanes + 31) & ~std::size_t{31}) + 16;
  float* memory = room_for(memory_, 4 * stride);
  arrays_ = {memory, memory + stride, memory + 2 * stride, memory + 3 * stride};
  count_ = count;
  survey_.reset();
  return arrays_;
}

const BoxList::Survey& BoxList::survey() const {
  if (!survey_) survey_ = survey_of(*this);
  return *survey_;
}

PairArrays& PairList::reserve(std::size_t more) {
  pairs_.who = room_for(who_, pairs_.count + more);
  pairs_.other = room_for(other_, pairs_.count + more);
  pairs_.capacity = who_.size();
  return pairs_;
}

void PairList::swap_sides() {
  who_.swap(other_);
  std::swap(pairs_.who, pairs_.other);
}

void PairList::sort_by_who() {
  const std::size_t count = pairs_.count;
  const std::size_t keys = *std::max_element(pairs_.who, pairs_.who + count) + std::size_t{1};

  if (count < 32) {
    for (std::size_t i = 1; i < count; ++i) {
      for (std::size_t at = i; at > 0 && pairs_.who[at - 1] > pairs_.who[at]; --at) {
        std::swap(pairs_.who[at - 1], pairs_.who[at]);
        std::swap(pairs_.other[at - 1], pairs_.other[at]);
      }
    }
    return;
  }

  std::uint32_t* starts = room_for(counts_, keys + 1);
  std::fill_n(starts, keys + 1, 0);
  for (std::size_t i = 0; i < count; ++i) {
    ++starts[pairs_.who[i] + 1];
  }
  std::uint32_t total = 0;
#pragma GCC unroll 4
  for (std::size_t key = 1; key < keys; ++key) {
    starts[key] = total += starts[key];
  }

  std::uint32_t* who = room_for(spare_, 2 * count);
  std::uint32_t* other = who + count;
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t at = starts[pairs_.who[i]]++;
    who[at] = pairs_.who[i];
    other[at] = pairs_.other[i];
  }
  std::copy_n(who, count, pairs_.who);
  std::copy_n(other, count, pairs_.other);
}

void PairList::sort() {
  const std::uint32_t* who = pairs_.who;
  std::uint32_t* other = pairs_.other;
  const std::size_t count = pairs_.count;
  if (count < 2) return;
  if (!std::is_sorted(who, who + count)) sort_by_who();

  // Each `who` now has a run of pairs, and in most runs `other` ascends already. The first loop
  // lists the places where it drops. It writes every index and counts only the drops, because a
  // branch on them would be mispredicted each time. The second sorts just the runs that have one.
  std::uint32_t* drops = room_for(spare_, count);
  std::size_t drop_count = 0;
  for (std::size_t i = 1; i < count; ++i) {
    drops[drop_count] = static_cast<std::uint32_t>(i);
    drop_count += static_cast<std::size_t>(who[i] == who[i - 1]) &
                  static_cast<std::size_t>(other[i] < other[i - 1]);
  }

  std::size_t end = 0;
  for (std::size_t drop = 0; drop < drop_count; ++drop) {
    const std::size_t at = drops[drop];
    if (at < end) continue;

    std::size_t first = at - 1;
    while (first > 0 && who[first - 1] == who[at]) {
      --first;
    }
    for (end = at + 1; end < count && who[end] == who[at];) {
      ++end;
    }

    if (end - first > 12) {
      std::sort(other + first, other + end);
      continue;
    }
    for (std::size_t i = at; i < end; ++i) {
      for (std::size_t j = i; j > first; --j) {
        const std::uint32_t low = std::min(other[j - 1], other[j]);
        other[j] = std::max(other[j - 1], other[j]);
        other[j - 1] = low;
      }
    }
  }
}

const std::uint32_t* Grid::counting(std::uint32_t count) {
  const std::size_t had = counting_.size();
  room_for(counting_, count);
  if (counting_.size() != had) std::iota(counting_.begin(), counting_.end(), 0U);
  return counting_.data();
}

GridView Grid::one_cell(const BoxList& boxes, const std::uint32_t* indices) {
  std::uint32_t* starts = room_for(starts_, 2);
  starts[0] = 0;
  starts[1] = boxes.size();
  return {boxes.arrays(), indices, starts, boxes.size(), 1, {}, {}, boxes.widest, boxes.tallest};
}

GridView Grid::build(const Kernels& kernels, const BoxList& who, const BoxList& other,
                     const std::uint32_t* indices, Box area) {
  const std::uint32_t count = other.size();
  GridView grid = one_cell(other, indices);
  if (count <= few_boxes || std::uint64_t{count} * who.size() <= few_pairs) return grid;

  // Rows are as tall as a usual search, which then spans two. Columns are narrower, to shorten
  // runs.
  const Box corners = other.survey().corners;
  area = {std::max(area.left, corners.left), std::max(area.top, corners.top),
          std::min(area.right, corners.right), std::min(area.bottom, corners.bottom)};
  const float size =
      std::max(area.right - area.left, 1.0F) * std::max(area.bottom - area.top, 1.0F);
  const float each = size / static_cast<float>(count);
  const float search = std::min(who.tallest, 1.5F * who.survey().usual_side) + other.tallest;
  const float height = std::max({search, std::sqrt(each), 1.0F});
  grid.row = axis_over(area.top, area.bottom, height);
  grid.column = axis_over(area.left, area.right, std::max(height / 4, 1.5F * each / height));
  grid.columns = static_cast<std::uint32_t>(grid.column.last) + 1;
  const std::size_t cell_count = grid.columns * (static_cast<std::size_t>(grid.row.last) + 1);

  std::uint32_t* cells = room_for(cells_, count);
  kernels.cells(other.arrays(), count, grid, cells);

  // A counting sort. Each box notes its rank within its cell as it is counted.
  std::uint32_t* starts = room_for(starts_, cell_count + 1);
  std::uint32_t* ranks = room_for(ranks_, count);
  std::fill_n(starts, cell_count + 1, 0);
#pragma GCC unroll 4
  for (std::uint32_t i = 0; i < count; ++i) {
    ranks[i] = starts[std::size_t{cells[i]} + 1]++;
  }
  std::uint32_t total = 0;
#pragma GCC unroll 4
  for (std::size_t cell = 1; cell <= cell_count; ++cell) {
    starts[cell] = total += starts[cell];
  }

  std::uint32_t* order = room_for(indices_, count);
#pragma GCC unroll 4
  for (std::uint32_t i = 0; i < count; ++i) {
    order[starts[cells[i]] + ranks[i]] = i;
  }

  const BoxArrays to = sorted_.reset(count);
  gather_boxes(other.arrays(), order, count, to);
  if (indices != counting_.data()) {
    for (std::uint32_t i = 0; i < count; ++i) {
      order[i] = indices[order[i]];
    }
  }

  grid.boxes = to;
  grid.indices = order;
  grid.starts = starts;
  return grid;
}

void Grid::search(const Kernels& kernels, const BoxList& who, const BoxList& other,
                  const std::uint32_t* indices, Box area, std::size_t most, PairList& pairs) {
  look_up(kernels, who, build(kernels, who, other, indices, area), most, pairs);
}

/// Each of the few boxes of a tier goes through all of `who`, eight at a time.
void Grid::search_in_reverse(const Kernels& kernels, const BoxList& who,
                             const std::uint32_t* indices, std::size_t most, PairList& pairs) {
  const std::size_t first = pairs.size();
  pairs.swap_sides();
  look_up(kernels, tier_, one_cell(who, counting(who.size())), most, pairs);
  pairs.swap_sides();

  std::uint32_t* other = pairs.arrays().other;
  for (std::size_t i = first; i < pairs.size(); ++i) {
    other[i] = indices[other[i]];
  }
}

void Grid::find_pairs(const Kernels& kernels, const BoxList& who, const BoxList& other, Box area,
                      std::size_t most, bool may_swap, PairList& pairs) {
  // To put a box into the grid takes far less than to look one up.
  if (may_swap && who.size() / 4 > other.size()) {
    pairs.swap_sides();
    find_pairs(kernels, other, who, area, most, may_swap, pairs);
    pairs.swap_sides();
    return;
  }

  const float largest = std::max(other.widest, other.tallest);
  const bool is_small = std::uint64_t{other.size()} * who.size() <= few_pairs;
  float limit = is_small ? largest : 2 * std::max(other.survey().usual_side, 4.0F);
  if (largest <= limit) {
    search(kernels, who, other, counting(other.size()), area, most, pairs);
    return;
  }

  // One large box would widen every search. So each tier of sizes gets a grid of its own.
  const std::uint32_t* left = counting(other.size());
  std::uint32_t left_count = other.size();
  std::uint32_t* indices = room_for(tier_indices_, 2 * std::size_t{left_count});
  std::uint32_t* larger = indices + left_count;
  for (; left_count > 0; limit *= 6) {
    const BoxArrays all = other.arrays();
    const float most_side = limit < largest ? limit : std::numeric_limits<float>::infinity();
    std::uint32_t count = 0;
    std::uint32_t larger_count = 0;
    for (std::uint32_t n = 0; n < left_count; ++n) {
      const std::uint32_t i = left[n];
      const Box box = all[i];
      const auto is_larger = static_cast<std::uint32_t>(
          std::max(box.right - box.left, box.bottom - box.top) > most_side);
      larger[larger_count] = indices[count] = i;
      larger_count += is_larger;
      count += 1 - is_larger;
    }
    left = larger;
    left_count = larger_count;
    if (count == 0) continue;

    const BoxArrays boxes = tier_.reset(count);
    float widest = 0;
    float tallest = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
      const Box box = other.arrays()[indices[i]];
      boxes.set(i, box);
      widest = std::max(widest, box.right - box.left);
      tallest = std::max(tallest, box.bottom - box.top);
    }
    tier_.widest = widest;
    tier_.tallest = tallest;
    if (may_swap && count <= few_boxes) {
      search_in_reverse(kernels, who, indices, most, pairs);
    } else {
      search(kernels, who, tier_, indices, area, most, pairs);
    }
  }
}

}  // namespace kasuri
