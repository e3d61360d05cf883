#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "runtime/sim/world.hpp"

namespace kasuri {

constexpr std::size_t default_keyframe_budget = std::size_t{256} << 20U;

/// Copies of a run's world to seek from. Past a budget of memory they thin out, the old ones most.
/// The first is always kept.
class Keyframes {
 public:
  static constexpr int interval = 30;

  Keyframes(const World& first, std::size_t budget);

  /// Keeps a copy if one is due. A world of the newest keyframe's tick takes its place.
  void offer(const World& world);
  void drop_after(int tick);
  void set_budget(std::size_t budget);

  /// The latest at or before a tick; else the first.
  const World& before(int tick) const;

  std::size_t bytes() const { return bytes_; }
  std::size_t count() const { return frames_.size(); }

 private:
  struct Frame {
    std::shared_ptr<const World> world;
    int tick = 0;
    std::size_t bytes = 0;
  };

  void add(const World& world);
  void remove(std::size_t index);
  std::size_t least_missed() const;

  std::vector<Frame> frames_;
  std::size_t budget_;
  std::size_t bytes_ = 0;
};

}  // namespace kasuri
