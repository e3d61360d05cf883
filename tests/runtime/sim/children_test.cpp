#include <fmt/core.h>

#include "tests/support/catch.hpp"
#include "trial_level.hpp"

namespace kasuri::testing {

namespace {

/// A boss at (200, 200) with these children, which can be drones, turrets and arms.
Layout boss_with(const std::string& children, const std::string& keys = "'health': 2") {
  return arcade(fmt::format(
                    "'turret': {{'category': 'enemy', 'size': [10, 10], 'facing': 'up', 'weapons': "
                    "[{{'bullet': 'orb', 'every': 100, 'delay': 29, 'offset': [0, -8]}}]}},"
                    "'arm': {{'category': 'enemy', 'hitboxes': [{{'box': [2, 80]}}], "
                    "'children': [{{'type': 'drone', 'offset': [0, 40]}}]}},"
                    "'boss': {{'category': 'enemy', 'size': [20, 20], 'children': [{}], {}}}",
                    children, keys))
      .add("boss", "boss", {200, 200});
}

/// A drone at (200, 50) that fires one beam, 10 wide, straight down on tick 1.
Layout beaming(const std::string& beam, const std::string& keys = "'health': 1") {
  return arcade(
             "'ray': {'category': 'orb', 'size': [10, 10]}, 'rock': {'category': 'rock', "
             "'hitboxes': [{'box': [40, 20]}]}")
      .add("gun", "drone", {200, 50},
           fmt::format(
               "'weapons': [{{'bullet': 'ray', 'angle': 180, 'times': 1, 'beam': {{{}}}}}], {}",
               beam, keys));
}

}  // namespace

TEST_CASE("children follow their parent's place and angle on the same tick, at any depth") {
  Match match(boss_with("{'type': 'arm', 'offset': [40, 0]}", "'velocity': [1, 0], 'spin': 9"));
  CHECK(match["boss/0/0"].at == Vec2{240, 240});
  CHECK(match.stage.id_of(match["boss/0/0"].key) == "boss/0/0");

  match.play(10);
  CHECK(is_near(match["boss/0"].at, {210, 240}));
  CHECK(is_near(match["boss/0/0"].at, {170, 240}));
  CHECK(is_near(colliders_of(match.stage, match["boss/0"])[0].shape.bounds().size(), {80, 2}));
}

TEST_CASE("a child keeps its place on a parent that bounces or wraps") {
  for (const char* edge : {"bounce", "wrap"}) {
    Match match(boss_with("{'type': 'drone', 'offset': [0, 30]}",
                          fmt::format("'velocity': [37, 0], 'edge': '{}'", edge)));
    for (int tick = 0; tick < 30; ++tick) {
      match.play(1);
      REQUIRE(is_near(match["boss/0"].at, match["boss"].at + Vec2{0, 30}));
    }
  }
}

TEST_CASE("a child dies alone or with its parent, and has its own score") {
  Layout layout = boss_with(
      "{'type': 'drone', 'offset': [-40, 0]}, {'type': 'arm', 'offset': [40, 0]},"
      "{'type': 'drone', 'offset': [0, -60], 'outlives': true}");
  layout.add("first", "shot", {160, 200})
      .add("second", "shot", {200, 200}, "'damage': 2, 'enter': {'tick': 3}");

  Match match(layout);
  CHECK_FALSE(match.play(1).has("boss/0"));
  CHECK(match.world.score == 100);
  CHECK_FALSE(match.play(3).has("boss/1/0"));
  CHECK(match.world.score == 200);
  CHECK(match.play(5).has("boss/2"));
}

TEST_CASE("children leave with their parent, with no score") {
  Match match(boss_with("{'type': 'drone', 'offset': [-100, 0]}", "'velocity': [20, 0]"));
  CHECK(match.play(16).world.object_count() == 0);
  CHECK(match.world.score == 0);
}

TEST_CASE("a parent takes no harm until its shields are gone") {
  Layout layout = boss_with("{'type': 'drone', 'offset': [40, 0], 'shields': true}");
  layout.add("early", "shot", {200, 200})
      .add("at shield", "shot", {240, 200}, "'enter': {'tick': 2}");
  layout.add("late", "shot", {200, 200}, "'enter': {'tick': 3}");

  Match match(layout);
  CHECK(match.play(2)["boss"].health == 2);
  CHECK(match["boss"].shielded);
  CHECK(match.play(2)["boss"].health == 1);
}

TEST_CASE("a barrel turns to its target at its own pace, and fires from its muzzle") {
  Match match(boss_with("{'type': 'turret', 'offset': [40, 0], 'aim': {'turn': 5}}")
                  .add("ship", "ship", {340, 200}));
  CHECK(match.play(10)["boss/0"].turn == 50);

  const Detail shot = match.play(20).told(EventKind::fire).at(0).detail;
  CHECK(shot.angle == 90);
  CHECK(is_near(shot.other_at, {248, 200}));
}

TEST_CASE("an arm swings about its joint, and nothing passes through it") {
  Layout layout =
      boss_with("{'type': 'arm', 'pivot': [0, -40], 'swing': {'amplitude': 90, 'period': 4}}");
  Match free(layout);
  CHECK(is_near(free["boss/0"].at, {200, 240}));
  CHECK(is_near(free.play(1)["boss/0"].at, {160, 200}));

  // The arm is to either side of it at the ends of the tick.
  CHECK_FALSE(Match(layout.add("ship", "ship", {170, 230})).play(1).has("ship"));
}

TEST_CASE("the links of a chain trail at their distance, and go from the one that breaks") {
  Layout layout = boss_with("{'type': 'drone', 'offset': [0, -20], 'trail': true, 'links': 3}",
                            "'velocity': [2, 0]");
  Match match(layout);
  CHECK(match["boss/0/0/0"].at == Vec2{200, 140});

  match.play(80);
  CHECK(std::abs(length(match["boss/0/0/0"].at - match["boss/0/0"].at) - 20) < 1e-3);
  CHECK(is_near(match["boss/0/0/0"].at, {300, 200}, 3));
  CHECK(Match(layout.add("shot", "shot", {200, 160})).play(1).all("drone").size() == 1);
}

TEST_CASE("an edit in play moves, replaces and adds children, and brings back none that died") {
  Layout before = boss_with(
      "{'type': 'drone', 'offset': [-40, 0]}, {'type': 'drone', 'offset': [40, 0]}, {'type': "
      "'drone', 'offset': [0, 40]}");
  Match match(before.add("shot", "shot", {160, 200}));
  match.play(3);

  Match edited(
      boss_with("{'type': 'drone', 'offset': [-40, 0]}, {'type': 'drone', 'offset': [60, 0]},"
                "{'type': 'turret', 'offset': [0, 40]}, {'type': 'gem', 'offset': [0, -40]}"));
  edited.world = carry_over(match.stage, edited.stage, match.world);
  edited.play(1);
  CHECK_FALSE(edited.has("boss/0"));
  CHECK(edited["boss/1"].at == Vec2{260, 200});
  CHECK(edited.all("turret").size() == 1);
  CHECK(edited.has("boss/3"));
  CHECK(edited.world.object_count() == 4);
}

TEST_CASE("an edit in play that takes away a level's last children leaves none behind") {
  const auto with = [](const char* children) {
    return arcade("").add("boss", "drone", {200, 200}, fmt::format("'children': [{}]", children));
  };
  Match match(with("{'type': 'gem', 'offset': [40, 0], 'links': 3}"));
  Match edited(with(""));
  edited.world = carry_over(match.stage, edited.stage, match.play(3).world);
  CHECK(edited.play(1).world.object_count() == 1);
}

TEST_CASE("a beam warns, then hits along its length, and ends") {
  const auto death_at = [](Vec2 at) {
    return Match(beaming("'length': 200, 'warn': 10, 'ticks': 5").add("ship", "ship", at))
        .play(20)
        .ticks_of(EventKind::life_lost);
  };
  CHECK(death_at({209, 200}) == std::vector{12});
  CHECK(death_at({211, 200}).empty());
  CHECK(death_at({200, 261}).empty());

  Match match(beaming("'warn': 10, 'ticks': 5"));
  CHECK(match.play(15).all("ray").size() == 1);
  CHECK(match.play(1).all("ray").empty());
}

TEST_CASE("a beam moves with its owner, and goes with it") {
  Match match(beaming("'ticks': 50", "'velocity': [3, 0], 'lifetime': 10"));
  CHECK(match.play(9).all("ray").at(0).at == Vec2{227, 50});
  CHECK(match.play(1).all("ray").empty());
}

TEST_CASE("a beam that sweeps fast misses nothing") {
  Match match(beaming("'sweep': 60, 'ticks': 1").add("ship", "ship", {100, 223}));
  CHECK(match.play(3).ticks_of(EventKind::life_lost) == std::vector{2});
}

TEST_CASE("a beam stops at what it is told to") {
  Layout layout = beaming("'stops': ['rock']");
  Match match(
      layout.add("rock", "rock", {200, 200}, "'lifetime': 10").add("ship", "ship", {200, 300}));
  const Rect beam = colliders_of(match.stage, match.play(5).all("ray").at(0))[0].shape.bounds();
  CHECK(is_near(beam.max, {205, 190.5}));
  CHECK(match.play(10).ticks_of(EventKind::life_lost) == std::vector{11});
}

}  // namespace kasuri::testing
