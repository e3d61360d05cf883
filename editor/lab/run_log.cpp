#include "editor/lab/run_log.hpp"

#include <algorithm>

#include "editor/lab/roles.hpp"
#include "shared/format/level_file.hpp"

namespace kasuri {
namespace {

/// How long the player has to get their bearings after a start in mid-stage.
constexpr int arrival_grace = 90;

}  // namespace

Result<SharedStage> stage_as_saved(const Level& level, const Assets& assets) {
  return parse_level(write_level(level), "")
      .and_then([&](const LevelFile& file) { return compile(file.level, assets); })
      .map([](Stage&& stage) { return std::make_shared<const Stage>(std::move(stage)); });
}

const SharedStage& RunLog::stage_at(int tick) const {
  const auto later = std::ranges::upper_bound(tunings, tick, {}, &Tuning::tick);
  return later == tunings.begin() ? stage : std::prev(later)->stage;
}

RunLog RunLog::on(SharedStage other) const {
  RunLog log = *this;
  log.stage = std::move(other);
  log.tunings.clear();
  return log;
}

World first_world(const RunLog& log) {
  World world = start(*log.stage, log.start);
  const int lives = world.lives;

  Stepper stepper;
  while (world.tick < log.from_tick && !world.over()) {
    shelter(*log.stage, world, world.tick + arrival_grace);
    world.lives = lives + 1;  // Nobody is there to catch a ball.
    stepper.step(*log.stage, world);
    world.lives = lives;
  }
  return world;
}

const Events& play_logged_tick(const RunLog& log, Stepper& stepper, World& world) {
  return stepper.step(*log.stage_at(world.tick), world, log.inputs.at(world.tick + 1));
}

void apply_tunings(const RunLog& log, World& world) {
  const Stage* from = log.stage_at(world.tick - 1).get();
  for (const Tuning& tuning :
       std::ranges::equal_range(log.tunings, world.tick, {}, &Tuning::tick)) {
    world = carry_over(*from, *tuning.stage, world);
    from = tuning.stage.get();
  }
}

}  // namespace kasuri
