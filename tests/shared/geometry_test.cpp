#include "shared/geometry/angle.hpp"
#include "shared/geometry/shape.hpp"
#include "shared/level/path_route.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/dice.hpp"

namespace kasuri {

TEST_CASE("angles run clockwise from straight up, and right angles are exact") {
  CHECK(direction(0) == Vec2{0, -1});
  CHECK(direction(90) == Vec2{1, 0});
  CHECK(direction(-180) == Vec2{0, 1});
  CHECK(direction(630) == Vec2{-1, 0});
  CHECK(angle_of({3, 3}) == 135);
  CHECK(angle_of({-2, 0}) == 270);
  CHECK(rotated({2, 0}, 90) == Vec2{0, 2});
  CHECK(turn_between(350, 10) == 20);
}

TEST_CASE("our trigonometry agrees with the C library's to 12 digits") {
  testing::Dice dice(1);
  for (int i = 0; i < 2000; ++i) {
    const double degrees = dice.between(-720, 720);
    const double radians = degrees * std::acos(-1.0) / 180;
    const Vec2 expected{std::sin(radians), -std::cos(radians)};
    REQUIRE(length(direction(degrees) - expected) < 1e-12);
    REQUIRE(std::abs(turn_between(degrees, angle_of(expected * 7))) < 1e-10);
  }
}

TEST_CASE("shapes that only touch do not overlap, in any pairing") {
  const Shape circle = Shape::circle({}, 3);
  const Shape box = Shape::box({}, {6, 4});
  CHECK_FALSE(overlaps(circle, Shape::circle({3, 4}, 2)));
  CHECK(overlaps(circle, Shape::circle({3, 4}, 2.001)));
  CHECK_FALSE(overlaps(box, Shape::circle({6, 6}, 5)));
  CHECK(overlaps(box, Shape::circle({6, 6}, 5.001)));
  CHECK_FALSE(overlaps(box, box.moved({6, 0})));
  CHECK(overlaps(box, box.moved({5.999, 3.999})));
}

TEST_CASE("a sweep finds the moment that small steps find") {
  testing::Dice dice(2);
  const auto any_shape = [&] {
    const Vec2 at{dice.between(-30, 30), dice.between(-30, 30)};
    return dice.whole(0, 1) == 0 ? Shape::circle(at, dice.between(1, 12))
                                 : Shape::box(at, {dice.between(1, 30), dice.between(1, 30)});
  };

  constexpr int steps = 400;
  int hits = 0;
  for (int i = 0; i < 1500; ++i) {
    const Shape a = any_shape();
    const Shape b = any_shape();
    const Vec2 motion{dice.between(-60, 60), dice.between(-60, 60)};
    int step = 0;
    while (step < steps && !overlaps(a.moved(motion * step / steps), b)) {
      ++step;
    }

    const auto impact = first_contact(a, b, motion);
    if (step < steps) {
      ++hits;
      REQUIRE(impact);
      REQUIRE(impact->time * steps == Approx(step - 0.5).margin(0.501));
      REQUIRE(closest_approach(a, b, motion).distance < 0);
    } else if (impact) {
      REQUIRE(closest_approach(a, b, motion).distance > -0.3);
    }
  }
  CHECK(hits > 300);
}

TEST_CASE("a path keeps its speeds and waits, and ends as it is told to") {
  Path path{2, PathEnd::stop, 0, {{{20, 0}, {}, {}, 5}, {{20, 40}, {}, 4.0}}};
  CHECK(route_of(path).at(5) == Vec2{10, 0});
  CHECK(route_of(path).at(14) == Vec2{20, 0});
  CHECK(route_of(path).at(20) == Vec2{20, 20});
  CHECK(route_of(path).at(99) == Vec2{20, 40});

  path.end = PathEnd::leave;
  CHECK(route_of(path).at(30) == Vec2{20, 60});

  path.end = PathEnd::reverse;
  CHECK(route_of(path).at(30) == Vec2{20, 20});
  CHECK(route_of(path).at(55) == Vec2{10, 0});

  path.end = PathEnd::loop;
  path.loop_from = 1;
  CHECK(route_of(path).at(35) == Vec2{20, 20});
  CHECK(route_of(path).at(47) == Vec2{20, 0});
}

}  // namespace kasuri
