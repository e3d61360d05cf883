#include "editor/lab/batch.hpp"

#include <algorithm>
#include <mutex>

#include "editor/lab/roles.hpp"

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
  for_each_slot(stage, world, harmful, [&](Slot slot) {
    const Body body = body_at(stage, world, slot);
    for (const Collider& collider : stage.kinds[body.kind].colliders) {
      if ((category_bit(collider.category) & harmful) != 0)
        map.add(shape_of(body, collider).bounds());
    }
  });

  for (const Body& ball : ball_bodies(stage, world)) {
    const Kind& kind = stage.kinds[ball.kind];
    if ((category_bit(kind.category) & stage.lose_lost) != 0 && is_falling(kind, ball)) {
      map.add(Rect::around(ball.at, kind.reach));
    }
  }
}

}  // namespace

Batch run_batch(const Stage& stage, const BatchPlan& plan, JobProgress& progress) {
  const Vec2 size = stage.settings.field.size;
  const CategoryMask harmful = harmful_categories(stage);
  Batch batch{plan.contender.bot, {}, {}, HeatMap(size), HeatMap(size)};
  std::mutex guard;

  on_all_cores(plan.runs, progress, [&](std::size_t index) {
    HeatMap danger(size);
    Trial trial = play_trial(stage, plan.contender, plan.first_seed + index, progress,
                             [&](const World& world) {
                               if (world.tick % danger_interval == 0) {
                                 add_danger(danger, stage, world, harmful);
                               }
                             });
    if (progress.cancelled) return;

    const std::scoped_lock lock(guard);
    batch.danger.add(danger);
    for (const Vec2 death : trial.deaths) {
      batch.deaths.add_spot(death);
    }
    batch.trials.push_back(std::move(trial));
  });

  std::ranges::sort(batch.trials, {}, &Trial::seed);
  batch.tally = tally_of(batch.trials);
  return batch;
}

}  // namespace kasuri
