#include <fmt/core.h>

#include "shared/level/starter.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/dice.hpp"
#include "trial_level.hpp"

// The two presets, against the plain integer routines that they stand for.

namespace kasuri::testing {

namespace {

struct Plain {
  std::string id;
  int x = 0;
  int y = 0;
  int dx = 0;
  int dy = 0;
  int width = 0;
  bool alive = true;
};

bool plain_circles_touch(const Plain& a, const Plain& b) {
  const int reach = a.width / 2 + b.width / 2;
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) < reach * reach;
}

void plain_shooter_tick(std::vector<Plain>& enemies, std::vector<Plain>& others) {
  for (std::vector<Plain>* group : {&enemies, &others}) {
    for (Plain& one : *group) {
      one.x += one.dx;
      one.y += one.dy;
    }
  }
  for (Plain& enemy : enemies) {
    for (Plain& other : others) {
      if (enemy.alive && other.alive && plain_circles_touch(enemy, other))
        enemy.alive = other.alive = false;
    }
  }
}

/// Gives whether it bounced.
bool plain_paddle_tick(Plain& ball, const Plain& bar, int bar_height) {
  ball.x += ball.dx;
  ball.y += ball.dy;
  const int off_centre = std::abs(ball.x - bar.x);
  if (std::abs(ball.y - bar.y) >= ball.width / 2 + bar_height / 2 || off_centre >= bar.width / 2) {
    return false;
  }
  if (3 * off_centre > bar.width) ball.dx = -ball.dx;
  ball.dy = -ball.dy;
  return true;
}

Level paddle_level(const Plain& ball, const Plain& bar, int bar_height) {
  Layout layout(fmt::format(
      "'types': {{'ball': {{'category': 'ball', 'size': [{0}, {0}], 'edge': 'ignore'}},"
      "'bar': {{'category': 'bar', 'hitboxes': [{{'box': [{1}, {2}]}}], 'edge': 'ignore'}}}}",
      ball.width, bar.width, bar_height));
  layout.add_moving("bar", "bar", Vec2{bar.x * 1.0, bar.y * 1.0}, {bar.dx * 1.0, 0});
  layout.add_moving("ball", "ball", {ball.x * 1.0, ball.y * 1.0}, {ball.dx * 1.0, ball.dy * 1.0});
  return with_classic_paddle(layout.level());
}

}  // namespace

TEST_CASE("the classic paddle gives the worked examples") {
  const auto [x, y, dx, dy] = GENERATE(table<int, int, double, double>({{0, -10, 4, 4},
                                                                        {0, -9, 4, -4},
                                                                        {-20, -9, 4, -4},
                                                                        {-21, -9, -4, -4},
                                                                        {29, -9, -4, -4},
                                                                        {30, -9, 4, 4}}));
  Match match(paddle_level({"", x - 4, y - 4, 4, 4, 10}, {"", 0, 0, 0, 0, 60}, 10));
  CHECK(match.play(1)["ball"].velocity == Vec2{dx, dy});
  CHECK(match["ball"].at == Vec2{x * 1.0, y * 1.0});
}

TEST_CASE("the classic paddle equals the plain routine on random scenes") {
  Dice dice(4);
  std::uint64_t bounces = 0;
  for (int scene = 0; scene < 300; ++scene) {
    Plain ball{"",
               dice.whole(150, 250),
               dice.whole(170, 205),
               dice.whole(-7, 7),
               dice.whole(-2, 24),
               2 * dice.whole(1, 8)};
    Plain bar{"", 200, 200, dice.whole(-3, 3), 0, 2 * dice.whole(10, 50)};
    const int height = 2 * dice.whole(2, 8);
    Match match(paddle_level(ball, bar, height));

    std::uint64_t expected = 0;
    for (int tick = 0; tick < 30; ++tick) {
      bar.x += bar.dx;
      expected += plain_paddle_tick(ball, bar, height) ? 1U : 0U;
      const Body body = match.play(1)["ball"];
      REQUIRE((body.at == Vec2{ball.x * 1.0, ball.y * 1.0} &&
               body.velocity == Vec2{ball.dx * 1.0, ball.dy * 1.0}));
    }
    REQUIRE(match.world.contacts == expected);
    bounces += expected;
  }
  CHECK(bounces > 300);
}

TEST_CASE("the classic shooter equals the plain routine on random scenes") {
  Dice dice(5);
  for (int scene = 0; scene < 40; ++scene) {
    Layout layout(
        "'types': {'enemy': {'category': 'enemy', 'size': [20, 20], 'edge': 'ignore'},"
        "'ship': {'category': 'ship', 'size': [16, 16], 'edge': 'ignore', 'hitboxes': [{'radius': "
        "1}]},"
        "'shot': {'category': 'ship_bullet', 'size': [4, 4], 'edge': 'ignore'}}");
    std::vector<Plain> enemies;
    std::vector<Plain> others;

    const int count = scene % 4 == 0 ? 400 : dice.whole(10, 60);
    for (int i = 0; i < count; ++i) {
      const int roll = dice.whole(0, 9);
      const char* type = roll < 4 ? "enemy" : (roll == 4 ? "ship" : "shot");
      const Plain one{std::to_string(i),          dice.whole(0, 100 + count),
                      dice.whole(0, 100 + count), dice.whole(-5, 5),
                      dice.whole(-5, 5),          roll < 4 ? 20 : (roll == 4 ? 16 : 4)};
      (roll < 4 ? enemies : others).push_back(one);
      layout.add_moving(one.id, type, {one.x * 1.0, one.y * 1.0}, {one.dx * 1.0, one.dy * 1.0});
    }

    Match match(with_classic_shooter(layout.level()));
    for (int tick = 0; tick < 12; ++tick) {
      plain_shooter_tick(enemies, others);
    }
    match.play(12);
    others.insert(others.end(), enemies.begin(), enemies.end());
    for (const Plain& one : others) {
      REQUIRE(match.has(one.id) == one.alive);
    }
  }
}

}  // namespace kasuri::testing
