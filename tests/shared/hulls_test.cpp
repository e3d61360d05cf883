// The shortcuts of the narrow phase, on random shapes that are set to only just touch or miss.

#include "shared/geometry/hulls.hpp"

#include <array>

#include "shared/geometry/outline.hpp"
#include "shared/geometry/sweep.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/dice.hpp"

namespace kasuri::testing {

namespace {

Vec2 vector_within(Dice& dice, double most) {
  const double angle = dice.between(0, 360);
  return direction(angle) * dice.between(0, most);
}

Shape any_shape(Dice& dice) {
  const int kind = dice.whole(0, 4);
  const Vec2 offset = dice.whole(0, 1) == 0 ? Vec2{} : vector_within(dice, 15);
  const Vec2 arm = vector_within(dice, 20);
  if (kind == 0) return Shape::circle(offset, dice.between(0.2, 8));
  if (kind == 1) return Shape::capsule(offset - arm, offset + arm, dice.between(0.2, 4));
  if (kind == 2) return Shape::box(offset, {1 + std::abs(arm.x), 1 + std::abs(arm.y)});

  std::vector<Vec2> points(static_cast<std::size_t>(dice.whole(4, 9)));
  for (std::size_t i = 0; i < points.size(); ++i) {
    const double turns =
        (static_cast<double>(i) + dice.between(0, 0.8)) / static_cast<double>(points.size());
    points[i] = direction(360 * turns) * (kind == 3 ? 18 : dice.between(4, 25));
  }
  return Shape::of(make_polygon(points), offset, {dice.whole(0, 1) * 2.0 - 1, 1});
}

/// A shape about the origin, and what becomes of it in a tick.
struct Flight {
  Shape own;
  Vec2 end;
  Vec2 by;
  Bearing up;  ///< At the end.
  double turn = 0;

  explicit Flight(Dice& dice) : own(any_shape(dice)) {
    const double vigour =
        std::array{0.0, 0.3, 6.0, 6.0, 6.0, 40.0}[static_cast<std::size_t>(dice.whole(0, 5))];
    by = as_floats(vector_within(dice, vigour));
    turn = dice.whole(0, 3) == 0 ? 0 : dice.between(-vigour, vigour);
    up.from = direction(dice.between(0, 360));
    up.angle = dice.between(-1e5, 1e5);
  }

  static Vec2 as_floats(Vec2 v) {
    return {std::round(v.x * 4096) / 4096, std::round(v.y * 4096) / 4096};
  }

  Shape shape() const { return own.turned({}, rotated(up.from, up.angle - turn)).moved(end - by); }
  Motion motion() const { return {by, end - by, turn}; }

  Hulls hulls() const {
    Hulls made{static_cast<float>(length(own.center) + length(own.half) + own.radius)};
    made.add(own, 1);
    return made;
  }

  Course course() const {
    Course made{FourFloats{static_cast<float>(end.x), static_cast<float>(end.y),
                           static_cast<float>(by.x), static_cast<float>(by.y)}};
    made.set_turning(up, turn);
    return made;
  }
};

struct Encounter {
  Dice dice;
  Flight a{dice};
  Flight b{dice};

  /// At some time of the tick, they are within a random power of ten of just touching.
  explicit Encounter(std::uint64_t seed) : dice(seed) {
    const double time = std::clamp(dice.between(-0.5, 1.2), 0.0, 1.0);
    const Vec2 way = direction(dice.between(0, 360));
    b.end = {1000, 700};
    a.end = b.end + way * 130;
    for (int step = 0; step < 5; ++step) {
      const Gap gap = gap_at(time);
      a.end -= gap.normal * gap.distance;
    }
    a.end = Flight::as_floats(a.end + vector_within(dice, std::pow(10.0, dice.whole(-3, 1))));
  }

  Gap gap_at(double time) const {
    return gap_between(a.motion().of(a.shape(), time), b.motion().of(b.shape(), time));
  }

  /// The least gap at some times up to this one.
  double least_gap_until(double time) const {
    double least = 1;
    for (int step = 0; step <= 16; ++step) {
      least = std::min(least, gap_at(time * step / 16).distance);
    }
    return least;
  }

  Glance glance() const {
    const Hulls own = a.hulls();
    const Hulls other = b.hulls();
    return kasuri::glance(own, 1, other, 1, views_of(own, a.course(), other, b.course()));
  }
};

}  // namespace

TEST_CASE("a glance says nothing that the sweep would deny") {
  std::array<int, 4> answers{};
  int wrong = 0;
  for (std::uint64_t seed = 1; seed <= 4000; ++seed) {
    const Encounter scene(seed);
    const Flight& a = scene.a;
    const Flight& b = scene.b;
    const Glance seen = scene.glance();
    ++answers[static_cast<std::size_t>(seen)];
    if (seen == Glance::unsure) continue;

    const bool is_right = seen == Glance::apart
                              ? !first_contact(a.shape(), a.motion(), b.shape(), b.motion())
                              : overlaps(a.shape(), b.shape()) == (seen == Glance::overlapping);
    if (!is_right) UNSCOPED_INFO("seed " << seed);
    wrong += is_right ? 0 : 1;
  }
  CHECK(wrong == 0);
  CHECK(*std::min_element(answers.begin(), answers.end()) > 200);
}

TEST_CASE("a touch is foreseen only if the sweep finds one, and to the same tolerance") {
  int hits = 0;
  int misses = 0;
  for (std::uint64_t seed = 1; seed <= 4000; ++seed) {
    const Encounter scene(seed);
    const Flight& a = scene.a;
    const Flight& b = scene.b;
    if (scene.glance() != Glance::apart_at_first) continue;

    const Foresight ahead = foresee(a.hulls(), a.course(), b.hulls(), b.course());
    CAPTURE(seed);
    CHECK(scene.least_gap_until(std::min(ahead.time, 1.0F)) > -sweep_tolerance);
    if (!ahead.is_sure) continue;

    const bool touches = ahead.time <= 1;
    ++(touches ? hits : misses);
    CHECK(first_contact(a.shape(), a.motion(), b.shape(), b.motion()).has_value() == touches);
    if (touches) CHECK(scene.gap_at(ahead.time).distance < sweep_tolerance);
  }
  CHECK(hits > 200);
  CHECK(misses > 50);
}

TEST_CASE("a sweep that skips ahead ends at the first touch, and passes over no overlap") {
  constexpr double tolerance = 1.5 * sweep_tolerance;
  int hits = 0;
  for (std::uint64_t seed = 1; seed <= 600; ++seed) {
    const Encounter scene(seed);
    const std::optional<double> time =
        time_of_contact(scene.a.shape(), scene.a.motion(), scene.b.shape(), scene.b.motion());
    if (time == 0.0) continue;

    CAPTURE(seed);
    CHECK(scene.least_gap_until(time.value_or(1)) > -tolerance);
    if (!time) continue;

    ++hits;
    CHECK(scene.gap_at(*time).distance < tolerance);
  }
  CHECK(hits > 100);
}

TEST_CASE("sharp corners that meet tip to tip, and turn, do not slip into each other") {
  int missed = 0;
  for (std::uint64_t seed = 1; seed <= 2000; ++seed) {
    Dice dice(seed);
    const double turn = dice.between(-1, 1);
    const double time = dice.between(0.5, 0.9);
    const Vec2 by{0, 6};

    // Each tip is at the origin at that time, and passes beside the other thorn, if only just.
    const Shape thorn = Shape::of(make_polygon(std::vector<Vec2>{{0, 0}, {20, 30}, {10, 30}}));
    const Vec2 from = Vec2{dice.between(-0.002, 0.002), 0} - by * time;
    const Vec2 pivot{10, -20};
    const Shape falling = thorn.turned({}, direction(180 + 55)).moved(pivot * -1);
    const Shape start = falling.turned({}, direction(-turn * time)).moved(pivot + from);
    const Motion motion{by, pivot + from, turn};
    REQUIRE(gap_between(motion.of(start, 1), thorn).distance < -0.05);
    missed += time_of_contact(start, motion, thorn, {}) ? 0 : 1;
  }
  CHECK(missed == 0);
}

TEST_CASE("the quick distance between outlines has the bits of the full one") {
  for (std::uint64_t seed = 1; seed <= 500; ++seed) {
    Dice dice(seed);
    const Shape a = Flight(dice).shape();
    const Shape b = Flight(dice).shape().moved(direction(dice.between(0, 360)) * 200);
    const Outline own(a);
    const Outline other(b);
    const double squared = std::min(squared_distance(own, other), squared_distance(other, own));
    if (own.size() == 1 || other.size() == 1) continue;

    CAPTURE(seed);
    CHECK(std::sqrt(squared) - (a.radius + b.radius) == gap_between(own, other).distance);
  }
}

TEST_CASE("turned boxes that stand in line with a gap between them do not overlap") {
  for (int angle = 1; angle < 360; ++angle) {
    const Shape box = Shape::box({}, {30, 12}).turned({}, direction(angle));
    CAPTURE(angle);
    CHECK_FALSE(overlaps(box, box.moved(rotated({31, 0}, angle))));
  }
}

}  // namespace kasuri::testing
