// Random pairs of shapes are played as levels, and judged by two oracles that share no code with
// the simulation: fine sampling with the C library's trigonometry, and Box2D.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "tests/support/catch.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/skip.hpp"
#include "trial_level.hpp"

#ifdef KASURI_HAS_BOX2D
#include <box2d/b2_distance.h>
#include <box2d/b2_time_of_impact.h>
#endif

namespace kasuri::testing {

namespace {

using Points = std::vector<Vec2>;

constexpr double to_radians = 3.14159265358979323846 / 180;

Vec2 turned_by(Vec2 v, double degrees) {
  const double c = std::cos(degrees * to_radians);
  const double s = std::sin(degrees * to_radians);
  return {v.x * c - v.y * s, v.x * s + v.y * c};
}

/// An object with one hitbox, as the oracles see it.
struct Figure {
  std::string keys;
  Points points;  ///< From its centre, before it is turned.
  Vec2 hub;       ///< A polygon's every side can be seen from here.
  double radius = 0;
  Vec2 at;
  Vec2 velocity;
  double rotation = 0;
  double spin = 0;

  Points at_time(double time) const {
    Points placed;
    for (const Vec2 point : points) {
      placed.push_back(at + velocity * time + turned_by(point, rotation + spin * time));
    }
    return placed;
  }
};

/// Floats hold these exactly.
double in_quarters(Dice& dice, int low, int high) {
  return dice.whole(4 * low, 4 * high) / 4.0;
}

Vec2 pair_within(Dice& dice, int most) {
  const double x = in_quarters(dice, -most, most);
  return {x, in_quarters(dice, -most, most)};
}

std::string pair_text(Vec2 pair) {
  return fmt::format("[{}, {}]", pair.x, pair.y);
}

std::string random_shape(Dice& dice, Figure& figure) {
  const int kind = dice.whole(0, 3);
  if (kind <= 1) figure.radius = dice.between(0.3, 9);
  if (kind == 0) {
    figure.points = {{}};
    return fmt::format("'radius': {}", figure.radius);
  }
  if (kind == 1) {
    figure.points = {pair_within(dice, 30), pair_within(dice, 30)};
    return fmt::format("'capsule': [{}, {}], 'radius': {}", pair_text(figure.points[0]),
                       pair_text(figure.points[1]), figure.radius);
  }
  if (kind == 2) {
    const Vec2 half{dice.between(0.2, 40), dice.between(0.2, 8)};
    const double angle = dice.whole(0, 1) * dice.between(-180, 180);
    for (const Vec2 corner : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}}) {
      figure.points.push_back(turned_by(scaled(half, corner), angle));
    }
    return fmt::format("'box': {}, 'angle': {}", pair_text(half * 2), angle);
  }

  const int count = dice.whole(4, 11);
  const double winding = dice.whole(0, 1) * 2 - 1;
  std::string listed;
  for (int i = 0; i < count; ++i) {
    const double angle = winding * 360 * (i + dice.between(0, 0.8)) / count;
    figure.points.push_back(turned_by({dice.between(3, 35), 0}, angle));
    listed += (i == 0 ? "" : ", ") + pair_text(figure.points.back());
  }
  return "'polygon': [" + listed + "]";
}

Figure random_figure(Dice& dice, const char* category, bool spins) {
  Figure figure;
  const std::string shape = random_shape(dice, figure);
  const Vec2 offset = dice.whole(0, 1) == 0 ? Vec2{} : pair_within(dice, 20);
  const int flip = dice.whole(0, 3);
  const double scale = dice.whole(0, 2) == 0 ? dice.between(0.5, 1.5) : 1;
  const Vec2 factors{flip % 2 == 1 ? -scale : scale, flip >= 2 ? -scale : scale};
  for (Vec2& point : figure.points) {
    point = scaled(point + offset, factors);
  }
  figure.hub = scaled(offset, factors);
  figure.radius *= scale;

  figure.at = Vec2{500, 500} + pair_within(dice, 50);
  figure.velocity = pair_within(dice, dice.whole(0, 1) == 0 ? 4 : 90);
  figure.rotation = dice.whole(0, 2) == 0 ? 0 : dice.between(-180, 180);
  const double fastest = dice.whole(0, 1) == 0 ? 5 : 170;
  figure.spin = spins && dice.whole(0, 3) > 0 ? dice.between(-fastest, fastest) : 0;
  constexpr const char* flips[] = {"none", "x", "y", "xy"};
  figure.keys = fmt::format(
      "'category': '{}', 'hitboxes': [{{{}, 'offset': {}}}], 'flip': '{}', 'scale': {}, "
      "'rotation': {}, 'spin': {}",
      category, shape, pair_text(offset), flips[flip], scale, figure.rotation, figure.spin);
  return figure;
}

struct Scene {
  Figure a;
  Figure b;

  Scene(std::uint64_t seed, bool spins) {
    Dice dice(seed);
    a = random_figure(dice, "a", spins);
    b = random_figure(dice, "b", spins);
    if (seed % 2 == 0) a.velocity = b.velocity + (b.at - a.at) + pair_within(dice, 30);
  }

  Match begun(const char* detect) const {
    Layout layout(fmt::format(
        "'format': 2, 'rules': 2, 'field': {{'size': [1000, 1000]}}, 'types': {{'a': {{{}}}, "
        "'b': {{{}}}}}, 'collisions': [{{'who': 'a', 'hits': ['b'], 'effect': 'notify', "
        "'detect': '{}'}}]",
        a.keys, b.keys, detect));
    return Match(
        layout.add_moving("a", "a", a.at, a.velocity).add_moving("b", "b", b.at, b.velocity));
  }

  /// When in the first tick the simulation finds a contact.
  std::optional<double> contact(const char* detect) const {
    const std::vector<Told> told = begun(detect).play(1).told(EventKind::notify);
    return told.empty() ? std::nullopt : std::optional<double>(told[0].event.time);
  }
};

/// From the nearest of some points to an outline; negative for one that is inside.
double nearest_point(const Points& points, const Points& outline) {
  double least = std::numeric_limits<double>::max();
  for (const Vec2 point : points) {
    double nearest = std::numeric_limits<double>::max();
    bool inside = false;
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const Vec2 from = outline[i];
      const Vec2 side = outline[(i + 1) % outline.size()] - from;
      const double along = side == Vec2{} ? 0 : dot(point - from, side) / dot(side, side);
      nearest = std::min(nearest, length(from + side * std::clamp(along, 0.0, 1.0) - point));
      inside ^= outline.size() > 2 && (from.y > point.y) != (from.y + side.y > point.y) &&
                point.x < from.x + side.x * (point.y - from.y) / side.y;
    }
    least = std::min(least, inside ? -nearest : nearest);
  }
  return least;
}

bool outlines_cross(const Points& a, const Points& b) {
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < b.size(); ++j) {
      const Vec2 own = a[(i + 1) % a.size()] - a[i];
      const Vec2 other = b[(j + 1) % b.size()] - b[j];
      const double s = cross(b[j] - a[i], other) / cross(own, other);
      const double t = cross(b[j] - a[i], own) / cross(own, other);
      if (s > 0 && s < 1 && t > 0 && t < 1) return true;
    }
  }
  return false;
}

/// The distance between the two, or else how deep the deepest corner is.
double sampled_gap(const Scene& scene, double time) {
  const Points a = scene.a.at_time(time);
  const Points b = scene.b.at_time(time);
  const double gap = std::min(nearest_point(a, b), nearest_point(b, a));
  return (outlines_cross(a, b) ? -std::abs(gap) : gap) - scene.a.radius - scene.b.radius;
}

/// Five times the tolerance of a sweep.
constexpr double doubt = 0.01;

/// Gives how many scenes had a contact within the tick, and not from its start.
int check_against_sampling(std::uint64_t scenes, bool spins) {
  int impacts = 0;
  for (std::uint64_t seed = 1; seed <= scenes; ++seed) {
    const Scene scene(seed, spins);
    const std::optional<double> time = scene.contact("swept");
    CAPTURE(seed, scene.a.keys, scene.b.keys, time.value_or(-1));

    // No point moves faster than this, so the samples are a twentieth of a pixel apart at most
    // wherever the two are near.
    const double speed = 1 + length(scene.a.velocity - scene.b.velocity) +
                         110 * to_radians * (std::abs(scene.a.spin) + std::abs(scene.b.spin));
    double deepest = 0;
    for (double sample = 0; sample < time.value_or(1) && deepest > -doubt;) {
      const double gap = sampled_gap(scene, sample);
      deepest = std::min(deepest, gap);
      sample += std::max(gap, 0.05) / speed;
    }
    CHECK(deepest > -doubt);
    if (time) CHECK(sampled_gap(scene, *time) < doubt);
    impacts += static_cast<int>(time > 0.0);

    const double last = sampled_gap(scene, 1);
    if (std::abs(last) > doubt) CHECK(scene.contact("overlap").has_value() == (last < 0));
  }
  return impacts;
}

#ifdef KASURI_HAS_BOX2D

b2Vec2 for_box2d(Vec2 v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

/// A polygon is a fan of triangles about its hub.
std::vector<std::vector<b2Vec2>> box2d_pieces(const Figure& figure) {
  const Points& points = figure.points;
  if (points.size() <= 2) return {{for_box2d(points.front()), for_box2d(points.back())}};

  std::vector<std::vector<b2Vec2>> pieces;
  pieces.reserve(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    pieces.push_back(
        {for_box2d(figure.hub), for_box2d(points[i]), for_box2d(points[(i + 1) % points.size()])});
  }
  return pieces;
}

b2Sweep box2d_sweep(const Figure& figure) {
  const Vec2 at = figure.at - Vec2{500, 500};
  return {{0, 0},
          for_box2d(at),
          for_box2d(at + figure.velocity),
          static_cast<float>(figure.rotation * to_radians),
          static_cast<float>((figure.rotation + figure.spin) * to_radians),
          0};
}

template <class Visit>
void for_each_box2d_pair(const Scene& scene, const Visit& visit) {
  for (const std::vector<b2Vec2>& own : box2d_pieces(scene.a)) {
    for (const std::vector<b2Vec2>& other : box2d_pieces(scene.b)) {
      b2TOIInput input{{}, {}, box2d_sweep(scene.a), box2d_sweep(scene.b), 1};
      input.proxyA.Set(own.data(), static_cast<int>(own.size()),
                       static_cast<float>(scene.a.radius));
      input.proxyB.Set(other.data(), static_cast<int>(other.size()),
                       static_cast<float>(scene.b.radius));
      visit(input);
    }
  }
}

/// Zero for shapes that overlap.
double box2d_distance(const Scene& scene, double time) {
  double least = std::numeric_limits<double>::max();
  for_each_box2d_pair(scene, [&](const b2TOIInput& pair) {
    b2DistanceInput input{pair.proxyA, pair.proxyB, {}, {}, true};
    pair.sweepA.GetTransform(&input.transformA, static_cast<float>(time));
    pair.sweepB.GetTransform(&input.transformB, static_cast<float>(time));
    b2SimplexCache cache{};
    b2DistanceOutput output{};
    b2Distance(&output, &cache, &input);
    least = std::min<double>(least, output.distance);
  });
  return least;
}

std::optional<double> box2d_impact(const Scene& scene) {
  std::optional<double> first;
  for_each_box2d_pair(scene, [&](const b2TOIInput& pair) {
    b2TOIOutput output{};
    b2TimeOfImpact(&output, &pair);
    if (output.state == b2TOIOutput::e_touching || output.state == b2TOIOutput::e_overlapped) {
      first = std::min<double>(first.value_or(1), output.t);
    }
  });
  return first;
}

void check_against_box2d(std::uint64_t scenes, bool spins) {
  std::uint64_t agreed = 0;
  for (std::uint64_t seed = 1; seed <= scenes; ++seed) {
    const Scene scene(seed, spins);
    CAPTURE(seed, scene.a.keys, scene.b.keys);
    const Match match = scene.begun("swept");
    const double gap = gap_between(colliders_of(match.stage, match["a"])[0].shape,
                                   colliders_of(match.stage, match["b"])[0].shape)
                           .distance;
    CHECK(std::max(gap, 0.0) == Approx(box2d_distance(scene, 0)).margin(1e-3));

    const std::optional<double> ours = scene.contact("swept");
    const std::optional<double> theirs = box2d_impact(scene);
    if (ours) CHECK(box2d_distance(scene, *ours) < doubt);

    // Box2D stops up to 0.00625 short of a sharp shape, and says that it can miss a contact that
    // turning makes. Where it finds one, we must have found it by the time that it is real.
    if (theirs && sampled_gap(scene, std::min(*theirs + 0.002, 1.0)) < -doubt) {
      CHECK(ours.value_or(2) <= *theirs + 0.002);
    }
    agreed += static_cast<std::uint64_t>(std::abs(ours.value_or(2) - theirs.value_or(2)) < 0.005);
  }
  CHECK(agreed >= scenes * (spins ? 90 : 98) / 100);
}

#else

void check_against_box2d(std::uint64_t /*scenes*/, bool /*spins*/) {
  skip("Box2D is not installed");
}

#endif

}  // namespace

TEST_CASE("every pairing of shapes meets when fine sampling says so") {
  CHECK(check_against_sampling(300, false) > 60);
}

TEST_CASE("spinning shapes meet when fine sampling says so") {
  CHECK(check_against_sampling(300, true) > 60);
}

TEST_CASE("distances and times of impact are Box2D's", "[.box2d]") {
  check_against_box2d(300, false);
  check_against_box2d(300, true);
}

TEST_CASE("the oracles agree on many more scenes", "[.wide]") {
  for (const bool spins : {false, true}) {
    check_against_sampling(10'000, spins);
    check_against_box2d(10'000, spins);
  }
}

}  // namespace kasuri::testing
