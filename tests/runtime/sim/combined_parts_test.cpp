#include <fmt/core.h>

#include "shared/geometry/angle.hpp"
#include "tests/support/catch.hpp"
#include "trial_level.hpp"

// Parts that each work alone, together.

namespace kasuri::testing {

namespace {

/// An object "it" at (200, 200) with these keys. `more` are keys of the level.
Layout around_it(const std::string& keys, const std::string& more = "'lives': 3") {
  Layout layout(
      fmt::format("'types': {{'it': {{'category': 'it', {}}}, 'shot': {{'category': 'shot'}}, "
                  "'thing': {{'category': 'thing'}}}}, {}",
                  keys, more));
  layout.add("it", "it", {200, 200});
  return layout;
}

Layout ball_among_armor(const std::string& gives = "{'power': 'life'}") {
  return Layout(
      "'types': {'ball': {'category': 'ball', 'size': [10, 10], 'edge': 'bounce'}, "
      "'armor': {'category': 'block', 'armored': true, 'health': 9, 'hitboxes': [{'box': [40, "
      "40]}]}, "
      "'pickup': {'category': 'pickup', 'gives': [" +
      gives +
      "]}}, "
      "'collisions': [{'who': 'ball', 'hits': ['block'], 'effect': 'break'}, "
      "{'who': 'ball', 'hits': ['pickup'], 'effect': 'collect'}]");
}

}  // namespace

TEST_CASE("a sway keeps near a path that turns, waits and loops, and never jumps") {
  const std::string path = GENERATE(as<std::string>(),
                                    "'end': 'loop', 'points': [{'to': [120, 0]}, {'to': [120, "
                                    "120]}, {'to': [0, 120]}, {'to': [0, 0]}]",
                                    "'end': 'reverse', 'points': [{'to': [90, 0], 'wait': 45}]");
  Match plain(around_it("'path': {" + path + "}"));
  Match swaying(around_it("'sine': {}, 'path': {" + path + "}"));
  for (int tick = 0; tick < 2000; ++tick) {
    const Vec2 before = swaying["it"].at;
    REQUIRE(length(swaying.play(1)["it"].at - plain.play(1)["it"].at) < 60);
    REQUIRE(length(swaying["it"].at - before) < 11);
  }
}

TEST_CASE("a sway that a phase sets or ends has the same centre, whenever the phase begins") {
  Match match(
      around_it(fmt::format("'phases': [{{'after': {}, 'set': {{'sine': {{'amplitude': 150}}}}}}, "
                            "{{'after': 390, 'set': {{'sine': null}}}}]",
                            GENERATE(120, 150, 210))));
  CHECK(is_near(match.play(390)["it"].at, {350, 200}, 0.1));
  CHECK(is_near(match.play(500)["it"].at, {200, 200}, 0.1));
}

TEST_CASE("a blast goes by the category of each hitbox") {
  const auto survives = [](const std::string& hurts) {
    Match match(around_it("'hitboxes': [{'radius': 3}, {'radius': 30, 'category': 'ring'}]")
                    .add("bomb", "thing", {265, 200},
                         "'lifetime': 1, 'explode': {'delay': 0, 'hurts': ['" + hurts + "']}"));
    return match.play(3).has("it");
  };
  CHECK(survives("it"));
  CHECK_FALSE(survives("ring"));
}

TEST_CASE("a phase clears the bullets of its own tick too") {
  Match match(around_it("'phases': [{'after': 5, 'clears': ['shot']}]")
                  .add("gun", "thing", {50, 50},
                       "'weapons': [{'bullet': 'shot', 'every': 1, 'times': 5, 'speed': 0}]"));
  CHECK(match.play(4).all("shot").size() == 4);
  CHECK(match.play(1).all("shot").empty());
}

TEST_CASE("lifetime and homing count from the phase that sets them, and from no other") {
  Match aged(around_it("'phases': [{'after': 100, 'set': {'lifetime': 60}}]"));
  CHECK(aged.play(159).has("it"));
  CHECK_FALSE(aged.play(1).has("it"));

  Match homing(around_it("'velocity': [0, 1], 'homing': {'target': 'thing', 'ticks': 5}, 'phases': "
                         "[{'after': 20}]")
                   .add("goal", "thing", {390, 200}));
  const Vec2 settled = homing.play(10)["it"].velocity;
  CHECK(homing.play(30)["it"].velocity == settled);
}

TEST_CASE("a phase's velocity moves what the player controls, and a stop keeps the heading") {
  Match steered(around_it(
      "'control': {}, 'phases': [{'after': 1, 'set': {'velocity': [2, 0]}}, {'after': 2}]"));
  CHECK(steered.play(11)["it"].at == Vec2{220, 200});

  Match stopped(
      around_it("'path': {'points': [{'to': [10, 0]}]}, 'weapons': [{'bullet': 'shot', 'aim': "
                "'heading', 'delay': 20}]"));
  CHECK(stopped.play(21).told(EventKind::fire).at(0).detail.angle == 90);
}

TEST_CASE("decimal damage adds up exactly") {
  Match match(around_it("'health': 100, 'damage': 0, 'phases': [{'health': 50.1}]",
                        "'collisions': [{'who': 'it', 'hits': ['thing'], 'effect': 'damage'}]")
                  .add("grinder", "thing", {200, 200}, "'damage': 0.1"));
  match.play(1100);
  CHECK(match.told(EventKind::phase).at(0).tick == 499);
  CHECK(match.told(EventKind::destroyed).at(0).tick == 1000);
}

TEST_CASE("a given weapon counts its volleys from the gift") {
  Match match(around_it("'score': 1",
                        "'collisions': [{'who': 'it', 'hits': ['thing'], 'effect': 'collect'}]")
                  .add("gift", "thing", {200, 200},
                       "'enter': {'tick': 50}, 'gives': [{'power': 'weapon', 'weapons': "
                       "[{'bullet': 'shot', 'every': 5, 'times': 3}]}]"));
  CHECK(match.play(100).told(EventKind::fire).size() == 3);
}

TEST_CASE("on a scrolling field, a still drop scrolls away, and a comeback is in view") {
  const std::string scrolling =
      "'field': {'size': [400, 2000], 'view': [400, 400], 'scroll': {'direction': 'down'}}";
  Match dropped(
      around_it("'anchor': 'view', 'lifetime': 5, 'drops': [{'type': 'thing'}]", scrolling));
  CHECK(dropped.play(10).all("thing").size() == 1);
  CHECK(dropped.play(300).all("thing").empty());

  Match lost(
      around_it("'control': {}, 'anchor': 'field'", scrolling + ", 'lose': {'lost': ['it']}"));
  CHECK(lost.play(1000).world.outcome == Outcome::lost);
}

TEST_CASE("an option goes round the view with an owner that wraps") {
  Match match(around_it("'edge': 'wrap', 'velocity': [-8, 0], 'options': [{'type': 'thing'}]"));
  for (int tick = 0; tick < 200; ++tick) {
    REQUIRE(length(match.play(1).all("thing").at(0).velocity) < 9);
  }
}

TEST_CASE("a level is not won while what it needs gone is yet to be made") {
  Match match(
      around_it("'required': false, 'weapons': [{'bullet': 'shot', 'delay': 20, 'times': 1}]",
                "'win': {'clear': ['it', 'shot']}"));
  CHECK(match.play(30).world.outcome == Outcome::playing);
  CHECK(match.play(100).world.outcome == Outcome::won);
}

TEST_CASE("a ring of another category moves neither a bar's zones nor its ball") {
  Match match(around_it("'hitboxes': [{'box': [60, 10]}, {'radius': 100, 'category': 'magnet'}], "
                        "'zones': [{'bounce': 'aim'}]",
                        "'collisions': [{'who': 'thing', 'hits': ['it'], 'effect': 'bounce'}]")
                  .add("served", "thing", {200, 20}, "'serve': {}")
                  .add_moving("falling", "thing", {215, 150}, {0, 5}));
  CHECK(match["served"].at == Vec2{200, 187});
  CHECK(std::abs(angle_of(match.play(10)["falling"].velocity) - 30) < 0.01);
}

TEST_CASE("a ball runs along a gap between blocks that it cannot hurt") {
  Match match(ball_among_armor()
                  .add("left", "armor", {100, 300})
                  .add("right", "armor", {150, 300})
                  .add_moving("ball", "ball", {125, 300}, {3, -4}));
  CHECK(match.play(20)["ball"].at.y < 250);
}

TEST_CASE("a ball whose piercing ends within a wall gets out") {
  Layout layout = ball_among_armor("{'power': 'pierce', 'ticks': 22}");
  layout.add_moving("ball", "ball", {200, 310}, {0.3, -5}).add("gift", "pickup", {200, 310});
  for (const double x : {160, 200, 240}) {
    for (const double y : {160, 200, 240}) {
      layout.add(fmt::format("{},{}", x, y), "armor", {x, y});
    }
  }
  Match match(layout);
  CHECK(is_near(match.play(23)["ball"].at, {207, 195}, 1));
  CHECK(match.play(15)["ball"].at.y < 135);
}

TEST_CASE("no copy of a ball goes straight across, or straight up and down") {
  Layout layout = ball_among_armor("{'power': 'multiply', 'amount': 30}");
  Match match(layout.add_moving("ball", "ball", {200, 200}, direction(15) * 5)
                  .add("gift", "pickup", {200, 200}));
  REQUIRE(match.play(1).all("ball").size() == 31);
  for (const Body& ball : match.all("ball")) {
    CHECK(std::min(std::abs(ball.velocity.x), std::abs(ball.velocity.y)) > 0.43);
  }
}

TEST_CASE("two balls that meet head on keep their speeds, in either file order") {
  Layout layout(
      "'types': {'ball': {'category': 'ball', 'size': [10, 10]}}, 'collisions': [{'who': 'ball', "
      "'hits': ['ball'], 'effect': 'bounce'}]");
  const bool slow_first = GENERATE(true, false);
  if (slow_first) layout.add_moving("slow", "ball", {100, 100}, {1, 0});
  layout.add_moving("fast", "ball", {111, 100}, {-9, 0});
  if (!slow_first) layout.add_moving("slow", "ball", {100, 100}, {1, 0});

  Match match(layout);
  CHECK(is_near(match.play(1)["slow"].at, {99.2, 100}));
  CHECK(is_near(match["fast"].at, {118.2, 100}));
}

TEST_CASE("copies have their pickup's other gifts, and do not bounce off each other at birth") {
  Match match(
      around_it("'velocity': [0, 4]",
                "'collisions': [{'who': 'it', 'hits': ['it'], 'effect': 'bounce'}, {'who': 'it', "
                "'hits': ['thing'], 'effect': 'collect'}]")
          .add("gift", "thing", {200, 200},
               "'gives': [{'power': 'multiply', 'amount': 2}, {'power': 'speed', 'amount': 0.5}]"));
  REQUIRE(match.play(30).all("it").size() == 3);
  for (const Body& ball : match.all("it")) {
    CHECK((ball.velocity.y > 0 && std::abs(length(ball.velocity) - 2) < 1e-3));
  }
}

TEST_CASE("a placed object that flees without coming in is removed, and one that stays is not") {
  Match match(around_it("'score': 1")
                  .add_moving("fleeing", "thing", {200, -50}, {0, -2})
                  .add("turret", "thing", {200, -50}));
  CHECK_FALSE(match.play(601).has("fleeing"));
  CHECK(match.has("turret"));
}

TEST_CASE("control adds to a path, and a phase that ends either gives the object's velocity back") {
  Match both(around_it("'control': {'speed': 2}, 'path': {'points': [{'to': [0, 100]}]}"));
  CHECK(is_near(both.play(10, {.x = Input::full})["it"].at, {220, 220}));

  const std::string key = GENERATE(as<std::string>(), "control", "path");
  Match ended(around_it("'score': 1")
                  .add("one", "thing", {50, 50},
                       fmt::format("'velocity': [0, 1], '{0}': {{}}, 'phases': [{{'after': 3, "
                                   "'set': {{'{0}': null}}}}]",
                                   key)));
  CHECK(ended.play(5, {.x = Input::full})["one"].velocity == Vec2{0, 1});
}

TEST_CASE("a phase's velocity is as fast as the level says, once a gift of speed has ended") {
  Match match(around_it("'velocity': [1, 0], 'phases': [{'after': 5, 'set': {'velocity': [4, 0]}}]",
                        "'collisions': [{'who': 'it', 'hits': ['thing'], 'effect': 'collect'}]")
                  .add("gift", "thing", {200, 200},
                       "'gives': [{'power': 'speed', 'amount': 0.5, 'ticks': 10, 'to': 'it'}]"));
  CHECK(match.play(8)["it"].velocity == Vec2{2, 0});
  CHECK(match.play(8)["it"].velocity == Vec2{4, 0});
}

TEST_CASE("a sticky bar lets go under any detection, and widening keeps a ball on its corner") {
  const auto caught = [](const std::string& detect, double x) {
    Match match(
        around_it("'hitboxes': [{'box': [60, 10]}], 'zones': [{'bounce': 'aim'}]",
                  "'collisions': [{'who': 'shot', 'hits': ['it'], 'effect': 'bounce', 'detect': '" +
                      detect + "'}, {'who': 'it', 'hits': ['thing'], 'effect': 'collect'}]")
            .add("glue", "thing", {200, 200}, "'gives': [{'power': 'sticky'}]")
            .add("wide", "thing", {200, 200},
                 "'enter': {'tick': 30}, 'gives': [{'power': 'width', 'amount': 3}]")
            .add_moving("ball", "shot", {x, 150}, {0, 5}));
    REQUIRE(match.play(20)["ball"].resting);
    return match;
  };
  for (const char* detect : {"swept", "overlap", "center"}) {
    CHECK_FALSE(caught(detect, 200).play(1, {.fire = true}).play(1)["ball"].resting);
  }
  CHECK(std::abs(caught("swept", 167).play(20)["ball"].at.x - 107) < 0.01);
}

TEST_CASE("a harmful gift of health never heals") {
  Match match(
      around_it("'health': 5, 'damage': 9",
                "'collisions': [{'who': 'it', 'hits': ['shot'], 'effect': 'damage'}, {'who': 'it', "
                "'hits': ['thing'], 'effect': 'collect'}]")
          .add("hit", "shot", {200, 200}, "'damage': 4.5")
          .add("poison", "thing", {200, 200}, "'gives': [{'power': 'health', 'amount': -1}]"));
  CHECK(match.play(2)["it"].health == 0.5);
}

}  // namespace kasuri::testing
