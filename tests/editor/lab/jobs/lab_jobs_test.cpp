#include <tuple>
#include <vector>

#include "../scenes.hpp"
#include "editor/lab/batch.hpp"
#include "editor/lab/near_miss.hpp"
#include "editor/lab/playtest.hpp"
#include "editor/lab/remote_trial.hpp"
#include "editor/lab/sweep.hpp"
#include "runtime/sim/body.hpp"
#include "shared/format/json.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/thread_count.hpp"

namespace kasuri::testing {
namespace {

/// Its runs differ from seed to seed.
Level hail_level() {
  const Level level = lab_level(R"({"id": "ship", "type": "ship", "at": [200, 200]},
    {"id": "gun", "type": "drone", "at": [200, 120],
     "weapons": [{"bullet": "orb", "every": 5, "count": 12, "spread": 360, "jitter": 30, "speed": 4}]})");
  return with(level, "/lives", 2);
}

template <class T>
T as_job(int threads, Task<T> task) {
  const ThreadCount count(threads);
  Job<T> job;
  job.start(std::move(task));
  return *job.finish();
}

template <class T>
int steps_of(Task<T> task) {
  const ThreadCount count(0);
  int steps = 1;
  while (!task.step()) {
    ++steps;
  }
  return steps;
}

auto outcomes_of(const std::vector<Trial>& trials) {
  std::vector<std::tuple<std::uint64_t, Outcome, int, std::vector<Vec2>>> outcomes;
  outcomes.reserve(trials.size());
  for (const Trial& trial : trials) {
    outcomes.emplace_back(trial.seed, trial.outcome, trial.ticks, trial.deaths);
  }
  return outcomes;
}

std::vector<std::uint64_t> counts_of(const HeatMap& map) {
  std::vector<std::uint64_t> counts;
  for (int row = 0; row < map.rows(); ++row) {
    for (int column = 0; column < map.columns(); ++column) {
      counts.push_back(map.at(column, row));
    }
  }
  return counts;
}

}  // namespace

TEST_CASE("a run that goes to a worker as text comes back as it plays here") {
  const SharedStage stage = stage_of(hail_level());
  Contender contender{GENERATE("novice", ""), {}, {.score = 70}, 240};
  contender.inputs.append({.x = 20}, 30);
  const std::uint64_t seed = 18'000'000'000'000'000'001U;
  const auto as_sent = [](const Value& value) { return parse_json(json_line(value), "")->value; };

  HeatMap here(stage->settings.field.size);
  HeatMap there = here;
  const Trial played = play_on_a_core(stage, contender, seed, &here).finish();
  const Value order = as_sent(trial_order(*stage, contender, seed, true));
  const Trial answered = trial_of_answer(as_sent(carry_out_trial(order)), &there);

  CHECK(outcomes_of({answered}) == outcomes_of({played}));
  CHECK(answered.score == played.score);
  CHECK(answered.first_death == played.first_death);
  CHECK(here.peak() > 0);
  CHECK(counts_of(there) == counts_of(here));
}

TEST_CASE("a bot's runs and their heat maps are the same with and without threads") {
  const SharedStage stage = stage_of(hail_level());
  const BatchPlan plan{{GENERATE("idle", "novice", "expert"), {}, {}, 120}, 3, 6};
  const Batch sliced = as_job(0, run_batch(stage, plan));
  const Batch threaded = as_job(4, run_batch(stage, plan));

  CHECK(sliced.trials.size() == 6);
  CHECK(sliced.danger.peak() > 0);
  CHECK(outcomes_of(sliced.trials) == outcomes_of(threaded.trials));
  CHECK(counts_of(sliced.danger) == counts_of(threaded.danger));
  CHECK(counts_of(sliced.deaths) == counts_of(threaded.deaths));
}

TEST_CASE("a sweep is the same with and without threads") {
  const SweepPlan plan{*Place::from_pointer(ship_radius), {1, 6, 20}, {"idle", {}, {}, 200}, 0, 5};
  const auto sliced = as_job(0, run_sweep(hail_level(), {}, plan)).value();
  const auto threaded = as_job(4, run_sweep(hail_level(), {}, plan)).value();

  REQUIRE(sliced.size() == 3);
  REQUIRE(threaded.size() == 3);
  CHECK(outcomes_of(sliced[0].trials) != outcomes_of(sliced[2].trials));
  for (std::size_t row = 0; row < 3; ++row) {
    CHECK(outcomes_of(sliced[row].trials) == outcomes_of(threaded[row].trials));
  }
}

TEST_CASE("a retuned run survives with and without threads, while it is being rewound") {
  const ThreadCount threads(GENERATE(0, 4));
  Playtest playtest(idle_run(close_call_level(), 100));
  playtest.seek(40);
  playtest.edit(stage_of(with(close_call_level(), ship_radius, 2)), false);
  while (playtest.rerunning()) {
    playtest.seek(20);
    playtest.advance(0);
  }

  REQUIRE(playtest.retuning());
  CHECK(playtest.retuning()->deaths_spared == 1);
  CHECK(playtest.recording().last_tick() == 49 + coda_ticks);
}

TEST_CASE("long work pauses after every tick, even within one run") {
  constexpr int ticks = 500;
  const Level level = with(close_call_level(), ship_radius, 1);
  RunLog log{stage_of(level)};
  log.inputs.append({}, ticks);

  CHECK(steps_of(run_batch(log.stage, {{"expert", {}, {}, ticks}, 0, 1})) > ticks);
  CHECK(steps_of(run_sweep(level, {}, {Place() / "lives", {1}, {"idle", {}, {}, ticks}})) > ticks);
  CHECK(steps_of(near_misses(log)) > ticks);
  CHECK(steps_of(rerun(log)) > ticks);
  CHECK(steps_of(rerun({log.stage, {}, ticks})) > ticks);
}

TEST_CASE("a cancelled batch plays nothing more") {
  const ThreadCount threads(GENERATE(0, 4));
  Task<Batch> batch = run_batch(stage_of(close_call_level()), {{"idle"}, 0, 1000});
  while (!batch.step(false)) {
  }
  CHECK(batch.finish().trials.empty());
}

TEST_CASE("a batch that is wound up has the runs that had finished, and only whole ones") {
  const ThreadCount threads(GENERATE(0, 4));
  Job<Batch> job;
  job.start(run_batch(stage_of(close_call_level()), {{"idle"}, 0, 1'000'000'000}));
  while (job.progress().done < 5) {
    job.take(0.001);
  }
  job.wind_up();

  const Batch batch = *job.finish();
  CHECK(batch.tally.runs >= 5);
  CHECK(batch.tally.losses == batch.tally.runs);
}

TEST_CASE("scrubbing far from any keyframe takes several frames, and ends where a seek does") {
  const Level crowd = lab_level(R"({"id": "ball", "type": "ball", "at": [200, 200],
    "velocity": [1, 0], "wave": {"count": 1000, "every": 0}}, {"id": "brick", "type": "brick", "at": [50, 50]})");
  Recording run = idle_run(crowd, 1500);
  run.set_budget(0);
  const std::uint64_t expected = hash_of(run.world_at(1400));

  Playtest playtest(std::move(run));
  playtest.scrub(1400);
  CHECK(playtest.tick() < 1400);
  while (playtest.scrubbing()) {
    playtest.advance(0);
  }
  CHECK(hash_of(playtest.game().world()) == expected);
}

}  // namespace kasuri::testing
