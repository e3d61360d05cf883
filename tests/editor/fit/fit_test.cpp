#include "editor/fit/fit.hpp"

#include <array>
#include <cmath>
#include <functional>
#include <memory>
#include <numbers>
#include <string>
#include <vector>

#include "editor/fit/picture_gap.hpp"
#include "editor/fit/trace.hpp"
#include "shared/format/json.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/dice.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

using Inside = std::function<bool(Vec2)>;

constexpr std::array every_kind{ShapeKind::circle, ShapeKind::box, ShapeKind::capsule,
                                ShapeKind::polygon};

Value json_value(const std::string& text) {
  return parse_json(text, "test").value().value;
}

/// Opaque where a pixel's centre, from the middle of the image, is inside.
Image painted(const Inside& inside, int side = 32) {
  Image image = Image::filled(side, side, {0, 0, 0, 0});
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      if (inside({x + 0.5 - side / 2.0, y + 0.5 - side / 2.0})) image.at(x, y) = {};
    }
  }
  return image;
}

Silhouette drawn(const Inside& inside, int side = 32, Vec2 stretch = {1, 1}) {
  const Vec2 size = Vec2{1, 1} * side;
  return silhouette_of(painted(inside, side), {{}, size}, scaled(size, stretch));
}

Inside within(Rect box) {
  return [box](Vec2 at) { return box.contains(at); };
}

Inside within(const Shape& shape) {
  return [shape](Vec2 at) { return gap_between(Shape::circle(at, 0), shape).distance < 0; };
}

Inside either(const Inside& a, const Inside& b) {
  return [a, b](Vec2 at) { return a(at) || b(at); };
}

Assets holding(const Image& image) {
  return {{"a.png", {FileKind::image, std::make_shared<std::string>(encode_png(image)), {}}}};
}

/// The fit of a hitbox as a level would read it.
HitboxFit fit_as_read(const Silhouette& silhouette, const Value& hitbox) {
  const Parts parts = parts_of(Value::record({{"hitboxes", Value::list({hitbox})}}));
  return fit_of(silhouette, parts.hitboxes);
}

Value traced(const Silhouette& silhouette, ShapeKind kind, const TraceSettings& settings = {}) {
  return Tracer(silhouette).trace(kind, settings).value().hitbox;
}

std::vector<Vec2> corners_of(const Value& hitbox) {
  std::vector<Vec2> points;
  for (const Value& point : hitbox["polygon"].items()) {
    points.push_back(point.pair().value());
  }
  return points;
}

bool holds(const Silhouette& silhouette, const TraceSettings& settings, Vec2 point) {
  return within(Tracer(silhouette).trace(ShapeKind::polygon, settings).value().shape)(point);
}

}  // namespace

TEST_CASE("a silhouette is in the type's own pixels, before flip and scale") {
  const Assets assets = holding(painted(within(Rect{{0, -4}, {16, 4}})));
  const Parts parts = parts_of(
      json_value(R"({"size": [64, 64], "flip": "x", "scale": 3, "sprite": {"image": "a.png"}})"));

  Pictures pictures;
  const Silhouette plank = silhouette_of(parts, {}, assets, pictures);
  CHECK(plank.area == 32 * 16);
  CHECK(plain_hitbox_for(plank) == json_value(R"({"box": [32, 16], "offset": [16, 0]})"));
  CHECK(silhouette_of(parts, {}, {}, pictures).empty());
}

TEST_CASE("each frame has the silhouette of its own cell, which is remembered") {
  const Assets assets = holding(painted(within(Rect{{0, -4}, {8, 4}})));
  const Parts parts = parts_of(json_value(R"({"size": [16, 32],
      "sprite": {"image": "a.png", "columns": 2},
      "clips": {"go": {"frames": [{"cell": 0}, {"cell": 1}]}}})"));

  Pictures pictures;
  Silhouettes known;
  const auto on = [&](int frame) {
    return known.of(parts, {.frame = FrameId{0, frame}}, assets, pictures);
  };
  CHECK(on(0)->empty());
  CHECK(on(1)->mask.bounds() == Rect{{-8, -4}, {0, 4}});
  CHECK(on(1) == on(1));
}

TEST_CASE("the glow of built-in art is no part of its silhouette") {
  Pictures pictures;
  const Parts ball = parts_of(json_value(R"({"size": [20, 20], "art": "ball"})"));
  CHECK(plain_hitbox_for(silhouette_of(ball, {}, {}, pictures)) == json_value(R"({"radius": 10})"));
}

TEST_CASE("a block that is drawn as its hitboxes has their silhouette, and not a brick's") {
  const auto slope = [](int width) {
    return parts_of(json_value(R"({"category": "block", "size": [40, 40], "hitboxes": [
        {"polygon": [[-20, -20], [)" +
                               std::to_string(width - 20) + R"(, 20], [-20, 20]]}]})"));
  };
  Pictures pictures;
  Silhouettes known;
  for (const int width : {40, 10}) {
    const Parts parts = slope(width);
    const std::shared_ptr<const Silhouette> silhouette = known.of(parts, {}, {}, pictures);
    CHECK(silhouette->area == Approx(20 * width).epsilon(0.03));
    CHECK(fit_of(*silhouette, parts.hitboxes).uncovered < 0.03);
  }
}

TEST_CASE("a large picture has few cells, and keeps a line one pixel wide") {
  const Silhouette cross = drawn([](Vec2 at) { return at.x == 0.5 || at.y == 0.5; }, 1024);
  CHECK(cross.mask.width == Silhouette::most_cells_across);
  CHECK(cross.mask.bounds() == Rect{{-512, -512}, {512, 512}});
  CHECK(cross.area == (2 * 256 - 1) * 16);
}

TEST_CASE("art of a plain shape is traced as that shape") {
  const Silhouette disc = drawn(within(Shape::circle({4, -2}, 10)));
  CHECK(plain_hitbox_for(disc) == json_value(R"({"radius": 10, "offset": [4, -2]})"));
  CHECK_FALSE(traced(disc, ShapeKind::box).has("angle"));

  CHECK(traced(drawn(within(Shape::capsule({-8, 3}, {8, 3}, 5))), ShapeKind::capsule) ==
        json_value(R"({"capsule": [[-8, 3], [8, 3]], "radius": 5})"));

  const Silhouette plank = drawn(within(Shape{{}, {20, 4}, 0, direction(30)}), 64);
  const Value box = traced(plank, ShapeKind::box);
  CHECK(box["angle"].number() == Approx(30).margin(1));
  CHECK(length(box["box"].pair().value() - Vec2{40, 8}) <= 1);
  CHECK_FALSE(traced(plank, ShapeKind::box, {.may_turn = false}).has("angle"));

  CHECK_FALSE(Tracer(drawn([](Vec2) { return false; })).trace(ShapeKind::circle));
}

TEST_CASE("an L is traced with its six corners, however many points it may have") {
  const Silhouette ell =
      drawn(either(within(Rect{{-10, -10}, {-4, 10}}), within(Rect{{-10, 4}, {10, 10}})));
  const Value hitbox = traced(ell, ShapeKind::polygon, {.most_points = 20});
  CHECK(corners_of(hitbox).size() == 6);
  CHECK(fit_as_read(ell, hitbox).match == Approx(1));
}

TEST_CASE("a polygon keeps a blade of diagonal pixels until it is forgiving") {
  const Silhouette knight = drawn(
      either(within(Rect{{-14, 0}, {0, 14}}), [](Vec2 at) { return at.x == -at.y && at.x > 0; }));
  CHECK(holds(knight, {.forgiving = 0.5}, {11.5, -11.5}));
  CHECK_FALSE(holds(knight, {.forgiving = 0.5}, {11.5, -5.5}));
  CHECK_FALSE(holds(knight, {.forgiving = 0.9}, {11.5, -11.5}));
}

TEST_CASE("a polygon fills holes, takes in islands, and leaves out specks") {
  const Inside ring = [](Vec2 at) { return std::abs(length(at - Vec2{-6, 0}) - 6) < 3; };
  const Silhouette art =
      drawn(either(ring, either(within(Rect{{8, -4}, {15, 4}}), within(Rect{{14, 14}, {15, 15}}))));
  const TraceSettings middle{.most_points = 20};
  CHECK(holds(art, middle, {-6, 0}));
  CHECK(holds(art, middle, {12, 0}));
  CHECK_FALSE(holds(art, middle, {14.5, 14.5}));
  CHECK(holds(art, {.forgiving = 0, .most_points = 20}, {14.5, 14.5}));
  CHECK_FALSE(holds(art, {.forgiving = 1, .most_points = 20}, {12, 0}));
}

TEST_CASE("every shape goes from covering all the art to lying inside it") {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    Dice dice(seed);
    const Vec2 tip{dice.between(-13, 13), dice.between(-13, 13)};
    const Silhouette art = drawn(either(within(Shape::circle({}, dice.between(5, 9))),
                                        within(Shape::capsule({}, tip, dice.between(1, 3)))),
                                 32, seed % 2 == 0 ? Vec2{1, 1} : Vec2{0.7, 1.3});
    Tracer tracer(art);
    for (const ShapeKind kind : every_kind) {
      CAPTURE(seed, kind);
      const auto fit = [&](double forgiving) {
        return fit_as_read(art, tracer.trace(kind, {forgiving}).value().hitbox);
      };
      CHECK(fit(0).uncovered < 1e-6);
      CHECK(fit(1).sticks_out < 1e-6);
      CHECK(fit(0.5).match >= std::max(fit(0).match, fit(1).match));
    }
  }
}

TEST_CASE("the polygon of any noise is simple, and has no more points than allowed") {
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    Dice dice(seed);
    const double density = dice.between(0.1, 0.9);
    const Silhouette noise = drawn([&](Vec2) { return dice.between(0, 1) < density; }, 12);
    const TraceSettings settings{dice.whole(0, 4) / 4.0, dice.whole(3, 20)};
    const Value hitbox = traced(noise, ShapeKind::polygon, settings);

    CAPTURE(seed);
    CHECK(is_simple_polygon(corners_of(hitbox)));
    CHECK(std::ssize(corners_of(hitbox)) <= settings.most_points);
    if (settings.forgiving == 0) CHECK(fit_as_read(noise, hitbox).uncovered < 1e-6);
  }
}

TEST_CASE("a traced shape takes the place of another, and all else stays") {
  CHECK(with_shape_of(json_value(R"({"box": [2, 2], "angle": 9, "offset": [1, 1], "name": "a"})"),
                      json_value(R"({"radius": 3})")) ==
        json_value(R"({"radius": 3, "name": "a"})"));
}

TEST_CASE("the fit says what sticks out and what is uncovered, and counts an overlap once") {
  const Silhouette square = drawn(within(Rect{{-10, -10}, {10, 10}}));
  const std::vector boxes{Shape::box({5, 0}, {10, 20}), Shape::box({10, 0}, {10, 20})};
  const HitboxFit fit = fit_of(square, boxes);
  CHECK(fit.sticks_out == Approx(1.0 / 3));
  CHECK(fit.uncovered == Approx(0.5));
  CHECK(fit.match == Approx(0.4));
  CHECK(fit.sticking_out == std::vector<Rect>{{{10, -10}, {15, 10}}});
  CHECK(fit.left_uncovered == std::vector<Rect>{{{-10, -10}, {0, 10}}});

  const std::vector capsule{Shape::capsule({-3, -4}, {3, 4}, 2)};
  CHECK(fit_of(square, capsule).uncovered ==
        Approx(1 - (40 + 4 * std::numbers::pi) / 400).margin(1e-4));
  CHECK(fit_of(square, std::span<const Shape>()).uncovered == 1);
}

TEST_CASE("the gap between two pictures is between their opaque pixels, as they are drawn") {
  const auto arm = std::make_shared<const Silhouette>(drawn(within(Rect{{0, -1}, {16, 1}})));
  const auto disc = std::make_shared<const Silhouette>(drawn(within(Shape::circle({}, 5))));
  const PosedPicture target = posed_picture(disc, {}, {.at = {40, 0}});
  const auto gap = [&](const char* keys) {
    return gap_between(posed_picture(arm, parts_of(json_value(keys)), {}), target).value();
  };

  CHECK(gap("{}").distance == Approx(19));
  CHECK(gap("{}").from.x == Approx(16));
  CHECK(gap("{}").to.x == Approx(35));
  CHECK(gap(R"({"flip": "x"})").distance == Approx(35));
  CHECK(gap(R"({"scale": 2})").distance == Approx(3));
  CHECK(gap(R"({"rotation": 90})").distance == Approx(34));
  CHECK(gap(R"({"scale": 3})").distance == 0);
  CHECK_FALSE(gap_between(posed_picture(arm, {}, {}), target, 18));
}
