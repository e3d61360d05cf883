// A line sweeps from left to right. Each box that it reaches is paired with the boxes of the other
// list that the line is still crossing, and that overlap it in y.

#include "runtime/sim/broad/sweep_line.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace kasuri {

namespace {

constexpr float no_bottom = -std::numeric_limits<float>::infinity();

std::vector<std::uint32_t> indices_by(const float* side, std::uint32_t count) {
  std::vector<std::uint32_t> order(count);
  std::iota(order.begin(), order.end(), 0U);
  std::sort(order.begin(), order.end(),
            [&](std::uint32_t a, std::uint32_t b) { return side[a] < side[b]; });
  return order;
}

/// The boxes of one list that the line has reached. They are the leaves of a binary tree, in order
/// of their tops, and each node has the lowest bottom below it.
class CrossedBoxes {
 public:
  explicit CrossedBoxes(const BoxList& list)
      : boxes_(list.arrays()), by_top_(indices_by(boxes_.top, list.size())), leaf_of_(list.size()) {
    while (leaves_ < list.size()) {
      leaves_ *= 2;
    }
    bottoms_.assign(2 * leaves_, no_bottom);
    for (std::size_t rank = 0; rank < by_top_.size(); ++rank) {
      leaf_of_[by_top_[rank]] = leaves_ + rank;
    }
  }

  void add(std::uint32_t index) { set(leaf_of_[index], boxes_.bottom[index]); }

  /// Visits those that meet a box which the line has just reached, and drops those behind the line.
  template <class Visit>
  void for_each_meeting(Box box, const Visit& visit) {
    search(1, 0, leaves_, box, visit);
  }

 private:
  void set(std::size_t leaf, float bottom) {
    bottoms_[leaf] = bottom;
    for (std::size_t node = leaf / 2; node > 0; node /= 2) {
      bottoms_[node] = std::max(bottoms_[2 * node], bottoms_[2 * node + 1]);
    }
  }

  template <class Visit>
  void search(std::size_t node, std::size_t first, std::size_t count, Box box, const Visit& visit) {
    if (bottoms_[node] < box.top || boxes_.top[by_top_[first]] > box.bottom) return;

    if (count > 1) {
      search(2 * node, first, count / 2, box, visit);
      search(2 * node + 1, first + count / 2, count / 2, box, visit);
    } else if (boxes_.right[by_top_[first]] < box.left) {
      set(node, no_bottom);
    } else {
      visit(by_top_[first]);
    }
  }

  BoxArrays boxes_;
  std::vector<std::uint32_t> by_top_;
  std::vector<std::size_t> leaf_of_;
  std::size_t leaves_ = 1;
  std::vector<float> bottoms_;
};

}  // namespace

void sweep_for_pairs(const BoxList& who, const BoxList& other, std::size_t most, PairList& pairs) {
  const BoxArrays ours = who.arrays();
  const BoxArrays theirs = other.arrays();
  const std::vector<std::uint32_t> our_order = indices_by(ours.left, who.size());
  const std::vector<std::uint32_t> their_order = indices_by(theirs.left, other.size());
  CrossedBoxes our_crossed(who);
  CrossedBoxes their_crossed(other);

  const auto add_pair = [&](std::uint32_t a, std::uint32_t b) {
    PairArrays& room = pairs.reserve(1);
    room.who[room.count] = a;
    room.other[room.count++] = b;
  };

  auto a = our_order.begin();
  auto b = their_order.begin();
  while ((a != our_order.end() || b != their_order.end()) && pairs.size() <= most) {
    if (b == their_order.end() || (a != our_order.end() && ours.left[*a] <= theirs.left[*b])) {
      their_crossed.for_each_meeting(ours[*a], [&](std::uint32_t met) { add_pair(*a, met); });
      our_crossed.add(*a++);
    } else {
      our_crossed.for_each_meeting(theirs[*b], [&](std::uint32_t met) { add_pair(met, *b); });
      their_crossed.add(*b++);
    }
  }
}

}  // namespace kasuri
