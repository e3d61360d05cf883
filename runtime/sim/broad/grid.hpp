#pragma once

#include <optional>
#include <vector>

#include "runtime/sim/broad/aligned.hpp"
#include "runtime/sim/broad/kernels.hpp"

namespace kasuri {

/// Working memory that only grows, and is never cleared.
template <class T, class Allocator>
T* room_for(std::vector<T, Allocator>& memory, std::size_t count) {
  if (memory.size() < count + spare_lanes) memory.resize(count + count / 2 + 8 * spare_lanes);
  return memory.data();
}

/// A list of boxes.
class BoxList {
 public:
  /// What a sample of the boxes says. It steers only speed, and never the result.
  struct Survey {
    float usual_side = 0;
    Box corners;  ///< Around their top left corners.
  };

  /// Makes it this long. What it held is lost.
  BoxArrays reset(std::uint32_t count);

  BoxArrays arrays() const { return arrays_; }
  std::uint32_t size() const { return count_; }

  /// It is taken once, so the boxes must all be in place.
  const Survey& survey() const;

  float widest = 0;  ///< No box is wider, or taller.
  float tallest = 0;

 private:
  AlignedFloats memory_;
  BoxArrays arrays_;
  std::uint32_t count_ = 0;
  mutable std::optional<Survey> survey_;
};

/// Pairs of objects that may touch, by their indices in two pools.
class PairList {
 public:
  /// Empties it for a search that may take so many looks.
  void begin(std::int64_t looks) {
    pairs_.count = 0;
    pairs_.looks_left = looks;
  }

  /// With room for this many more.
  PairArrays& reserve(std::size_t more);

  void swap_sides();

  /// By `who`, then `other`. Quickest when `who` is in order already.
  void sort();

  const PairArrays& arrays() const { return pairs_; }
  std::size_t size() const { return pairs_.count; }

 private:
  void sort_by_who();

  std::vector<std::uint32_t> who_;
  std::vector<std::uint32_t> other_;
  std::vector<std::uint32_t> counts_;
  std::vector<std::uint32_t> spare_;
  PairArrays pairs_;
};

/// A uniform grid, built anew for each use.
class Grid {
 public:
  /// Adds every pair of a box of `who` and a box of `other` that meet, in no set order, and gives
  /// up once `pairs` has more than `most`, or no looks left. `area` is where most of them are.
  /// Unless it `may_swap` the sides to save time, `other` is what goes into the grid.
  void find_pairs(const Kernels& kernels, const BoxList& who, const BoxList& other, Box area,
                  std::size_t most, bool may_swap, PairList& pairs);

 private:
  void search_in_reverse(const Kernels& kernels, const BoxList& who, const std::uint32_t* indices,
                         std::size_t most, PairList& pairs);
  GridView one_cell(const BoxList& boxes, const std::uint32_t* indices);
  void search(const Kernels& kernels, const BoxList& who, const BoxList& other,
              const std::uint32_t* indices, Box area, std::size_t most, PairList& pairs);
  GridView build(const Kernels& kernels, const BoxList& who, const BoxList& other,
                 const std::uint32_t* indices, Box area);
  const std::uint32_t* counting(std::uint32_t count);

  BoxList sorted_;
  BoxList tier_;
  std::vector<std::uint32_t> tier_indices_;
  std::vector<std::uint32_t> counting_;
  std::vector<std::uint32_t> cells_;
  std::vector<std::uint32_t> ranks_;
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> indices_;
};

}  // namespace kasuri
