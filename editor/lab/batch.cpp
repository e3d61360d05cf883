#include "editor/lab/batch.hpp"

#include <algorithm>

#include "editor/lab/remote_trial.hpp"
#include "editor/system/all_cores.hpp"

namespace kasuri {
namespace {

struct MappedTrial {
  Trial trial;
  HeatMap danger;
};

Task<MappedTrial> play_and_map(SharedStage stage, const Contender& contender, std::uint64_t seed) {
  MappedTrial run{{}, HeatMap(stage->settings.field.size)};
  Task<Trial> playing = play_on_a_core(stage, contender, seed, &run.danger);
  while (!playing.step()) {
    co_yield {};
  }

  run.trial = playing.finish();
  co_return run;
}

}  // namespace

Task<Batch> run_batch(SharedStage stage, BatchPlan plan) {
  const Vec2 size = stage->settings.field.size;
  Batch batch{plan.contender.bot, {}, {}, HeatMap(size), HeatMap(size)};

  const auto make = [&](std::size_t index) {
    return play_and_map(stage, plan.contender, plan.first_seed + index);
  };
  const auto take = [&](std::size_t /*index*/, MappedTrial run) {
    batch.danger.add(run.danger);
    for (const Vec2 death : run.trial.deaths) {
      batch.deaths.add_spot(death);
    }
    batch.trials.push_back(std::move(run.trial));
  };
  Task<bool> runs = on_all_cores<MappedTrial>({plan.runs, make, take});
  for (bool go_on = true; !runs.step(go_on);) {
    go_on = co_yield runs.progress();
  }

  std::ranges::sort(batch.trials, {}, &Trial::seed);
  batch.tally = tally_of(batch.trials);
  co_return batch;
}

}  // namespace kasuri
