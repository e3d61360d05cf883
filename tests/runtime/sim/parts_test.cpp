#include <fmt/core.h>

#include "shared/geometry/angle.hpp"
#include "tests/support/catch.hpp"
#include "trial_level.hpp"

namespace kasuri::testing {

namespace {

/// An object "it" at (200, 200) with these keys, in a level that also has shots and a ship.
Layout lone(const std::string& keys, const std::string& shot = "'size': [2, 2]",
            const std::string& more = "'lives': 3") {
  Layout layout(
      fmt::format("'types': {{'it': {{'category': 'it', 'size': [20, 20]}},"
                  "'shot': {{'category': 'shot', {}}},"
                  "'ship': {{'category': 'ship', 'control': {{}}}}}}, {}",
                  shot, more));
  layout.add("it", "it", {200, 200}, keys);
  return layout;
}

std::string shots_of(const Match& match) {
  std::string text;
  for (const Told& shot : match.told(EventKind::fire)) {
    text += fmt::format("{}:{:g}@{:g} ", shot.tick, shot.detail.angle, shot.detail.speed);
  }
  return text;
}

std::string shots_with(const std::string& weapon, int ticks) {
  Match match(lone("'weapons': [{'bullet': 'shot', 'speed': 2, " + weapon + "}]")
                  .add("ship", "ship", {300, 200}));
  return shots_of(match.play(ticks));
}

Layout bricks_with_pickup(const std::string& gives) {
  Layout layout(
      "'types': {'bar': {'category': 'bar', 'hitboxes': [{'box': [60, 10]}], 'control': {}},"
      "'ball': {'category': 'ball', 'size': [10, 10]}, 'shot': {'category': 'shot'},"
      "'block': {'category': 'block', 'hitboxes': [{'box': [40, 20]}]},"
      "'pickup': {'category': 'pickup', 'gives': [" +
      gives +
      "]}},"
      "'collisions': [{'who': 'ball', 'hits': ['bar'], 'effect': 'bounce'},"
      "{'who': 'ball', 'hits': ['block'], 'effect': 'break'},"
      "{'who': 'bar', 'hits': ['pickup'], 'effect': 'collect'}]");
  layout.add("bar", "bar", {200, 300}).add("pickup", "pickup", {200, 300});
  return layout;
}

}  // namespace

TEST_CASE("each edge rule does what it says") {
  const auto after = [](const std::string& edge, int ticks) {
    Match match(lone("'velocity': [30, 0], 'edge': " + edge));
    return match.play(ticks).has("it") ? match["it"].at.x : -1;
  };
  CHECK(after("'remove'", 6) == 380);
  CHECK(after("'remove'", 7) == -1);
  CHECK(after("'bounce'", 7) == 370);
  CHECK(after("'clamp'", 9) == 390);
  CHECK(after("'wrap'", 7) == 10);
  CHECK(after("'ignore'", 9) == 470);
  CHECK(after("{'right': 'bounce'}", 20) == -1);
}

TEST_CASE("an object outside the field is removed only after it has been inside") {
  Match match(lone("")
                  .add_moving("far", "it", {-500, 9}, {50, 0})
                  .add_moving("through", "it", {-50, 9}, {900, 0}));
  CHECK(match.play(15).has("far"));
  CHECK_FALSE(match.has("through"));
  CHECK_FALSE(match.play(5).has("far"));
}

TEST_CASE("the player moves at one speed in every direction, and slower in focus") {
  Match match(lone("'control': {'speed': 5, 'focus_speed': 2, 'pointer_speed': 20}"));
  CHECK(length(match.play(1, {127, -127})["it"].velocity) == Approx(5));
  CHECK(match.play(1, {.x = -127, .focus = true})["it"].velocity == Vec2{-2, 0});
  CHECK(is_near(match.play(9, {.pointing = true, .pointer_x = 90, .pointer_y = 99})["it"].at,
                {90, 99}));
  CHECK(Match(lone("'control': {'axes': 'x'}")).play(1, {127, 127})["it"].velocity == Vec2{4, 0});
}

TEST_CASE("control adds to an object's own velocity") {
  Match match(lone("'control': {'speed': 5}, 'velocity': [1, 2]"));
  CHECK(match.play(1).play(1, {127})["it"].at == Vec2{207, 204});
}

TEST_CASE("sway adds to a velocity or a path, and homing turns no faster than it may") {
  CHECK(is_near(
      Match(lone("'velocity': [0, 1], 'sine': {'amplitude': 30, 'period': 40}")).play(10)["it"].at,
      {230, 210}));
  CHECK(is_near(Match(lone("'path': {'points': [{'to': [0, 50]}]}, 'sine': {'amplitude': 30, "
                           "'period': 40, 'axis': 'x'}"))
                    .play(30)["it"]
                    .at,
                {170, 250}));

  Match chase(lone("'velocity': [0, -2], 'homing': {'turn': 10}").add("ship", "ship", {390, 200}));
  CHECK(is_near(chase.play(3)["it"].velocity, direction(30) * 2));
}

TEST_CASE("a weapon fires first on tick 1, from the centre, and its bullet moves on the next") {
  Match match(lone("'weapons': [{'bullet': 'shot', 'every': 3, 'speed': 2, 'angle': 90}]"));
  CHECK(match.play(1).all("shot").at(0).at == Vec2{200, 200});
  CHECK(match.play(1).all("shot").at(0).at == Vec2{202, 200});
  CHECK(shots_of(match.play(5)) == "1:90@2 4:90@2 7:90@2 ");
}

TEST_CASE("fans, rings, aim, spirals and bursts fire at their angles") {
  CHECK(shots_with("'angle': 180, 'count': 3, 'spread': 40", 1) == "1:160@2 1:180@2 1:200@2 ");
  CHECK(shots_with("'angle': 10, 'count': 3, 'spread': 360", 1) == "1:10@2 1:130@2 1:250@2 ");
  CHECK(shots_with("'aim': 'target', 'angle': 5", 1) == "1:95@2 ");
  CHECK(shots_with("'every': 2, 'spin': -15, 'delay': 3, 'times': 3", 20) ==
        "4:0@2 6:345@2 8:330@2 ");
  CHECK(shots_with("'every': 9, 'burst': 2, 'burst_every': 3, 'speed_step': 1", 13) ==
        "1:0@2 4:0@3 10:0@2 13:0@3 ");
}

TEST_CASE("the player's weapon fires while the button is held, and no faster for tapping") {
  Match match(lone("'control': {}, 'weapons': [{'bullet': 'shot', 'every': 4}]"));
  match.play(2).play(1, {.fire = true}).play(1).play(8, {.fire = true}).play(9);
  CHECK(shots_of(match) == "3:0@4 7:0@4 11:0@4 ");
}

TEST_CASE("bullets accelerate from rest to their final speed, and curve") {
  Match match(
      lone("'weapons': [{'bullet': 'shot', 'speed': 0, 'angle': 90, 'acceleration': 1, "
           "'final_speed': 2.5},"
           "{'bullet': 'shot', 'speed': 1, 'curve': 30}]"));
  CHECK(match.play(7).all("shot").at(0).velocity == Vec2{2.5, 0});
  CHECK(is_near(match.all("shot").at(1).velocity, {0, 1}));
}

TEST_CASE("jitter goes by the seed and the object, and by no other object") {
  const std::string weapon =
      "'weapons': [{'bullet': 'shot', 'angle': 90, 'jitter': 10, 'speed_jitter': 1}]";
  const auto first_shot = [](const Layout& layout, std::uint64_t seed) {
    for (const Told& shot : Match(layout, seed).play(1).told(EventKind::fire)) {
      if (shot.who == "it") return std::pair(shot.other, shot.detail.angle);
    }
    return std::pair(std::string(), 0.0);
  };

  Level more = lone(weapon).add("other", "it", {9, 9}, weapon).level();
  more.objects = more.objects.picked({1, 0});
  const auto alone = first_shot(lone(weapon), 1);
  CHECK(std::abs(alone.second - 90) <= 10);
  CHECK(first_shot(lone(weapon), 2).second != alone.second);
  CHECK(Match(more, 1).play(1).told(EventKind::fire).at(1).detail.angle == alone.second);
}

TEST_CASE("a bullet that splits for ever stops at the limit, and the message names the weapon") {
  Match match(lone(
      "'weapons': [{'bullet': 'shot'}]",
      "'lifetime': 2, 'weapons': [{'bullet': 'shot', 'count': 30, 'speed': 0, 'trigger': 'end'}]"));
  CHECK(match.play(3).all("shot").size() == 30);
  for (int tick = 0; tick < 20; ++tick) {
    match.stepper.step(match.stage, match.world);
  }
  CHECK(match.world.fault.starts_with(
      R"(types.shot.weapons[0] makes "shot" past the limit of 200000)"));
  CHECK(match.world.tick == 9);
}

TEST_CASE("phases begin by time or health, change their keys and clear bullets") {
  const std::string keys =
      ", 'weapons': [{'bullet': 'shot', 'every': 2}], 'phases': ["
      "{'after': 4, 'clears': ['shot'], 'set': {'weapons': [{'bullet': 'shot', 'angle': 90}]}},"
      "{'health': 5, 'set': {'velocity': [1, 0]}}]";
  Match match(lone("'health': 9" + keys));
  CHECK(shots_of(match.play(6)) == "1:0@4 3:0@4 5:90@4 ");
  CHECK(match.all("shot").size() == 1);

  const Stage weaker = Match(lone("'health': 4.5" + keys)).stage;
  match.world = carry_over(match.stage, weaker, match.world);
  match.stage = weaker;
  CHECK(match.play(3)["it"].at == Vec2{202, 200});
}

TEST_CASE("options follow their owner, fire with it, and go with it") {
  Match match(lone(
      "'control': {}, 'lifetime': 9, 'options': [{'type': 'shot', 'offset': [20, 0], 'follow': 1}]",
      "'weapons': [{'bullet': 'ship'}]"));
  CHECK(match.play(2, {127}).all("shot").at(0).at == Vec2{228, 200});
  CHECK(shots_of(match.play(1, {.fire = true})) == "3:0@4 ");
  CHECK(match.play(6).all("shot").empty());
}

TEST_CASE("the view scrolls, carries the player, and brings objects in as it reaches them") {
  Layout layout(
      "'field': {'size': [400, 1000], 'view': [400, 400], 'scroll': {'speed': 2}},"
      "'types': {'it': {'category': 'it', 'size': [20, 20]}}");
  layout.add("ship", "it", {200, 900}, "'control': {}").add("ahead", "it", {100, 490});
  layout.add("wave", "it", {300, 700},
             "'enter': {'scroll': 20}, 'wave': {'count': 3, 'every': 5, 'step': [7, 0]}");

  Match match(layout);
  CHECK_FALSE(match.play(9).has("wave"));
  CHECK(find_body(match.stage, match.play(11).world, key_of("wave", 2))->at == Vec2{314, 680});
  CHECK_FALSE(match.play(29).has("ahead"));
  CHECK(match.play(11)["ahead"].at == Vec2{100, 490});
  CHECK(match["ahead"].velocity == Vec2{});
  CHECK(match["ship"].at == Vec2{200, 780});
  CHECK(view_of(match.stage, match.play(400).world).min == Vec2{});
  CHECK_FALSE(match.has("ahead"));
}

TEST_CASE("blocks heal, explode in chains, and drop by chance") {
  Layout layout = bricks_with_pickup("");
  layout.add("bomb", "block", {100, 100}, "'lifetime': 1, 'explode': {'radius': 25, 'delay': 3}");
  layout.add("next", "block", {140, 120}, "'explode': {'radius': 25, 'delay': 0}");
  layout.add("moss", "block", {180, 120}, "'health': 3, 'heal': {'every': 10}")
      .add("safe", "block", {100, 60});
  Match match(layout);
  CHECK(match.play(3).has("next"));
  CHECK(match.play(10)["moss"].health == 2);
  CHECK(match.play(1)["moss"].health == 3);
  CHECK((match.has("safe") && !match.has("next")));

  Layout many = lone("");
  for (int i = 0; i < 400; ++i) {
    many.add(std::to_string(i), "it", {9, 9},
             "'lifetime': 1, 'drops': [{'type': 'shot', 'chance': 0.25}]");
  }
  CHECK(static_cast<double>(Match(many).play(1).all("shot").size()) == Approx(100).margin(30));
}

TEST_CASE("pickups give lives, width, speed, balls and weapons, for their time") {
  Match match(
      bricks_with_pickup(
          "{'power': 'life'}, {'power': 'width', 'amount': 2, 'ticks': 20},"
          "{'power': 'speed', 'amount': 0.5, 'ticks': 20}, {'power': 'multiply', 'amount': 2},"
          "{'power': 'weapon', 'ticks': 20, 'weapons': [{'bullet': 'shot', 'every': 15}]}")
          .add_moving("ball", "ball", {250, 270}, {0, 4}));
  CHECK(match.play(1).world.lives == 4);
  CHECK(match.all("ball").size() == 3);
  CHECK(match.play(12, {.fire = true})["ball"].velocity == Vec2{0, -2});
  CHECK(match.play(20, {.fire = true})["ball"].velocity == Vec2{0, -4});
  CHECK(match["bar"].stretch == 1);
  CHECK(shots_of(match) == "2:0@4 17:0@4 ");
}

TEST_CASE("a sticky bar holds a ball until fire is pressed") {
  Match match(
      bricks_with_pickup("{'power': 'sticky'}").add_moving("ball", "ball", {210, 280}, {0, 4}));
  CHECK(is_near(match.play(5).play(5, {127})["ball"].at, {230, 290}));
  CHECK(match.play(1, {.fire = true})["ball"].velocity == Vec2{0, -4});
}

TEST_CASE("only a piercing ball goes through blocks, and breaks armoured ones") {
  const bool piercing = GENERATE(false, true);
  Match match(bricks_with_pickup(piercing ? "{'power': 'pierce'}" : "")
                  .add("armoured", "block", {100, 160}, "'armored': true")
                  .add("tough", "block", {100, 140}, "'health': 3")
                  .add_moving("ball", "ball", {100, 200}, {0, -4}));
  CHECK(match.play(25).has("armoured") != piercing);
  CHECK(match["tough"].health == (piercing ? 2 : 3));
  CHECK(match["ball"].velocity.y == (piercing ? -4 : 4));
}

}  // namespace kasuri::testing
