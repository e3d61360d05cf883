#include "runtime/replay/playhead.hpp"

#include <utility>

namespace kasuri {
namespace {

World world_before_play(const RunLog& log) {
  World world = start(*log.stage, log.start);
  apply_tunings(log, world);
  return world;
}

}  // namespace

Playhead::Playhead(RunLog log, std::size_t budget)
    : log_(std::move(log)),
      keyframes_(world_before_play(log_), budget),
      world_(keyframes_.before(0)) {}

Playhead::Playhead(RunLog log, Keyframes keyframes, int tick)
    : log_(std::move(log)), keyframes_(std::move(keyframes)), world_(keyframes_.before(tick)) {}

bool Playhead::seek(int tick, std::uint64_t effort) {
  const World& keyframe = keyframes_.before(tick);
  if (tick < world_.tick || keyframe.tick > world_.tick) world_ = keyframe;

  for (std::uint64_t spent = 0; world_.tick < tick && !world_.over(); spent += stepper_.work()) {
    if (spent > effort) return false;

    play_logged_tick(log_, stepper_, world_);
    apply_tunings(log_, world_);
    keyframes_.offer(world_);
  }
  return true;
}

}  // namespace kasuri
