#include "editor/lab/bot.hpp"

#include "editor/lab/batch.hpp"
#include "runtime/stage/load.hpp"
#include "scenes.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace kasuri::testing {
namespace {

Batch played_by(const char* bot, const SharedStage& stage, std::size_t runs,
                std::uint64_t first_seed = 0) {
  return run_batch(stage, {{bot, {}, {}, 5 * 60 * ticks_per_second}, first_seed, runs}).finish();
}

Level duel_level() {
  return lab_level(R"({"id": "ship", "type": "ship", "at": [200, 350],
     "weapons": [{"bullet": "shot", "every": 6, "speed": 10}]},
    {"id": "foe", "type": "drone", "at": [120, 60], "health": 80, "sine": {},
     "weapons": [{"bullet": "orb", "every": 12, "count": 30, "spread": 360, "spin": 7, "speed": 2},
                 {"bullet": "orb", "every": 30, "count": 3, "spread": 20, "aim": "target"}]})");
}

}  // namespace

TEST_CASE("only the three bots can be made") {
  CHECK(bot_names() == std::vector<std::string>{"idle", "novice", "expert"});
  CHECK(make_bot("master", 0) == nullptr);
}

TEST_CASE("a bot plays the same run for a seed, and another for another") {
  const SharedStage stage = stage_of(duel_level());
  const char* bot = GENERATE("novice", "expert");
  const auto inputs_of = [&](std::uint64_t seed) {
    const std::unique_ptr<Bot> player = make_bot(bot, seed);
    World world = start(*stage);
    Stepper stepper;
    std::vector<Input> inputs;
    while (world.tick < 200 && !world.over()) {
      stepper.step(*stage, world, inputs.emplace_back(player->play(*stage, world)));
    }
    return inputs;
  };
  CHECK(inputs_of(1) == inputs_of(1));
  CHECK(inputs_of(1) != inputs_of(2));
}

TEST_CASE("the expert wins through a dense pattern on one life, and the idle bot does not") {
  const SharedStage stage = stage_of(duel_level());
  CHECK(played_by("expert", stage, 4).tally.wins == 4);
  CHECK(played_by("idle", stage, 1).tally.losses == 1);
}

TEST_CASE("the expert guards the side of the field with an upright bar") {
  Level level = lab_level(R"({"id": "bar", "type": "bar", "at": [20, 200], "size": [10, 60],
     "hitboxes": [{"box": [10, 60]}], "control": {"speed": 6, "axes": "y"}, "zones": []},
    {"id": "ball", "type": "ball", "at": [200, 200], "velocity": [5, 3],
     "edge": {"left": "remove", "right": "bounce", "top": "bounce", "bottom": "bounce"}})");
  level = with(level, "/win", Value::record({{"survive", 1500}}));
  CHECK(played_by("expert", stage_of(level), 2).tally.wins == 2);
}

TEST_CASE("the expert wins every sample level on most seeds, and the novice does worse",
          "[.samples]") {
  constexpr std::size_t runs = 3;
  double expert_deaths = 0;
  double novice_deaths = 0;
  std::size_t expert_wins = 0;
  std::size_t novice_wins = 0;

  for (const std::string& path : sample_levels()) {
    INFO(path);
    const auto loaded = load_stage(path);
    REQUIRE(loaded);
    const auto stage = std::make_shared<const Stage>(*loaded);
    const Tally expert = played_by("expert", stage, runs).tally;
    const Tally novice = played_by("novice", stage, runs).tally;
    CHECK(2 * expert.wins > runs);
    CHECK(expert.loops == 0);

    expert_wins += expert.wins;
    novice_wins += novice.wins;
    expert_deaths += expert.deaths.value;
    novice_deaths += novice.deaths.value;
  }
  CHECK(novice_wins < expert_wins);
  CHECK(novice_deaths > 2 * expert_deaths);
}

}  // namespace kasuri::testing
