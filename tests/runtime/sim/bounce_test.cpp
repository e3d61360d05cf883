#include <fmt/core.h>

#include "shared/geometry/angle.hpp"
#include "shared/level/limits.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/dice.hpp"
#include "trial_level.hpp"

namespace kasuri::testing {

namespace {

/// Balls, a 60x10 bar, and 40x20 blocks that cannot be broken.
Layout court(const std::string& ball = "'edge': 'bounce'",
             const std::string& bar = "'edge': 'clamp'") {
  return Layout(fmt::format(
      "'types': {{'ball': {{'category': 'ball', 'size': [10, 10], {}}},"
      "'bar': {{'category': 'bar', 'hitboxes': [{{'box': [60, 10]}}], {}}},"
      "'block': {{'category': 'block', 'hitboxes': [{{'box': [40, 20]}}], 'invulnerable': true}}}},"
      "'collisions': [{{'who': 'ball', 'hits': ['bar'], 'effect': 'bounce'}},"
      "{{'who': 'ball', 'hits': ['block'], 'effect': 'break'}}]",
      ball, bar));
}

const char* const three_zones =
    "'edge': 'clamp', 'zones': [{'weight': 1, 'bounce': 'reverse'}, {'weight': 4},"
    "{'weight': 1, 'bounce': 'aim', 'angle': [30, 60]}]";
const char* const square_ball = "'edge': 'bounce', 'hitboxes': [{'box': [10, 10]}]";

}  // namespace

TEST_CASE("a ball bounces at the moment of impact, and travels the rest of the tick") {
  Match match(court().add("bar", "bar", {200, 200}).add_moving("ball", "ball", {200, 188}, {4, 8}));
  CHECK(match.play(1)["ball"].at == Vec2{204, 184});
  CHECK(match["ball"].velocity == Vec2{4, -8});
  CHECK(match.told(EventKind::bounce).at(0).event.time == 0.25F);
}

TEST_CASE("each zone gives its bounce, on the top face and the bottom one") {
  const double side = GENERATE(-1, 1);
  const auto bounced = [&](double x) {
    Match match(court("'edge': 'bounce'", three_zones)
                    .add("bar", "bar", {200, 200})
                    .add_moving("ball", "ball", {x - 1.5, 200 + 12 * side}, {3, -4 * side}));
    return match.play(1).told(EventKind::bounce).at(0).detail;
  };
  CHECK(bounced(175).velocity_out == Vec2{-3, 4 * side});
  CHECK(bounced(180).velocity_out == Vec2{3, 4 * side});
  CHECK(bounced(180).zone == 1);
  CHECK(is_near(bounced(225).velocity_out, scaled(direction(45) * 5, {1, -side})));
}

TEST_CASE("a ball that enters the bar from the side bounces once") {
  Match match(court("'edge': 'ignore'", three_zones)
                  .add("bar", "bar", {200, 200})
                  .add_moving("ball", "ball", {150, 199}, {4, 0.2}));
  CHECK(match.play(30).world.contacts == 1);
  CHECK(is_near(match["ball"].velocity, {-4, 0.2}));
  CHECK(match.told(EventKind::bounce)[0].detail.zone == -1);
}

TEST_CASE("a ball that clips a corner is not missed") {
  Match match(
      court().add("bar", "bar", {200, 200}).add_moving("ball", "ball", {233, 150}, {0, 30}));
  CHECK(match.play(3).world.contacts == 1);
  CHECK(is_near(match["ball"].velocity, {28.8, -8.4}));
}

TEST_CASE("two balls that meet both bounce") {
  Match match(Layout("'types': {'ball': {'category': 'ball', 'size': [10, 10]}},"
                     "'collisions': [{'who': 'ball', 'hits': ['ball'], 'effect': 'bounce'}]")
                  .add_moving("a", "ball", {100, 100}, {3, 0})
                  .add_moving("b", "ball", {120, 100}, {-3, 0}));
  CHECK(match.play(5).contacts() == "a>b b>a");
  CHECK((match["a"].velocity == Vec2{-3, 0} && match["b"].velocity == Vec2{3, 0}));
}

TEST_CASE("nothing tunnels through a 1 px wall, at any speed or angle") {
  Dice dice(6);
  for (int scene = 0; scene < 200; ++scene) {
    const double speed = scene % 2 == 0 ? limits::speed : dice.between(1, limits::speed);
    const double wall = dice.between(30, 370);
    Layout layout =
        court(scene % 3 == 0 ? square_ball : "'edge': 'bounce', 'hitboxes': [{'radius': 0.5}]");
    layout.add("wall", "block", {wall, 200}, "'hitboxes': [{'box': [1, 400]}]");
    layout.add_moving("ball", "ball", {dice.between(6, wall - 6), dice.between(6, 394)},
                      direction(dice.between(0, 360)) * speed);

    Match match(layout);
    for (int tick = 0; tick < 20; ++tick) {
      const Body ball = match.play(1)["ball"];
      REQUIRE(Rect{{4.99, 4.99}, {wall, 395.01}}.contains(ball.at));
      REQUIRE(length(ball.velocity) == Approx(speed));
    }
  }
}

TEST_CASE("a bullet hits a 1 px wall at any speed, even as it wraps") {
  Dice dice(7);
  for (int scene = 0; scene < 100; ++scene) {
    Layout layout(
        "'types': {'shot': {'category': 'shot', 'size': [1, 1], 'edge': 'wrap'},"
        "'wall': {'category': 'wall', 'hitboxes': [{'box': [1, 400]}], 'health': 9}},"
        "'collisions': [{'who': 'shot', 'hits': ['wall'], 'effect': 'damage'}]");
    const double speed = dice.between(20, 400);
    layout.add("wall", "wall", {dice.between(1, 399), 200});
    layout.add_moving("shot", "shot", {dice.between(0, 400), 200},
                      {scene % 2 == 0 ? speed : -speed, 0});
    REQUIRE(Match(layout).play(static_cast<int>(400 / speed) + 1)["wall"].health == 8);
  }
}

TEST_CASE("a wall of blocks is flat, at its seams too") {
  Dice dice(8);
  for (int scene = 0; scene < 300; ++scene) {
    Layout layout = court(scene % 2 == 0 ? square_ball : "'edge': 'bounce'");
    for (const int i : {3, 0, 4, 1, 5, 2}) {
      layout.add(std::to_string(i), "block", {100 + 40.0 * i, 210});
    }

    // It lands on a seam, with its centre or its edge, or within rounding of one.
    const Vec2 velocity = direction(dice.between(100, 260)) * dice.between(1, 12);
    const double seam =
        200 + 5 * dice.whole(-1, 1) + (scene % 3 == 0 ? dice.between(-1e-4, 1e-4) : 0);
    layout.add_moving("ball", "ball", Vec2{seam, 195} - velocity * 2.5, velocity);

    Match match(layout);
    INFO("scene " << scene);
    REQUIRE(is_near(match.play(6)["ball"].velocity, {velocity.x, -velocity.y}, 0.05));
    REQUIRE(match.world.contacts == 1);
  }
}

TEST_CASE("a ball slides along a wall of blocks that it touches") {
  Layout layout = court(GENERATE(true, false) ? square_ball : "'edge': 'bounce'");
  for (int i = 0; i < 8; ++i) {
    layout.add(std::to_string(i), "block", {60 + 40.0 * i, 210});
  }
  Match match(layout.add_moving("ball", "ball", {50, 195.00002}, {3.3, 0}));
  CHECK(is_near(match.play(80)["ball"].velocity, {3.3, 0}));
}

TEST_CASE("a ball that starts inside blocks gets out, with its speed") {
  Dice dice(9);
  for (int scene = 0; scene < 150; ++scene) {
    Layout layout = court("'edge': 'ignore'");
    for (int i = 0; i < 9; ++i) {
      const int row = i / 3;
      layout.add(std::to_string(i), "block", {160 + 40.0 * (i % 3), 180 + 20.0 * row});
    }
    layout.add_moving("ball", "ball", {dice.between(140, 260), dice.between(170, 230)},
                      direction(dice.between(0, 360)) * 4);

    Match match(layout);
    const Body ball = match.play(60)["ball"];
    INFO("scene " << scene);
    REQUIRE_FALSE(Rect{{135, 165}, {265, 235}}.contains(ball.at));
    REQUIRE(length(ball.velocity) == Approx(4));
    REQUIRE(match.world.contacts <= 4);
  }
}

TEST_CASE("no ball sticks to a bar, however the bar moves") {
  Dice dice(10);
  for (int scene = 0; scene < 400; ++scene) {
    Layout layout = court(
        scene % 4 == 0 ? "'edge': 'ignore', 'hitboxes': [{'box': [10, 10]}]" : "'edge': 'ignore'",
        std::string(three_zones) + ", 'control': {'speed': 12, 'axes': 'x'}");
    const Vec2 velocity = direction(dice.between(105, 255)) * dice.between(2, 9);
    layout.add("bar", "bar", {200, 200});
    layout.add_moving("ball", "ball",
                      Vec2{dice.between(150, 250), 200} - velocity * (30 / velocity.y), velocity);

    Match match(layout);
    int overlapping = 0;
    for (int tick = 0; tick < 120; tick += 4) {
      match.play(4, {static_cast<std::int8_t>(dice.whole(-127, 127))});
      const Shape ball = colliders_of(match.stage, match["ball"])[0].shape;
      overlapping +=
          gap_between(ball, Shape::box(match["bar"].at, {60, 10})).distance < -0.02 ? 1 : 0;
    }
    INFO("scene " << scene);
    REQUIRE(overlapping == 0);
    REQUIRE(match.world.contacts <= 4);
    REQUIRE(length(match["ball"].velocity) == Approx(length(velocity)));
  }
}

TEST_CASE("a ball that is squeezed between a bar and a wall gets away, and stays in the field") {
  Dice dice(11);
  for (int scene = 0; scene < 400; ++scene) {
    const bool has_wall = scene % 2 == 0;
    const double wall = has_wall ? 340 : 400;
    Layout layout =
        court(scene % 3 == 0 ? square_ball : "'edge': 'bounce'", std::string(three_zones));
    if (has_wall) layout.add("wall", "block", {wall + 0.5, 200}, "'hitboxes': [{'box': [1, 400]}]");

    const double speed = dice.between(2, 8);
    const double angle = scene % 5 == 0 ? 90 : dice.between(60, 120);
    layout.add_moving("bar", "bar", {wall - 60, 200}, {dice.between(1, 12), 0});
    layout.add_moving("ball", "ball", {wall - dice.between(6, 24), dice.between(196, 204)},
                      direction(angle) * speed);

    Match match(layout);
    INFO("scene " << scene);
    for (int tick = 0; tick < 45; ++tick) {
      REQUIRE(match.play(1)["ball"].at.x <= wall - 4.98);
    }
    const std::size_t bounces = match.told(EventKind::bounce).size();
    REQUIRE(match.play(4).told(EventKind::bounce).size() == bounces);
    REQUIRE(bounces <= 16);
    REQUIRE(gap_between(Shape::circle(match["ball"].at, 5), Shape::box(match["bar"].at, {60, 10}))
                .distance > 0);
    REQUIRE(length(match["ball"].velocity) == Approx(speed));
  }
}

TEST_CASE("a ball in a gap as wide as itself runs along it") {
  Match match(court()
                  .add("a", "block", {175, 200})
                  .add("b", "block", {225, 200})
                  .add_moving("ball", "ball", {200, 200}, {4, -3}));
  CHECK(match.play(10)["ball"].at.y < 160);
  CHECK(match.world.contacts <= 2);
}

TEST_CASE("a served ball rests on its bar until it is launched, and then speeds up to its limit") {
  Match match(court("'edge': 'bounce', 'serve': {'speed': 4, 'angle': 0}, 'speed_up': {'by': 1, "
                    "'limit': 6.5}",
                    "'control': {'speed': 5, 'axes': 'x'}")
                  .add("bar", "bar", {200, 40})
                  .add("ball", "ball", {20, 20}));
  CHECK(match.play(4, {Input::full})["ball"].at == Vec2{220, 30});
  CHECK(match.play(1, {.fire = true})["ball"].velocity == Vec2{0, -4});
  CHECK(length(match.play(100)["ball"].velocity) == 6.5);
}

TEST_CASE("a loop guard keeps a ball out of flat and endless loops") {
  Match flat(court("'edge': 'bounce', 'loop_guard': {'min_angle': 20}")
                 .add_moving("ball", "ball", {390, 200}, {5, 0}));
  CHECK(std::abs(flat.play(3)["ball"].velocity.y) == Approx(5 * sine(20)));

  Match upright(court("'edge': 'bounce', 'loop_guard': {'bounces': 3}")
                    .add_moving("ball", "ball", {200, 200}, {0, 50}));
  CHECK(upright.play(15)["ball"].velocity.x == 0);
  CHECK(upright.play(8)["ball"].velocity.x != 0);
}

}  // namespace kasuri::testing
