#include "runtime/replay/keyframes.hpp"

#include <algorithm>
#include <limits>

namespace kasuri {

Keyframes::Keyframes(const World& first, std::size_t budget) : budget_(budget) {
  add(first);
}

void Keyframes::offer(const World& world) {
  const int since = world.tick - frames_.back().tick;
  if (since != 0 && since < interval) return;

  if (since == 0) remove(frames_.size() - 1);
  add(world);
  set_budget(budget_);
}

void Keyframes::set_budget(std::size_t budget) {
  budget_ = budget;
  while (bytes_ > budget_ && frames_.size() > 1) {
    remove(least_missed());
  }
}

void Keyframes::drop_after(int tick) {
  while (frames_.size() > 1 && frames_.back().tick > tick) {
    remove(frames_.size() - 1);
  }
}

const World& Keyframes::before(int tick) const {
  const auto later = std::partition_point(
      frames_.begin(), frames_.end(), [tick](const Frame& frame) { return frame.tick <= tick; });
  return *(later == frames_.begin() ? later : std::prev(later))->world;
}

void Keyframes::add(const World& world) {
  frames_.push_back({std::make_shared<const World>(world), world.tick, world.bytes()});
  bytes_ += frames_.back().bytes;
}

void Keyframes::remove(std::size_t index) {
  bytes_ -= frames_[index].bytes;
  frames_.erase(frames_.begin() + static_cast<std::ptrdiff_t>(index));
}

/// The keyframe whose loss leaves the smallest gap for its age, so that gaps grow with age.
std::size_t Keyframes::least_missed() const {
  const int now = frames_.back().tick;
  std::size_t best = frames_.size() - 1;
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t index = 1; index + 1 < frames_.size(); ++index) {
    const double gap = frames_[index + 1].tick - frames_[index - 1].tick;
    const double cost = gap / (now - frames_[index].tick);
    if (cost < least) {
      least = cost;
      best = index;
    }
  }
  return best;
}

}  // namespace kasuri
