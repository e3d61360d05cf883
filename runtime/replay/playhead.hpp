#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

#include "runtime/replay/keyframes.hpp"
#include "runtime/replay/run_log.hpp"

namespace kasuri {

/// Goes to any tick of a run, from the nearest keyframe or from where it stands, and gets there bit
/// for bit as straight play does. It keeps keyframes of what it has not played before.
class Playhead {
 public:
  /// At the start of a run. `budget` is for its keyframes, in bytes.
  Playhead(RunLog log, std::size_t budget);

  /// For a run that has keyframes already: at the last of them that is not after a tick.
  Playhead(RunLog log, Keyframes keyframes, int tick);

  const RunLog& log() const { return log_; }
  const Stage& stage() const { return *log_.stage_at(world_.tick); }
  const World& world() const& { return world_; }
  World world() && { return std::move(world_); }

  /// Goes towards a tick, and returns whether it is there, or as far as play can go. It stops early
  /// after about `effort` of Stepper::work(), so that a frame need not be held up.
  bool seek(int tick, std::uint64_t effort = std::numeric_limits<std::uint64_t>::max());

  /// Takes note of a moment of the same run that was played elsewhere, to seek from later.
  void offer(const World& world) { keyframes_.offer(world); }

 private:
  RunLog log_;
  Keyframes keyframes_;
  World world_;
  Stepper stepper_;
};

}  // namespace kasuri
