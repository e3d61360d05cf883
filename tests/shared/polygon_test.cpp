#include "shared/geometry/polygon.hpp"

#include <algorithm>

#include "shared/geometry/sweep.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/dice.hpp"

namespace kasuri::testing {

namespace {

using Corners = std::vector<Vec2>;

/// 30 by 20, with a notch 10 wide and 15 deep in its top.
Shape cup() {
  return Shape::of(make_polygon(
      Corners{{0, 0}, {10, 0}, {10, 15}, {20, 15}, {20, 0}, {30, 0}, {30, 20}, {0, 20}}));
}

Shape diamond(Vec2 at) {
  return Shape::of(make_polygon(Corners{{0, -5}, {5, 0}, {0, 5}, {-5, 0}}), at);
}

/// Random points of a small grid, with each crossing undone, so that many are in line.
Corners tangle(std::uint64_t seed) {
  Dice dice(seed);
  Corners points(static_cast<std::size_t>(dice.whole(3, 24)));
  for (Vec2& point : points) {
    point = {1.0 * dice.whole(0, 30), 1.0 * dice.whole(0, 30)};
  }
  for (int round = 0; round < 200; ++round) {
    const auto sides = crossing_sides(points);
    if (!sides) break;
    std::reverse(points.begin() + static_cast<int>(sides->first) + 1,
                 points.begin() + static_cast<int>(sides->second) + 1);
  }
  return points;
}

}  // namespace

TEST_CASE("a polygon's parts are convex, small enough for Box2D, and cover it exactly") {
  int simple = 0;
  for (std::uint64_t seed = 1; seed <= 400; ++seed) {
    const Corners points = tangle(seed);
    const auto polygon = make_polygon(points);
    if (!is_simple_polygon(points)) continue;

    CAPTURE(seed);
    ++simple;
    double area = 0;
    double least_bend = 1;
    for (const Corners& part : polygon->parts) {
      CHECK(part.size() <= 8);
      area += signed_area(part);
      for (std::size_t i = 0; i < part.size(); ++i) {
        const Vec2 next = part[(i + 1) % part.size()];
        least_bend =
            std::min(least_bend, cross(next - part[i], part[(i + 2) % part.size()] - next));
      }
    }
    CHECK(least_bend > 0);
    CHECK(area == std::abs(signed_area(points)));
  }
  CHECK(simple > 200);
}

TEST_CASE("a polygon may repeat a point, and may not meet itself") {
  CHECK(is_simple_polygon(Corners{{0, 0}, {4, 0}, {4, 0}, {8, 0}, {8, 8}, {0, 0}}));
  CHECK(crossing_sides(Corners{{0, 0}, {8, 8}, {8, 0}, {0, 8}}) ==
        std::pair<std::size_t, std::size_t>(0, 2));
  CHECK_FALSE(is_simple_polygon(Corners{{0, 0}, {8, 0}, {8, 8}, {4, 0}, {0, 8}}));
  CHECK_FALSE(is_simple_polygon(Corners{{0, 0}, {8, 0}, {4, 0}, {4, 8}}));
  CHECK_FALSE(is_simple_polygon(Corners{{0, 0}, {4, 4}, {8, 8}}));
}

TEST_CASE("the notch of a concave polygon is empty") {
  CHECK(gap_between(Shape::circle({15, 5}, 3), cup()).distance == 2);
  CHECK(gap_between(Shape::box({15, 5}, {4, 4}), cup()).distance == 3);
  CHECK(gap_between(Shape::circle({4, 10}, 1), cup()).distance == -5);

  const Impact impact = first_contact(Shape::circle({15, -8}, 3), cup(), {0, 40}).value();
  CHECK(impact.time == 0.5);
  CHECK(impact.normal == Vec2{0, -1});
}

TEST_CASE("polygons that only touch have no contact") {
  CHECK_FALSE(overlaps(Shape::box({15, 10}, {10, 10}), cup()));
  CHECK_FALSE(overlaps(cup().moved({30, 0}), cup()));
  CHECK_FALSE(first_contact(Shape::box({-10, -2}, {4, 4}), cup(), {60, 0}));
  CHECK_FALSE(first_contact(Shape::box({15, -10}, {10, 10}), cup(), {0, 20}));
  CHECK(overlaps(cup(), cup()));
  CHECK(overlaps(Shape::box({15, 10.5}, {10, 10}), cup()));
}

TEST_CASE("shapes that are exactly in line do not pass through each other") {
  CHECK(first_contact(diamond({0, 0}), diamond({0, 60}), {0, 100}).value().time == 0.5);
  CHECK(first_contact(cup().moved({-80, 0}), cup(), {200, 0}).value().time == 0.25);

  const Shape rod = Shape::capsule({0, 0}, {6, 8}, 2.5);
  CHECK(first_contact(rod, rod.moved({39, 52}), {60, 80}).value().time == Approx(0.5));
}

TEST_CASE("a shape that has sunk a little into a polygon leaves by its surface") {
  for (double x = -1; x <= 31; x += 0.5) {
    const Gap gap = gap_between(Shape::box({x, 21.75}, {4, 4}), cup());
    CHECK(gap.distance == -0.25);
    CHECK(gap.normal == Vec2{0, 1});
  }
}

TEST_CASE("the closest approach to a spinning arm is where it points at the other") {
  const Shape arm = Shape::capsule({0, 0}, {0, -40}, 1);
  const Approach nearest = closest_approach(arm, {{}, {}, 120}, Shape::circle({50, 0}, 2), {});
  CHECK(nearest.time == Approx(0.75).margin(1e-4));
  CHECK(nearest.distance == Approx(7));
}

}  // namespace kasuri::testing
