#include "runtime/replay/run_log.hpp"

#include <algorithm>

namespace kasuri {
namespace {

auto first_tuning_from(const std::vector<Tuning>& tunings, int tick) {
  return std::partition_point(tunings.begin(), tunings.end(),
                              [tick](const Tuning& tuning) { return tuning.tick < tick; });
}

}  // namespace

const SharedStage& RunLog::stage_at(int tick) const {
  const auto later = first_tuning_from(tunings, tick + 1);
  return later == tunings.begin() ? stage : std::prev(later)->stage;
}

std::span<const Tuning> RunLog::tunings_after(int tick) const {
  const auto first = first_tuning_from(tunings, tick);
  return {tunings.data() + (first - tunings.begin()),
          static_cast<std::size_t>(first_tuning_from(tunings, tick + 1) - first)};
}

RunLog RunLog::on(SharedStage other) const {
  RunLog log = *this;
  log.stage = std::move(other);
  log.tunings.clear();
  return log;
}

const Events& play_logged_tick(const RunLog& log, Stepper& stepper, World& world) {
  return stepper.step(*log.stage_at(world.tick), world, log.inputs.at(world.tick + 1));
}

void apply_tunings(const RunLog& log, World& world) {
  const Stage* from = log.stage_at(world.tick - 1).get();
  for (const Tuning& tuning : log.tunings_after(world.tick)) {
    world = carry_over(*from, *tuning.stage, world);
    from = tuning.stage.get();
  }
}

}  // namespace kasuri
