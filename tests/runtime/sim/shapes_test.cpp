#include <fmt/core.h>

#include "shared/format/level_file.hpp"
#include "shared/level/upgrade.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "trial_level.hpp"

namespace kasuri::testing {

namespace {

/// A "solid" at (200, 200), and a type "ball" of radius 5, which meet by a row with these keys.
Layout with_solid(const std::string& solid, const std::string& row = "'effect': 'bounce'",
                  const std::string& ball = "'size': [10, 10]") {
  Layout layout(fmt::format(
      "'format': 2, 'rules': 2, 'types': {{'solid': {{'category': 'solid', {}}}, 'ball': "
      "{{'category': 'ball', {}}}}}, 'collisions': [{{'who': 'ball', 'hits': ['solid'], {}}}]",
      solid, ball, row));
  layout.add("solid", "solid", {200, 200});
  return layout;
}

constexpr const char* slope = "'hitboxes': [{'polygon': [[-50, -50], [50, 50], [-50, 50]]}]";

}  // namespace

TEST_CASE("a needle that flies sideways collides as it is drawn") {
  const Level first = load_level(source_path("tests/faults/turned-needle.json")).value().level;
  CHECK(Match(first).play(60).world.contacts == 1);
  CHECK(Match(with_changes(first, version_changes(first))).play(60).world.contacts == 0);
  CHECK(Match(upgraded(first).level).play(60).world.contacts == 1);
}

TEST_CASE("a ball that falls on a slope of 45 degrees leaves level") {
  for (const char* solid : {slope, "'hitboxes': [{'box': [140, 4], 'angle': 45}]",
                            "'hitboxes': [{'box': [140, 4]}], 'rotation': 45",
                            "'hitboxes': [{'capsule': [[-50, -50], [50, 50]], 'radius': 2}]"}) {
    for (const char* detect : {"swept", "overlap"}) {
      CAPTURE(solid, detect);
      Match match(with_solid(solid, fmt::format("'effect': 'bounce', 'detect': '{}'", detect))
                      .add_moving("ball", "ball", {200, 150}, {0, 4}));
      CHECK(match.play(30).contacts() == "ball>solid");
      CHECK(is_near(match["ball"].velocity, {4, 0}));
    }
  }
}

TEST_CASE("a concave polygon is one hitbox with no seams") {
  const std::string cup =
      "'hitboxes': [{'polygon': [[-60, -30], [-40, -30], [-40, 0], [0, 0], [40, 0], [40, -30], "
      "[60, -30], [60, 20], [-60, 20]]}]";
  for (const char* ball : {"'size': [10, 10]", "'hitboxes': [{'box': [10, 10]}]"}) {
    CAPTURE(ball);

    // It rolls along the floor, and meets only the far side.
    Match rolling(
        with_solid(cup, "'effect': 'bounce'", ball).add_moving("ball", "ball", {170, 195}, {5, 0}));
    CHECK(rolling.play(16).contacts() == "ball>solid");
    CHECK(is_near(rolling["ball"].at, {220, 195}));

    // It goes into a corner, and comes straight back.
    Match cornered(
        with_solid(cup, "'effect': 'bounce'", ball).add_moving("ball", "ball", {225, 185}, {4, 4}));
    CHECK(is_near(cornered.play(5)["ball"].at, {225, 185}));
  }

  Match crossing(with_solid(cup, "'effect': 'damage'", "'health': 9")
                     .add_moving("ball", "ball", {100, 185}, {250, 0}));
  CHECK(crossing.play(1).contacts() == "ball>solid");
}

TEST_CASE("a slope made of several pieces is as flat as one") {
  Layout layout = with_solid("'hitboxes': [{'polygon': [[0, 0], [16, 12], [0, 12]]}]");
  for (int i = 1; i < 6; ++i) {
    layout.add(fmt::format("more{}", i), "solid", {200.0 + 16 * i, 200.0 + 12 * i});
  }
  Match match(layout.add_moving("ball", "ball", {207, 199}, {4, 3}));
  CHECK(is_near(match.play(20)["ball"].at, {287, 259}, 0.05));
}

TEST_CASE("a thin arm that spins fast hits all that it passes") {
  for (const char* arm :
       {"{'box': [0.5, 80], 'offset': [0, -40]}", "{'capsule': [[0, 0], [0, -80]], 'radius': 0.25}",
        "{'polygon': [[0, 0], [0.3, -80], [-0.3, -80]]}"}) {
    CAPTURE(arm);
    Layout layout =
        with_solid(fmt::format("'hitboxes': [{}], 'spin': 170, 'invulnerable': true", arm),
                   "'effect': 'damage'", "'size': [1, 1]");
    layout.add("first", "ball", {270, 200})
        .add("second", "ball", {200, 270})
        .add("clear", "ball", {119, 200});

    Match match(layout);
    CHECK(match.play(1).contacts() == "first>solid");
    CHECK(match.history[0].event.time == Approx(90.0 / 170).margin(0.01));
    CHECK(match.play(9).contacts() == "first>solid second>solid");
  }
}

TEST_CASE("a spinning arm bats a ball ahead of itself, and never passes through it") {
  for (const double spin : {2.0, 10.0, 40.0, 120.0}) {
    CAPTURE(spin);
    Match match(
        with_solid(
            fmt::format("'hitboxes': [{{'box': [2, 80], 'offset': [0, -40]}}], 'spin': {}", spin),
            "'effect': 'bounce'", "'size': [10, 10], 'edge': 'ignore'")
            .add_moving("ball", "ball", {240, 200}, {0, -0.25}));
    for (int tick = 0; tick < 80; ++tick) {
      match.play(1);
      const Shape arm = colliders_of(match.stage, match["solid"])[0].shape;
      CHECK(gap_between(Shape::circle(match["ball"].at, 5), arm).distance > -0.01);
      CHECK(length(match["ball"].velocity) == Approx(0.25));
    }
    CHECK(match.world.contacts >= 1);

    // The ball's way is mirrored in the arm as it lay at that moment.
    const Told& first = match.history.at(0);
    const double lay = spin * (first.tick - 1.0 + first.event.time);
    CHECK(angle_of(first.detail.velocity_out) == Approx(2 * lay).margin(0.01));
  }
}

TEST_CASE("a hitbox that faces its travel sweeps through the turn of each tick") {
  // It turns by a quarter on its second tick, and its tip passes over the ball.
  Match match(
      with_solid(
          "'hitboxes': [{'box': [1, 60], 'offset': [0, -30]}], 'face': true, 'invulnerable': true,"
          "'path': {'speed': 1, 'points': [{'to': [0, -1]}, {'to': [9, -1]}]}",
          "'effect': 'damage'", "'size': [2, 2]")
          .add("ball", "ball", {235, 165}));
  CHECK(match.play(1).has("ball"));
  CHECK_FALSE(match.play(1).has("ball"));

  // When it stops, it keeps its heading.
  CHECK(picture_angle(match.stage.kinds[0].parts, match.play(30)["solid"]) == 90);
}

TEST_CASE("art that faces another way is turned so that its front leads") {
  const auto angle = [](const std::string& keys) {
    const Match match(with_solid("'face': true, 'velocity': [0, 3], " + keys));
    return picture_angle(match.stage.kinds[0].parts, match["solid"]);
  };
  CHECK(angle("'facing': 'up'") == 180);
  CHECK(angle("'facing': 'right'") == 90);
  CHECK(angle("'facing': 'right', 'flip': 'x'") == 270);
  CHECK(angle("'art': 'drone'") == 0);
}

TEST_CASE("an upright hitbox and its offset stay as the picture turns") {
  Match match(
      with_solid("'spin': 9, 'hitboxes': [{'box': [8, 4], 'offset': [20, 0], 'upright': true},"
                 "{'radius': 2, 'offset': [20, 0]}]"));
  const Colliders colliders = colliders_of(match.stage, match.play(10)["solid"]);
  CHECK(colliders[0].shape == Shape::box({220, 200}, {8, 4}));
  CHECK(colliders[1].shape == Shape::circle({200, 220}, 2));
}

TEST_CASE("zones tilt with their bar") {
  const std::string zones =
      "'zones': [{'bounce': 'reverse'}, {'bounce': 'aim', 'angle': [20, 20]}], ";
  for (const char* bar :
       {"'hitboxes': [{'box': [80, 10]}], 'rotation': 30",
        "'hitboxes': [{'box': [80, 10], 'angle': 30}]",
        "'hitboxes': [{'capsule': [[35, 0], [-35, 0]], 'radius': 5}], 'rotation': 30"}) {
    for (const char* detect : {"swept", "overlap", "center"}) {
      CAPTURE(bar, detect);
      Layout layout =
          with_solid(zones + bar, fmt::format("'effect': 'bounce', 'detect': '{}'", detect));
      const Vec2 falling = rotated({1, 4}, 30);
      layout.add_moving("left", "ball", Vec2{200, 200} + rotated({-25, -28}, 30), falling);
      layout.add_moving("right", "ball", Vec2{200, 200} + rotated({15, -28}, 30), falling);

      Match match(layout);
      CHECK(match.play(8).contacts() == "left>solid right>solid");
      CHECK(is_near(match["left"].velocity, -falling));
      CHECK(is_near(match["right"].velocity, direction(50) * length(falling)));
    }
  }
}

TEST_CASE("a served ball rests on the top of a bar that tilts") {
  Match match(with_solid("'hitboxes': [{'box': [80, 10]}], 'zones': [{}], 'spin': 3",
                         "'effect': 'bounce'", "'size': [10, 10], 'serve': {}")
                  .add("ball", "ball", {220, 150}));
  CHECK(is_near(match.play(10)["ball"].at, Vec2{200, 200} + rotated({20, -10}, 30)));
  CHECK(match.world.contacts == 0);
}

TEST_CASE("every effect works on a polygon, and spares what is only within its bounds") {
  for (const char* effect : {"damage", "bounce", "break", "collect", "graze", "notify"}) {
    for (const char* detect : {"swept", "overlap"}) {
      CAPTURE(effect, detect);
      Layout layout =
          with_solid(slope, fmt::format("'effect': '{}', 'detect': '{}'", effect, detect));
      Match match(layout.add_moving("clear", "ball", {240, 160}, {-1, 0})
                      .add_moving("ball", "ball", {210, 200}, {-4, 0}));
      CHECK(match.play(1).contacts() == "ball>solid");
    }
  }
}

TEST_CASE("a contact names its hitboxes") {
  Match match(with_solid("'hitboxes': [{'radius': 9, 'name': 'core'}]", "'effect': 'notify'")
                  .add("ball", "ball", {200, 200}));
  const Told told = match.play(1).history.at(0);
  CHECK(hitbox_names(match.stage, told.event, &told.detail).first.empty());
  CHECK(hitbox_names(match.stage, told.event, &told.detail).second == "core");
}

}  // namespace kasuri::testing
