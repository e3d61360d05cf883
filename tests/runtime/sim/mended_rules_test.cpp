// Each fault of rules 1, as rules 2 plays it. tests/released shows that rules 1 still has them.

#include <fmt/core.h>

#include "shared/format/level_file.hpp"
#include "shared/geometry/angle.hpp"
#include "shared/level/upgrade.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "trial_level.hpp"

namespace kasuri::testing {

namespace {

constexpr const char* newest = "'format': 2, 'rules': 2, ";

Level fault_level(const std::string& name) {
  return load_level(source_path("tests/faults/" + name + ".json")).value().level;
}

Match mended(const std::string& name) {
  return Match(upgraded(fault_level(name)).level, 0, "tests/faults");
}

std::string angles_fired(Match match, int ticks) {
  std::string text;
  for (const Told& shot : match.play(ticks).told(EventKind::fire)) {
    text += fmt::format("{}:{:g} ", shot.tick, shot.detail.angle);
  }
  return text;
}

/// A bar 80 wide that is about to meet the right edge, with a ball on it.
Layout bar_at_edge(const std::string& bar, const std::string& gives = "") {
  Layout layout(
      fmt::format("{}'types': {{'bar': {{'category': 'bar', 'hitboxes': [{{'box': [80, 10]}}], "
                  "'zones': [{{}}], {}}},"
                  "'ball': {{'category': 'ball', 'size': [10, 10], 'serve': {{}}}}, 'pod': "
                  "{{'category': 'pod'}},"
                  "'gift': {{'category': 'gift', 'gives': [{}]}}}},"
                  "'collisions': [{{'who': 'ball', 'hits': ['bar'], 'effect': 'bounce'}},"
                  "{{'who': 'bar', 'hits': ['gift'], 'effect': 'collect'}}]",
                  newest, bar, gives));
  layout.add("bar", "bar", {358, 300}).add("ball", "ball", {358, 290});
  return layout;
}

/// An object "it" with these keys, in a level whose `other` type has those.
Layout with_other(const std::string& keys, Vec2 at,
                  const std::string& other = "'category': 'other'",
                  const std::string& more = "'lives': 3") {
  Layout layout(
      fmt::format("{}'types': {{'it': {{'category': 'it', {}}}, 'other': {{{}}}, 'shot': "
                  "{{'category': 'other'}}}}, {}",
                  newest, keys, other, more));
  layout.add("it", "it", at);
  return layout;
}

/// Two crowds, so far outside the view that the grid has them all in one cell. None touches
/// another.
Level far_crowds(int rules) {
  Layout layout(fmt::format(
      "'rules': {}, 'types': {{'a': {{'category': 'a', 'size': [2, 2], 'edge': 'ignore'}},"
      "'b': {{'category': 'b', 'size': [2, 2], 'edge': 'ignore'}}}},"
      "'collisions': [{{'who': 'a', 'hits': ['b'], 'effect': 'notify'}}]",
      rules));
  for (int row = 0; row < 21; ++row) {
    const std::string wave = "'wave': {'count': 1000, 'every': 0, 'step': [10, 0]}";
    layout.add(fmt::format("a{}", row), "a", {5000, 5000.0 + 10 * row}, wave);
    layout.add(fmt::format("b{}", row), "b", {5005, 5005.0 + 10 * row}, wave);
  }
  return layout.add("met", "a", {5005, 5005}).level();
}

}  // namespace

TEST_CASE("a level that names no rules plays by rules 1, whatever its format") {
  const Level level = fault_level("path-ball");
  for (const Level& old : {level, with_value(level, Place() / "format", 2)}) {
    CHECK(length(Match(old).play(50)["e"].velocity) > 200);
  }
}

TEST_CASE("a ball on a path hits a block once, and keeps its speed") {
  Match match = mended("path-ball");
  for (int tick = 0; tick < 60; ++tick) {
    REQUIRE(length(match.play(1)["e"].velocity) == Approx(4));
  }
  CHECK(match.contacts() == "e>b");

  // It met the block at y = 218, after 82 of its 240 px.
  CHECK(is_near(match["e"].at, {300, 218 + 158}));
}

TEST_CASE("a patrol past an edge is folded back, and returns to its start") {
  Match match = mended("path-patrol");
  for (int tick = 0; tick < 200; ++tick) {
    REQUIRE(length(match.play(1)["e"].velocity) <= 2.0001);
  }
  CHECK(match.told(EventKind::wall).size() == 2);
  CHECK(is_near(match["e"].at, {300, 100}));
}

TEST_CASE("only a bounce reflects a path, and the reflection outlasts a phase") {
  Match phased(
      with_other("'edge': 'bounce', 'path': {'points': [{'to': [200, 0]}]}, 'phases': [{'after': "
                 "10, 'set': {'velocity': [0, 1]}}]",
                 {100, 100}));
  CHECK(is_near(phased.play(100)["it"].at, {300, 100}));

  Match bounced(
      with_other("'edge': 'bounce', 'path': {'end': 'leave', 'points': [{'to': [40, 0]}]}, "
                 "'phases': [{'after': 50, 'set': {'edge': 'remove'}}]",
                 {360, 100}));
  CHECK(is_near(bounced.play(60)["it"].velocity, {-2, 0}));
}

TEST_CASE("an object that could bounce follows its path as it is edited in play") {
  Match match(with_other("'edge': 'bounce', 'path': {'points': [{'to': [200, 0]}]}", {100, 100}));
  const Stage edited =
      Match(with_other("'edge': 'bounce', 'path': {'points': [{'to': [0, 200]}]}", {100, 100}))
          .stage;
  match.world = carry_over(match.stage, edited, match.play(10).world);
  match.stage = edited;
  CHECK(is_near(match.play(1)["it"].velocity, {0, 2}));
}

TEST_CASE("copies of a resting ball take its path 25 degrees to either side") {
  Layout layout = bar_at_edge("'edge': 'clamp'", "{'power': 'multiply', 'amount': 2}")
                      .add("gift", "gift", {358, 300});
  Match match(with_value(
      layout.level(), Place() / "types" / "ball" / "path",
      Value::record({{"points", Value::list({Value::record({{"to", Vec2{0, -200}}})})}})));
  const std::vector<Body> balls = match.play(3).all("ball");
  REQUIRE(balls.size() == 3);
  CHECK(is_near(balls[1].velocity, direction(-25) * 2));
  CHECK(is_near(balls[2].velocity, direction(25) * 2));
}

TEST_CASE("an option is not turned: it meets a wall once, and an edge holds it") {
  const std::string owner =
      "'velocity': [2, 0], 'edge': 'clamp', 'options': [{'type': 'other', 'offset': [40, 0]}]";
  Match match(with_other(owner, {20, 300}, "'category': 'ball', 'edge': 'bounce'",
                         "'collisions': [{'who': 'ball', 'hits': ['other'], 'effect': 'bounce'}]")
                  .add("wall", "shot", {150, 300}, "'hitboxes': [{'box': [20, 200]}]"));
  for (int tick = 0; tick < 250; ++tick) {
    REQUIRE(length(match.play(1).all("other").at(0).velocity) < 2.01);
  }
  CHECK(match.told(EventKind::bounce).size() == 1);
  CHECK(match.told(EventKind::wall).empty());
  CHECK(is_near(match.all("other").at(0).at, {392, 300}, 0.01));
}

TEST_CASE("a served ball sets out on its path from its bar") {
  Match match = mended("serve-path");
  match.play(5, {Input::full});
  const Vec2 seat = match["ball"].at;
  CHECK(is_near(seat, {260, 589}));
  CHECK(is_near(match.play(1)["ball"].at, seat - Vec2{0, 2}));
  CHECK(is_near(match.play(150)["ball"].at, seat - Vec2{0, 200}));
}

TEST_CASE("a ball stays in a gap that fits it exactly while the stage scrolls") {
  Match match = mended("scroll-gap");
  for (int tick = 0; tick < 600; ++tick) {
    REQUIRE(match.play(1)["ball"].at.y == Approx(2560).margin(0.01).epsilon(0));
  }
  CHECK(std::abs(match["ball"].velocity.x) == Approx(5));
}

TEST_CASE("options have their owner's heading") {
  CHECK(angles_fired(mended("option-heading"), 1) == "1:180 1:180 1:180 ");

  const Level moving = with_value(upgraded(fault_level("option-heading")).level,
                                  Place() / "types" / "e" / "velocity", Vec2{1, 0});
  CHECK(angles_fired(Match(moving), 1) == "1:90 1:90 1:90 ");
}

TEST_CASE("changeDirection sets what a sequence counts from") {
  CHECK(angles_fired(mended("sequence-after-turn"), 9) == "4:100 ");
}

TEST_CASE("a repeat runs all that it holds") {
  CHECK(angles_fired(mended("repeat-several"), 12) == "1:10 3:20 5:10 7:20 ");
  CHECK(angles_fired(mended("repeat-vanish"), 12) == "1:10 3:10 ");
  CHECK(angles_fired(Match(fault_level("repeat-several"), 0, "tests/faults"), 12) == "1:10 3:10 ");
}

TEST_CASE("a ship that comes back inside rock is safe until it is clear of it") {
  for (const int grace : {120, 0}) {
    Match match(with_value(upgraded(fault_level("respawn-in-rock")).level,
                           Place() / "types" / "ship" / "respawn" / "grace", grace));
    CHECK(match.play(900)["o0"].grace > 0);
    CHECK(match.play(300)["o0"].grace == 0);
    CHECK(match.world.lives == 2);
  }
}

TEST_CASE("neither a stream of bullets nor a chaser keeps a ship safe") {
  for (const char* foe :
       {"'category': 'gun', 'weapons': [{'bullet': 'shot', 'every': 8, 'speed': 2, 'angle': 180}]",
        "'category': 'other', 'health': 9, 'homing': {'speed': 1, 'turn': 180}"}) {
    Match match(with_other("'control': {}", {200, 300}, foe,
                           "'lose': {'lost': ['it']}, 'collisions': [{'who': 'it', 'hits': "
                           "['other'], 'effect': 'damage'}]")
                    .add("foe", "other", {200, 200}));
    CHECK(match.play(600).world.outcome == Outcome::lost);
  }
}

TEST_CASE("a resting ball and an option keep up with a bar that bounces off an edge") {
  Match match(
      bar_at_edge("'velocity': [5, 0], 'edge': 'bounce', 'options': [{'type': 'pod', 'offset': "
                  "[-20, 30], 'follow': 1}]"));
  CHECK(match.play(1)["bar"].at.x == 357);
  CHECK(match["ball"].at.x == 357);
  CHECK(match.all("pod").at(0).at.x == 337);
}

TEST_CASE("a bar that is widened at an edge is moved in on the same tick") {
  Match match(bar_at_edge("'edge': 'clamp'", "{'power': 'width', 'amount': 2}")
                  .add("gift", "gift", {358, 300}));
  CHECK(match.play(1)["bar"].at.x == 320);
  CHECK(match["ball"].at.x == 320);
}

TEST_CASE("a ball that is fired from the middle of a solid leaves it alike in every direction") {
  Match match(Layout(std::string(newest) +
                     "'types': {'ball': {'category': 'ball'}, 'boss': {'category': 'boss', 'size': "
                     "[60, 60], 'health': 99,"
                     "'weapons': [{'bullet': 'ball', 'count': 8, 'spread': 360, 'times': 1}]}},"
                     "'collisions': [{'who': 'ball', 'hits': ['boss'], 'effect': 'break'}]")
                  .add("boss", "boss", {200, 200}));
  CHECK(match.play(20).contacts().empty());
}

TEST_CASE("a layout that suits the grid badly does not stop play") {
  Match match(far_crowds(2));
  CHECK(match.play(1).contacts() == "met>b0");
  CHECK(match.world.fault.empty());
  CHECK_FALSE(Match(far_crowds(1)).play(1).world.fault.empty());
}

TEST_CASE("the pairs that count as work are the same for a few objects as for many") {
  // With one ship the bullets are scanned, and with nine they are put in a grid.
  const auto pairs_with = [](int idle_ships) {
    Layout layout(
        std::string(newest) +
        "'types': {'ship': {'category': 'ship'}, 'orb': {'category': 'orb', 'size': [4, 4]},"
        "'big': {'category': 'orb', 'size': [90, 90]}}, 'collisions': [{'who': 'ship', 'hits': "
        "['orb'], 'effect': 'notify'}]");
    layout.add("ship", "ship", {100, 100}).add("big", "big", {300, 100});
    for (int i = 0; i < 400; ++i) {
      layout.add_moving(fmt::format("o{}", i), "orb", {i * 37 % 197 * 1.0, i * 53 % 199 * 1.0},
                        {i % 7 - 3.0, 2});
    }
    for (int i = 0; i < idle_ships; ++i) {
      layout.add(fmt::format("s{}", i), "ship", {20.0 + 30 * i, 380});
    }
    return Match(layout).play(1).stepper.pairs_tested();
  };
  CHECK(pairs_with(0) > 0);
  CHECK(pairs_with(0) == pairs_with(8));
}

TEST_CASE("with once, each pair has one contact from a row, whatever its effect and detection") {
  const Level level = with_value(upgraded(fault_level("piercing-shot")).level,
                                 Place() / "collisions" / std::size_t{0} / "once", true);
  CHECK(Match(level).play(60)["e"].health == 19);

  for (const char* effect : {"damage", "notify", "graze"}) {
    for (const char* detect : {"swept", "overlap", "center"}) {
      Level other = with_value(level, Place() / "collisions" / std::size_t{0} / "effect", effect);
      other = with_value(other, Place() / "collisions" / std::size_t{0} / "detect", detect);
      other.objects = other.objects.appended(
          {Object{"b", "shot", {200, 230}, {}}, Object{"f", "foe", {200, 40}, {}}});
      CHECK(Match(other).play(60).contacts() == "e>a e>b f>a f>b");
    }
  }
}

TEST_CASE("with once, a ball bounces off each thing once, and then goes through it") {
  Match match(
      Layout(std::string(newest) +
             "'types': {'ball': {'category': 'ball'}, 'wall': {'category': 'wall', 'hitboxes': "
             "[{'box': [80, 10]}]}},"
             "'collisions': [{'who': 'ball', 'hits': ['wall'], 'effect': 'bounce', 'once': true}]")
          .add("top", "wall", {200, 150})
          .add("low", "wall", {200, 250})
          .add_moving("ball", "ball", {200, 200}, {0, -5}));
  CHECK(match.play(50).contacts() == "ball>top ball>low");
  CHECK(match["ball"].at.y < 150);
}

TEST_CASE("a pair that has met stays spent when the table is edited in play") {
  const Level level = with_value(upgraded(fault_level("piercing-shot")).level,
                                 Place() / "collisions" / std::size_t{0} / "once", true);
  Match match(level);
  REQUIRE(match.play(22)["e"].health == 19);

  const Value row = level.root["collisions"].item(0);
  const Stage edited =
      Match(with_value(level, Place() / "collisions",
                       Value::list({row.without("once").with("effect", "notify"), row})))
          .stage;
  match.world = carry_over(match.stage, edited, match.world);
  match.stage = edited;
  CHECK(match.play(30)["e"].health == 19);
}

TEST_CASE("in format 1, once is an unknown key, and has no effect") {
  const Level level = with_value(fault_level("piercing-shot"),
                                 Place() / "collisions" / std::size_t{0} / "once", true);
  CHECK(Match(level).play(60)["e"].health == 8);
}

TEST_CASE("a ball that bounces while an edge clamps it keeps its speed") {
  Layout layout =
      with_other("'size': [10, 10], 'edge': 'clamp', 'velocity': [4, 3]", {100, 395},
                 "'category': 'other', 'hitboxes': [{'box': [10, 99]}]",
                 "'collisions': [{'who': 'it', 'hits': ['other'], 'effect': 'bounce'}]");
  Match match(layout.add("wall", "other", {112, 395}));
  CHECK(is_near(match.play(1)["it"].motion, {-4, 3}));
  CHECK(is_near(match["it"].at, {100, 395}));
}

TEST_CASE("what homes on a target straight behind it turns by the middle of the view") {
  for (const double x : {100.0, 300.0}) {
    Match match(
        with_other("'velocity': [0, -2], 'homing': {'turn': 30, 'target': 'other'}", {x, 100})
            .add("target", "other", {x, 300}));
    CHECK(is_near(match.play(1)["it"].velocity, direction(x < 200 ? 30 : -30) * 2));
  }
}

TEST_CASE("a ship that has reached the pointer keeps the heading that it came by") {
  Match match(
      with_other("'control': {'autofire': true},"
                 "'weapons': [{'bullet': 'shot', 'aim': 'heading', 'delay': 9}]",
                 {100.1, 100.1}));
  match.play(10, {.pointing = true, .pointer_x = 190, .pointer_y = 190});
  CHECK(match.told(EventKind::fire).at(0).detail.angle == Approx(135).margin(0.01));
}

}  // namespace kasuri::testing
