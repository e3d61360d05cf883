#include "editor/tools/workbench/shape_tools.hpp"
#include "records.hpp"
#include "tests/support/dice.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

/// The tools on the first frame of a type of 48 by 48 pixels, at a zoom of 10.
struct ToolBench {
  explicit ToolBench(const Value& hitbox = {})
      : document(
            with_value(tuning_level(), pointer("/types/drone"),
                       swordsman().with(
                           "hitboxes", hitbox.is_null() ? Value::list() : Value::list({hitbox})))) {
    if (!hitbox.is_null()) tools.selected = 0;
  }

  Pointer at(Vec2 place) const {
    Pointer mouse = keys;
    mouse.at = place;
    mouse.screen = spot.view.to_screen(place);
    return mouse;
  }

  void drag(Vec2 from, Vec2 to) {
    tools.press(spot, at(from));
    tools.drag(spot, at(lerp(from, to, 0.5)));
    tools.drag(spot, at(to));
    tools.release(spot);
  }

  void click(Vec2 place) { drag(place, place); }
  Value hitbox(std::size_t index = 0) const { return spot.hitboxes().item(index); }
  std::size_t steps() const { return document.history_position(); }

  Document document;
  workbench::Spot spot{document,
                       "drone",
                       {0, 0},
                       View{{}, 10, {{}, {600, 600}}},
                       workbench::PixelGrid::of({48, 48}, {48, 48})};
  workbench::ShapeTools tools;
  Pointer keys;
};

Value notched_square() {
  return *polygon_hitbox({{-10, -10}, {10, -10}, {10, 10}, {0, 2}, {-10, 10}});
}

}  // namespace

TEST_CASE("a circle, a box and a capsule are each drawn by one drag, on the pixels, as one step") {
  ToolBench bench;
  bench.tools.take(ShapeKind::circle);
  bench.drag({2.1, 3.4}, {8.1, 3.4});
  CHECK(bench.hitbox(0) == circle_hitbox({2, 3.5}, 6));

  bench.tools.take(ShapeKind::box);
  bench.drag({5.8, 4.2}, {-4.3, -1.9});
  CHECK(bench.hitbox(1) == box_hitbox({1, 1}, {10, 6}));

  bench.tools.take(ShapeKind::capsule);
  bench.drag({0.1, 0}, {16, 0.1});
  CHECK(bench.hitbox(2) == capsule_hitbox({0, 0}, {16, 0}, 2));

  CHECK(bench.steps() == 3);
  CHECK(bench.tools.selected == 2);
  CHECK_FALSE(bench.tools.pen());
}

TEST_CASE("snapping follows the picture's own pixels, and Ctrl switches it off") {
  CHECK(workbench::PixelGrid::of({15, 15}, {15, 15}).point({0.2, -0.2}) == Vec2{0.5, -0.5});
  CHECK(workbench::PixelGrid::of({48, 48}, {16, 16}).point({4, 5}) == Vec2{3, 6});

  ToolBench bench(circle_hitbox({}, 8));
  bench.keys.ctrl = true;
  bench.drag({1, 1}, {3.3, 1});
  CHECK(bench.hitbox()["offset"] == Value(Vec2{2.3, 0}));
}

TEST_CASE("a polygon is drawn by clicks, and refuses a side that would cross another") {
  ToolBench bench;
  bench.tools.take(ShapeKind::polygon);
  for (const Vec2 corner : {Vec2{0, 0}, {10, 0}, {10, 10}, {5, -5}, {0, 10}}) {
    bench.click(corner);
  }
  CHECK(bench.steps() == 0);

  bench.click({0.2, 0.2});
  CHECK(corners_of(bench.hitbox()) == std::vector<Vec2>{{0, 0}, {10, 0}, {10, 10}, {0, 10}});
  CHECK(bench.steps() == 1);
}

TEST_CASE("a polygon whose last side would cross another stays open") {
  ToolBench bench;
  bench.tools.take(ShapeKind::polygon);
  for (const Vec2 corner : {Vec2{0, 0}, {10, 0}, {0, 10}, {10, 10}, {0, 0}}) {
    bench.click(corner);
  }
  CHECK(bench.tools.outlining());

  bench.tools.drop_last_point();
  bench.tools.close_outline(bench.spot);
  CHECK(corners_of(bench.hitbox()).size() == 3);
}

TEST_CASE("a point that is dragged across a side stays where the polygon was last simple") {
  ToolBench bench(notched_square());
  bench.drag({0, 2}, {0, -18});
  CHECK(corners_of(bench.hitbox())[3] == Vec2{0, -8});
}

TEST_CASE("no run of drags and double clicks leaves a polygon that crosses itself") {
  ToolBench bench(notched_square());
  Dice dice(7);
  for (int i = 0; i < 150; ++i) {
    const std::vector<Vec2> corners = corners_of(bench.hitbox());
    const auto corner = static_cast<std::size_t>(i) % corners.size();
    const Vec2 next = corners[(corner + 1) % corners.size()];
    bench.tools.selected = 0;
    bench.keys.twice = i % 5 == 0;
    bench.drag(i % 3 == 0 ? lerp(corners[corner], next, 0.5) : corners[corner],
               {dice.between(-24, 24), dice.between(-24, 24)});
    REQUIRE(is_simple_polygon(corners_of(bench.hitbox())));
  }
  CHECK(bench.steps() > 30);
}

TEST_CASE("a click on a side adds a point, and a double click on a point removes it") {
  ToolBench bench(notched_square());
  bench.drag({3, -10}, {3, -14});
  CHECK(corners_of(bench.hitbox())[1] == Vec2{3, -14});

  bench.click({3, -14});
  bench.keys.twice = true;
  bench.click({3, -14});
  CHECK(bench.hitbox() == notched_square());
  CHECK(bench.steps() == 2);
}

TEST_CASE("a box's corner moves alone, or with Alt about the centre") {
  ToolBench bench(box_hitbox({}, {20, 10}));
  bench.drag({10, 5}, {14, 7});
  CHECK(shape_of(bench.hitbox()).bounds() == Rect{{-10, -5}, {14, 7}});

  bench.keys.alt = true;
  bench.drag({-10, 1}, {-8, 4});
  CHECK(shape_of(bench.hitbox()).bounds() == Rect{{-8, -5}, {12, 7}});
}

TEST_CASE("the grip above a shape turns it, with Shift in steps of 15 degrees") {
  ToolBench bench(box_hitbox({}, {20, 10}));
  const Vec2 grip = workbench::grips_of_hitbox(bench.hitbox(), bench.spot.pixel()).back().at;
  bench.keys.shift = true;
  bench.drag(grip, rotated(grip, 33));
  CHECK(bench.hitbox() == box_hitbox({}, {20, 10}, 30));
}

TEST_CASE("a click takes the smallest hitbox under it, and neither that nor Esc makes a key") {
  ToolBench bench(circle_hitbox({4, 0}, 3));
  bench.tools.add(bench.spot, "Add", circle_hitbox({}, 20));
  const Level before = bench.document.level();

  bench.spot.frame = {0, 3};
  bench.click({4, 1});
  CHECK(bench.tools.selected == 0);

  bench.tools.press(bench.spot, bench.at({4, 1}));
  bench.tools.drag(bench.spot, bench.at({9, 1}));
  CHECK(bench.hitbox()["offset"] == Value(Vec2{9, 0}));
  CHECK(bench.tools.cancel(bench.spot));
  bench.tools.drag(bench.spot, bench.at({12, 1}));
  bench.tools.release(bench.spot);
  CHECK(bench.document.level() == before);
}
