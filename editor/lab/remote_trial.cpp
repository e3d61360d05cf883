#include "editor/lab/remote_trial.hpp"

#include <cstdlib>
#include <utility>

#include "editor/lab/roles.hpp"
#include "editor/system/workers.hpp"
#include "runtime/replay/replay_file.hpp"
#include "runtime/sim/body.hpp"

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

Task<Trial> play_here(const SharedStage& stage, const Contender& contender, std::uint64_t seed,
                      HeatMap* danger) {
  if (danger == nullptr) return play_trial(stage, contender, seed, nullptr);

  const auto watch = [stage, danger, harmful = harmful_categories(*stage)](const World& world) {
    if (world.tick % danger_interval == 0) add_danger(*danger, *stage, world, harmful);
  };
  return play_trial(stage, contender, seed, watch);
}

Value counts_value(const HeatMap& map) {
  std::vector<Value> counts;
  for (int row = 0; row < map.rows(); ++row) {
    for (int column = 0; column < map.columns(); ++column) {
      counts.emplace_back(static_cast<double>(map.at(column, row)));
    }
  }
  return Value::list(std::move(counts));
}

Value trial_value(const Trial& trial) {
  // Naming every member makes the compiler point out a new one. 64 bits travel as text.
  const auto& [seed, outcome, ticks, score, deaths, first_death, loop, fault] = trial;
  return Value::record({{"seed", std::to_string(seed)},
                        {"outcome", static_cast<int>(outcome)},
                        {"ticks", ticks},
                        {"score", std::to_string(score)},
                        {"deaths", Value::list({deaths.begin(), deaths.end()})},
                        {"first_death", first_death ? Value(*first_death) : Value()},
                        {"loop_since", loop ? Value(loop->since) : Value()},
                        {"loop_at", loop ? Value(loop->at) : Value()},
                        {"fault", fault}});
}

}  // namespace

Value trial_order(const Stage& stage, const Contender& contender, std::uint64_t seed, bool mapped) {
  // A replay holds a level with all that it needs to be played. This one needs no hashes.
  const auto& [bot, inputs, start, ticks] = contender;
  Replay replay = record(stage, start, {});
  replay.start.seed = seed;
  replay.inputs = inputs;
  return Value::record(
      {{"replay", write_replay(replay)}, {"bot", bot}, {"ticks", ticks}, {"mapped", mapped}});
}

Value carry_out_trial(const Value& order) {
  const Result<Replay> replay = parse_replay(order["replay"].text(), "");
  if (!replay) return {};
  Result<Stage> compiled = compile(replay->level, replay->patterns);
  if (!compiled) return {};

  const SharedStage stage = std::make_shared<const Stage>(std::move(*compiled));
  const Contender contender{order["bot"].text(), replay->inputs, replay->start,
                            static_cast<int>(order["ticks"].number())};
  HeatMap danger = order["mapped"].flag() ? HeatMap(stage->settings.field.size) : HeatMap();
  const Trial trial =
      play_here(stage, contender, replay->start.seed, order["mapped"].flag() ? &danger : nullptr)
          .finish();
  return trial_value(trial).with("danger", counts_value(danger));
}

Trial trial_of_answer(const Value& answer, HeatMap* danger) {
  const auto whole = [&](const char* key) { return static_cast<int>(answer[key].number()); };
  Trial trial{.seed = std::strtoull(answer["seed"].text().c_str(), nullptr, 10),
              .outcome = static_cast<Outcome>(whole("outcome")),
              .ticks = whole("ticks"),
              .score = std::strtoll(answer["score"].text().c_str(), nullptr, 10),
              .fault = answer["fault"].text()};
  for (const Value& death : answer["deaths"].items()) {
    trial.deaths.push_back(death.pair().value_or(Vec2()));
  }
  if (answer["first_death"].is_number()) trial.first_death = whole("first_death");
  if (const auto at = answer["loop_at"].pair()) trial.loop = BallLoop{whole("loop_since"), *at};

  if (danger == nullptr) return trial;
  int square = 0;
  for (const Value& count : answer["danger"].items()) {
    danger->add(square % danger->columns(), square / danger->columns(),
                static_cast<std::uint64_t>(count.number()));
    ++square;
  }
  return trial;
}

Task<Trial> play_on_a_core(SharedStage stage, const Contender& contender, std::uint64_t seed,
                           HeatMap* danger) {
  if (worker_count() > 0) {
    Task<Value> asking = ask_worker(trial_order(*stage, contender, seed, danger != nullptr));
    while (!asking.step()) {
      co_yield {};
    }
    const Value answer = asking.finish();
    if (!answer.is_null()) co_return trial_of_answer(answer, danger);
  }

  Task<Trial> playing = play_here(stage, contender, seed, danger);
  while (!playing.step()) {
    co_yield {};
  }
  co_return playing.finish();
}

}  // namespace kasuri
