#include "editor/lab/playtest.hpp"
#include "editor/lab/scroll_plan.hpp"
#include "scenes.hpp"
#include "shared/format/level_file.hpp"
#include "tests/support/catch.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

/// The scroll holds for a mid-boss, and the boss comes only once that is destroyed.
Level two_boss_level() {
  return parse_level(R"({"format": 2, "rules": 2, "lives": 3,
    "field": {"size": [200, 600], "view": [200, 200], "scroll": {"direction": "up", "speed": 2}},
    "win": {"clear": ["enemy"]}, "lose": {"lost": ["ship"]},
    "counters": {"cards": {}},
    "triggers": [{"when": {"scroll": 100}, "do": [{"scroll": 0}]},
                 {"when": {"destroyed": {"type": "mid"}}, "do": [{"scroll": 2}]},
                 {"when": {"phase": {"type": "boss"}}, "do": [{"add": "cards"}]}],
    "types": {
      "ship": {"category": "ship", "control": {}},
      "orb": {"category": "enemy_bullet"},
      "plate": {"category": "enemy"},
      "mid": {"category": "enemy", "health": 50, "health_bar": true},
      "boss": {"category": "enemy", "health": 90, "children": [{"type": "plate", "shields": true}],
               "phases": [{"health": 60, "set": {}},
                          {"health": 30, "set": {"weapons": [{"bullet": "orb", "every": 9, "angle": 180}]}}]}},
    "collisions": [{"who": "ship", "hits": ["enemy_bullet"], "effect": "damage"}],
    "objects": [{"id": "s", "type": "ship", "at": [100, 580]},
                {"id": "m", "type": "mid", "at": [100, 340]},
                {"id": "b", "type": "boss", "at": [100, 60]}]})",
                     "")
      .value()
      .level;
}

Recording run_from(const Level& level, const PhaseStart& from) {
  return rerun({.stage = stage_of(level), .from_phase = from}).finish();
}

}  // namespace

TEST_CASE("a run from a phase has the boss in it, past a hold, with no earlier boss or shield") {
  for (const char* id : {"b", ""}) {
    const Recording run = run_from(two_boss_level(), {"boss", id, 2});
    const Stage& stage = *run.log().stage;
    const Body boss = find_body(stage, run.last(), key_of("b")).value();

    CHECK(stage.kinds[boss.kind].phase == 2);
    CHECK(boss.health == 30);
    CHECK(boss.in_view.y >= 0);
    CHECK(run.last().object_count() == 2);
    CHECK(run.last().counters[0] == 2);
    CHECK(run.last().lives == 3);
    CHECK(run.why_no_replay().has_value());
  }
}

TEST_CASE("a run from a phase rewinds, restarts and is retuned from that phase") {
  Playtest playtest(run_from(two_boss_level(), {"boss", "b", 2}));
  const int first = playtest.tick();
  for (int i = 0; i < 30; ++i) {
    playtest.step();
  }
  const std::uint64_t hash = hash_of(playtest.game().world());
  const std::size_t count = playtest.game().world().object_count();
  playtest.seek(first + 5);
  playtest.seek(first + 30);
  CHECK(hash_of(playtest.game().world()) == hash);

  playtest.edit(stage_of(with(two_boss_level(), "/types/boss/phases/1/set/weapons/0/count", 5)),
                false);
  playtest.finish_rerun();
  CHECK(playtest.tick() == first + 30);
  CHECK(playtest.game().world().object_count() > count);

  playtest.restart();
  CHECK(playtest.tick() == first);
}

TEST_CASE("a run from the phase of a boss that never enters begins at the start") {
  const Level level = with(two_boss_level(), "/objects/2/enter/if", "cards > 5");
  CHECK(run_from(level, {"boss", "b", 1}).first_tick() == 0);
}

TEST_CASE("a start in mid-stage has no boss that the stage has left behind, but keeps the last") {
  Level level = with(two_boss_level(), "/triggers", Value::list());
  level = with(with(level, "/field/scroll/speed", 0.25), "/types/mid/anchor", "view");
  level = with(with(level, "/objects/1/at", Vec2{100, 440}), "/types/boss/anchor", "view");
  const auto has_at = [&](int tick, const char* id) {
    const Recording run = rerun({.stage = stage_of(level), .from_tick = tick}).finish();
    return find_body(*run.log().stage, run.last(), key_of(id)).has_value();
  };
  CHECK(has_at(300, "m"));
  CHECK_FALSE(has_at(900, "m"));
  CHECK(has_at(2400, "b"));
}

TEST_CASE(
    "the plan of the scroll has it where a start in mid-stage does, and where a preview does") {
  const Level level = two_boss_level();
  const ScrollPlan plan = plan_scroll(level, {}).finish();
  CHECK(plan.tick_of(100) == 50);
  CHECK(plan.tick_of(200) == Approx(100 + 180).margin(2));
  CHECK(plan.steady_tick(120) == 50);
  CHECK(plan.without_hold(50).tick_of(200) == 100);

  const SharedStage preview = stage_of(plan.imposed_on(level));
  World world = start(*preview);
  Stepper stepper;
  for (const int tick : {30, 120, 260, 340}) {
    const Recording run = rerun({.stage = stage_of(level), .from_tick = tick}).finish();
    CHECK(run.last().travelled == plan.travelled_at(tick));
    while (world.tick < tick) {
      stepper.step(*preview, world);
    }
    CHECK(world.travelled == plan.travelled_at(tick));
  }
}

TEST_CASE("before a start in mid-stage, no life comes or goes, and the stage does not go back") {
  const Level level = parse_level(R"({"format": 2, "rules": 2, "lives": 3,
    "field": {"size": [200, 200]}, "lose": {"lost": ["ball"]}, "counters": {"n": {}},
    "triggers": [{"when": {"tick": 1}, "do": [{"checkpoint": true}]},
                 {"when": {"counter": {"name": "lives", "reaches": 4}}, "do": [{"add": "n"}]},
                 {"when": {"life_lost": {}}, "do": [{"add": "n"}]}],
    "types": {"ball": {"category": "ball", "velocity": [0, 9]}},
    "objects": [{"id": "b", "type": "ball", "at": [100, 100]}]})",
                                  "")
                          .value()
                          .level;
  const World world = rerun({.stage = stage_of(level), .from_tick = 200}).finish().last();
  CHECK(world.clock() == 200);
  CHECK(world.lives == 3);
  CHECK(world.counters[0] == 0);
}

TEST_CASE("the plan of a scroll that is held for ever has an end") {
  const Level level = with(two_boss_level(), "/triggers/1/do/0/scroll", 0);
  CHECK(plan_scroll(level, {}).finish().tick_of(400) == 200 + 600);
}
