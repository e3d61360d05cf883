#include "editor/lab/batch.hpp"

#include <algorithm>

#include "editor/lab/roles.hpp"
#include "editor/system/all_cores.hpp"

namespace kasuri {
namespace {

constexpr int danger_interval = 3;

/// Whether a ball is on its way to an edge that removes it.
bool is_falling(const Kind& kind, const Body& ball) {
  const Edges& edge = kind.parts.edge;
  return (ball.velocity.y > 0 && edge.bottom == Edge::remove) ||
         (ball.velocity.y < 0 && edge.top == Edge::remove);
}

void add_danger(HeatMap& map, const Stage& stage, const World& world, CategoryMask harmful) {
  for_each_body(stage, world, {stage.owners_of(harmful)}, [&](const Body& body) {
    for (const Collider& collider : colliders_of(stage, body)) {
      if (collider.is_in(harmful)) map.add(collider.shape);
    }
  });

  for (const Body& ball : ball_bodies(stage, world)) {
    const Kind& kind = stage.kinds[ball.kind];
    if ((category_bit(kind.category) & stage.lose_lost) != 0 && is_falling(kind, ball)) {
      map.add(Rect::around(ball.at, kind.reach));
    }
  }
}

struct MappedTrial {
  Trial trial;
  HeatMap danger;
};

Task<MappedTrial> play_and_map(SharedStage stage, const Contender& contender, std::uint64_t seed) {
  MappedTrial run{{}, HeatMap(stage->settings.field.size)};
  const CategoryMask harmful = harmful_categories(*stage);
  Task<Trial> playing = play_trial(stage, contender, seed, [&](const World& world) {
    if (world.tick % danger_interval == 0) add_danger(run.danger, *stage, world, harmful);
  });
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
