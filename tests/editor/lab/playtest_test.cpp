#include "editor/lab/playtest.hpp"

#include "runtime/sim/body.hpp"
#include "scenes.hpp"
#include "tests/support/catch.hpp"

namespace kasuri::testing {
namespace {

void let_play(Playtest& playtest, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) {
    playtest.advance(1.0 / ticks_per_second);
  }
}

void retune(Playtest& playtest, const Level& level) {
  playtest.edit(stage_of(level), false);
  playtest.finish_rerun();
}

}  // namespace

TEST_CASE("die, scrub back, see why, drag the radius, and the same run survives") {
  const Level level = close_call_level();
  Playtest playtest(new_run({stage_of(level)}));
  let_play(playtest, 100);
  REQUIRE(playtest.game().world().outcome == Outcome::lost);

  playtest.jump_to_mark(-1, MarkFilter().set());
  REQUIRE(playtest.explanation());
  CHECK(playtest.tick() == 48);
  CHECK(playtest.explanation()->chief().reason == Reason::hit);
  CHECK(has_body(playtest.shown().world(), key_of("ship")));

  playtest.edit(stage_of(with(level, ship_radius, 2.5)), true);
  REQUIRE(playtest.ghosts());
  CHECK(playtest.ghosts()->before.death == 49);
  CHECK_FALSE(playtest.ghosts()->after.death);
  CHECK(playtest.recording().last().outcome == Outcome::lost);

  retune(playtest, with(level, ship_radius, 2.5));
  CHECK_FALSE(playtest.ghosts());
  CHECK(playtest.retuning()->divergence->tick == 49);
  CHECK(playtest.retuning()->old_outcome == "Lost on tick 49");
  CHECK(playtest.retuning()->deaths_spared == 1);
  CHECK(playtest.explanation()->chief().headline == "Too far by 0.5 px");
  CHECK(playtest.recording().to_replay());

  playtest.resume();
  let_play(playtest, 100);
  CHECK(playtest.tick() == 49 + coda_ticks);
  CHECK(playtest.paused());
  CHECK(playtest.game().world().outcome == Outcome::playing);
}

TEST_CASE("a hit that only comes a tick later does not count as survived") {
  Playtest playtest(new_run({stage_of(close_call_level())}));
  let_play(playtest, 100);
  retune(playtest, with(close_call_level(), ship_radius, 3.1));
  CHECK(playtest.retuning()->new_outcome == "Lost on tick 50");
}

TEST_CASE("inputs that a retune cut off come back with the next") {
  const Level level = with(close_call_level(), ship_radius, 1);
  Playtest playtest(new_run({stage_of(level)}));
  let_play(playtest, 90);
  playtest.pause();

  retune(playtest, with(level, ship_radius, 9));
  CHECK(playtest.recording().last().outcome == Outcome::lost);
  retune(playtest, with(level, ship_radius, 2));
  CHECK(playtest.recording().last_tick() == 90);
  CHECK_FALSE(playtest.retuning()->divergence);
}

TEST_CASE("an edit in live play applies at once, and marks the run") {
  Playtest playtest(new_run({stage_of(close_call_level())}));
  let_play(playtest, 30);
  playtest.edit(stage_of(with(close_call_level(), ship_radius, 2)), true);
  let_play(playtest, 60);
  CHECK(playtest.tick() == 90);
  CHECK(playtest.recording().why_no_replay());

  playtest.seek(10);
  playtest.resume();
  let_play(playtest, 100);
  CHECK(hash_of(playtest.game().world()) == hash_of(playtest.recording().last()));

  playtest.begin_rerun();
  playtest.finish_rerun();
  CHECK(verify(*playtest.recording().to_replay())->passed);
}

TEST_CASE("fast play through a recording follows the edits that were made in it") {
  const Level level = with(close_call_level(), ship_radius, 4);
  Playtest playtest(new_run({stage_of(level)}));
  let_play(playtest, 47);
  playtest.edit(stage_of(with(level, ship_radius, 2)), false);
  let_play(playtest, 40);

  playtest.seek(44);
  playtest.game().speed = 8;
  playtest.resume();
  let_play(playtest, 20);
  CHECK(hash_of(playtest.game().world()) == hash_of(playtest.recording().last()));
}

TEST_CASE("a drag that is cancelled leaves the run as it was") {
  Playtest playtest(new_run({stage_of(close_call_level())}));
  let_play(playtest, 100);
  playtest.seek(20);
  playtest.edit(stage_of(with(close_call_level(), ship_radius, 2)), true);
  playtest.edit(stage_of(close_call_level()), false);
  CHECK_FALSE(playtest.rerunning());
  CHECK_FALSE(playtest.ghosts());
  CHECK_FALSE(playtest.outdated());
}

TEST_CASE("a cancelled re-run keeps the old run, and play goes on under the edit") {
  Playtest playtest(new_run({stage_of(close_call_level())}));
  let_play(playtest, 100);
  playtest.seek(20);
  playtest.edit(stage_of(with(close_call_level(), ship_radius, 2)), false);
  playtest.cancel_rerun();
  CHECK_FALSE(playtest.ghosts());
  CHECK(playtest.recording().last().outcome == Outcome::lost);

  playtest.take_over();
  let_play(playtest, 60);
  CHECK(playtest.tick() == 80);
  CHECK(playtest.recording().why_no_replay());
}

TEST_CASE("taking over forgets the rest of the run") {
  Playtest playtest(new_run({stage_of(close_call_level())}));
  let_play(playtest, 100);
  playtest.seek(30);
  playtest.take_over();
  playtest.game().controls.key(keycode::left, true);
  let_play(playtest, 40);
  CHECK(playtest.recording().last_tick() == 70);
  CHECK(first_death(playtest.recording().marks()) == nullptr);
}

TEST_CASE("a changed bounce is told apart, and a bot can go on from it") {
  const Level level = lab_level(R"({"id": "bar", "type": "bar", "at": [200, 380]},
    {"id": "ball", "type": "ball", "at": [175, 300], "velocity": [0, 4]},
    {"id": "brick", "type": "brick", "at": [300, 40]})");
  Playtest playtest(new_run({stage_of(level)}));
  let_play(playtest, 60);
  playtest.pause();
  retune(playtest, with(level, "/types/bar/zones/0/angle", Vec2{-20, -20}));
  REQUIRE(playtest.retuning()->divergence);
  CHECK(playtest.retuning()->divergence->bounce);
  CHECK(playtest.retuning()->divergence->after == "ball bounces off bar at -20°");

  playtest.seek(playtest.retuning()->divergence->tick);
  playtest.take_over("expert");
  let_play(playtest, 5000);
  CHECK(playtest.game().world().outcome == Outcome::won);
}

TEST_CASE("a lost ball is explained by how it missed the bar") {
  Playtest playtest(new_run({stage_of(lab_level(R"({"id": "bar", "type": "bar", "at": [200, 360]},
    {"id": "ball", "type": "ball", "at": [238, 300], "velocity": [0, 4]})"))}));
  let_play(playtest, 100);
  playtest.examine(*first_death(playtest.recording().marks()));
  REQUIRE(playtest.explanation());
  CHECK(playtest.explanation()->chief().headline == "Too far by 3 px");
}

TEST_CASE("a restart plays the level as it is now, with a clean record") {
  Playtest playtest(new_run({stage_of(close_call_level())}));
  let_play(playtest, 10);
  playtest.edit(stage_of(with(close_call_level(), ship_radius, 2)), false);
  playtest.restart();
  CHECK(playtest.tick() == 0);
  let_play(playtest, 70);
  CHECK(playtest.tick() == 70);
  CHECK_FALSE(playtest.recording().why_no_replay());
}

}  // namespace kasuri::testing
