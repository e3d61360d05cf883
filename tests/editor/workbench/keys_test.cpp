#include "editor/document/hitbox_tuning.hpp"
#include "editor/document/tracing.hpp"
#include "records.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

using Radii = std::vector<double>;

/// With a sword from the third frame on, which grows on the fifth.
Value with_sword() {
  const Value armed = with_hitbox_keyed(swordsman(), {0, 2}, 1, named_circle("sword", 2));
  return with_hitbox_keyed(armed, {0, 4}, 1, named_circle("sword", 4));
}

Value sheet_type() {
  return json_value(R"({"size": [16, 16],
    "sprite": {"image": "a.png", "columns": 4, "rows": 2, "frame": 4, "every": 3}})");
}

}  // namespace

TEST_CASE("a hitbox holds from its key until its next key") {
  CHECK(radii_of(with_sword(), "sword") == Radii{0, 0, 2, 2, 4, 4});
  CHECK(key_marks(with_sword()) == "--K-K-");

  const Value edited = with_hitbox_keyed(with_sword(), {0, 3}, 1, named_circle("sword", 3));
  CHECK(radii_of(edited, "sword") == Radii{0, 0, 2, 3, 4, 4});
}

TEST_CASE("an edit carries on through the keys of other hitboxes") {
  const Value edited = with_hitbox_keyed(with_sword(), {0, 1}, 0, named_circle("body", 5));
  CHECK(radii_of(edited, "body") == Radii{8, 5, 5, 5, 5, 5});
  CHECK(radii_of(edited, "sword") == Radii{0, 0, 2, 2, 4, 4});

  const Value own = with_hitbox_keyed(with_sword(), {}, 0, named_circle("body", 6));
  CHECK(radii_of(own, "body") == Radii(6, 6));
  CHECK(key_marks(own) == "--K-K-");
}

TEST_CASE("a hitbox that is added or removed stays so until its own next key") {
  const Value added = with_hitbox_keyed(with_sword(), {0, 0}, 1, named_circle("sword", 1));
  CHECK(radii_of(added, "sword") == Radii{1, 1, 2, 2, 4, 4});

  const Value removed = with_hitbox_keyed(with_sword(), {0, 1}, 0, {});
  CHECK(radii_of(removed, "body") == Radii{8, 0, 0, 0, 0, 0});
  CHECK(radii_of(removed, "sword") == Radii{0, 0, 2, 2, 4, 4});
}

TEST_CASE("a key that changes nothing stops the edits of earlier frames") {
  const Value pinned = with_key(swordsman(), {0, 3});
  CHECK(key_marks(pinned) == "---K--");
  CHECK(radii_of(with_hitbox_keyed(pinned, {0, 0}, 0, named_circle("body", 2)), "body") ==
        Radii{2, 2, 2, 8, 8, 8});
  CHECK(without_key(pinned, {0, 3}) == swordsman());
}

TEST_CASE("removing a key takes back what it changed, in the later keys that held that too") {
  const Value slimmer = with_hitbox_keyed(with_sword(), {0, 1}, 0, named_circle("body", 5));
  CHECK(without_key(slimmer, {0, 1}) == with_sword());

  const Value gone = with_hitbox_keyed(with_sword(), {0, 1}, 0, {});
  CHECK(radii_of(without_key(gone, {0, 1}), "body") == Radii(6, 8));
  CHECK(key_marks(without_key(gone, {0, 1})) == "--K-K-");
}

TEST_CASE("hitboxes with no names are told apart by those that stay the same") {
  const Value both = json_value(R"([{"radius": 1}, {"radius": 2}])");
  CHECK(counterpart(both, 1, json_value(R"([{"radius": 2}])")) == 0);
  CHECK_FALSE(counterpart(both, 0, json_value(R"([{"radius": 2}])")));
  CHECK(counterpart(both, 1, json_value(R"([{"radius": 3}, {"radius": 4}])")) == 1);
}

TEST_CASE("a hitbox is copied to other frames, and keys that say nothing more go") {
  const Value everywhere = with_hitbox_copied(with_sword(), {0, 4}, 1, 0, 5);
  CHECK(radii_of(everywhere, "sword") == Radii(6, 4));
  CHECK(key_marks(everywhere) == "K-----");
  CHECK(radii_of(with_hitbox_copied(with_sword(), {0, 2}, 1, 1, 1), "sword") ==
        Radii{0, 2, 2, 2, 4, 4});
}

TEST_CASE("a name changes on every frame, and makes no key") {
  const Value renamed = with_hitbox_retuned(with_sword(), {0, 3}, 1, Place() / "name",
                                            [](const Value&) { return Value("blade"); });
  CHECK(radii_of(renamed, "blade") == Radii{0, 0, 2, 2, 4, 4});
  CHECK(key_marks(renamed) == "--K-K-");
}

TEST_CASE("interpolating goes by the frames' times") {
  Value type = with_at(swordsman(), pointer("/clips/swing/frames/0/ticks"), 18);
  type = with_hitbox_keyed(type, {0, 3}, 0, named_circle("body", 18));
  CHECK(radii_of(with_hitbox_interpolated(type, {0, 3}, 0).value(), "body") ==
        Radii{8, 14, 16, 18, 18, 18});

  CHECK_FALSE(with_hitbox_interpolated(swordsman(), {0, 2}, 0));
  const Value boxed = json_value(R"({"name": "body", "box": [4, 4]})");
  CHECK_FALSE(with_hitbox_interpolated(with_hitbox_keyed(type, {0, 3}, 0, boxed), {0, 1}, 0));
}

TEST_CASE("a sword that is interpolated swings about its hilt, and keeps its length") {
  const Vec2 hilt{3, 4};
  const Vec2 diagonal = hilt + direction(45) * 20;
  const Value up = capsule_hitbox(hilt, hilt + Vec2{0, -20}, 2);
  const std::vector<Vec2> ends = corners_of(*hitbox_between(up, turned_hitbox(up, hilt, 90), 0.5));
  CHECK(length(ends[0] - hilt) < 0.01);
  CHECK(length(ends[1] - diagonal) < 0.01);

  for (const Value& blade :
       {box_hitbox(hilt + Vec2{0, -10}, {4, 20}), *polygon_hitbox({{1, 4}, {3, -16}, {5, 4}})}) {
    const Value between = *hitbox_between(blade, turned_hitbox(blade, hilt, 80), 0.5);
    const Value expected = turned_hitbox(blade, hilt, 40);
    CHECK(length(center_of(between) - center_of(expected)) < 0.02);
    CHECK(length(shape_of(between).bounds().max - shape_of(expected).bounds().max) < 0.03);
  }
}

TEST_CASE("polygons with different numbers of points have one between them") {
  const Value triangle = *polygon_hitbox({{0, -10}, {10, 10}, {-10, 10}});
  const Value square = *polygon_hitbox({{-10, 10}, {10, 10}, {10, -10}, {-10, -10}});
  const std::vector<Vec2> between = corners_of(hitbox_between(triangle, square, 0.5).value());
  CHECK(between.size() == 4);
  CHECK(std::abs(signed_area(between)) > 200);
  CHECK(std::abs(signed_area(between)) < 400);
}

TEST_CASE("a plain sheet gets a clip only when its frames come to differ") {
  const Value first = with_hitbox_keyed(sheet_type(), {0, 0}, 0, named_circle("body", 3));
  CHECK_FALSE(first.has("clips"));
  CHECK(first["hitboxes"] == Value::list({named_circle("body", 3)}));

  const Value keyed = with_hitbox_keyed(first, {0, 2}, 0, named_circle("body", 5));
  CHECK(radii_of(keyed, "body") == Radii{3, 3, 5, 5});
  CHECK(frames_of(keyed, 0).item(1) == json_value(R"({"cell": 5, "ticks": 3})"));

  const Value worn = with_at(sheet_type(), pointer("/sprite/by_health"), true);
  CHECK_FALSE(with_hitbox_keyed(worn, {0, 2}, 0, named_circle("body", 5)).has("clips"));
}

TEST_CASE("a type that took its size from its hitbox keeps that size") {
  const Value type = json_value(R"({"hitboxes": [{"radius": 10}]})");
  CHECK(parts_of(with_hitbox_keyed(type, {}, 0, named_circle("a", 2))).size == Vec2{20, 20});
}

TEST_CASE("traced shapes keep the hitbox's name, and a clear frame gets none") {
  std::vector<TracedHitbox> shapes;
  for (const double radius : {1, 2, 2, 0, 5, 6}) {
    shapes.push_back({radius == 0 ? Value() : circle_hitbox({}, radius)});
  }
  const Value traced = with_traced(with_sword(), {0, 2}, 1, TraceScope::clip, shapes);
  CHECK(radii_of(traced, "sword") == Radii{1, 2, 2, 0, 5, 6});
  CHECK(radii_of(traced, "body") == Radii(6, 8));

  shapes.push_back({circle_hitbox({}, 7)});
  const Value two_clips = with_new_clip(with_sword(), "rest", {Value::record()});
  const Value all = with_traced(two_clips, {0, 2}, 1, TraceScope::all_clips, shapes);
  CHECK(radii_of(all, "sword") == radii_of(traced, "sword"));
  CHECK(hitboxes_shown(all, {1, 0}).item(1)["name"] == Value("sword"));
  CHECK(hitboxes_shown(all, {1, 0}).item(1)["radius"] == Value(7));
}

TEST_CASE("a trace can keep to what lies inside a hitbox, or to the largest part that has none") {
  // A body of 8 by 16 pixels, with a sword of 10 by 2 on its right and a tail of 3 by 2 on its
  // left.
  Image image = Image::filled(32, 16, {0, 0, 0, 0});
  for (int y = 0; y < 16; ++y) {
    for (int x = 9; x < 30; ++x) {
      if ((x >= 12 && x < 20) || y == 4 || y == 5) image.at(x, y) = Color();
    }
  }
  const auto picture =
      std::make_shared<const Silhouette>(silhouette_of(image, {{}, {32, 16}}, {32, 16}));
  const auto traced_bounds = [&](TraceArea area, const Value& hitbox) {
    const TraceOrder order{picture, area, Value::list({hitbox}), ShapeKind::box};
    return shape_of(trace_all(std::make_shared<Tracers>(), {order}, {}).finish().front().shape)
        .bounds();
  };

  CHECK(traced_bounds(TraceArea::inside, box_hitbox({12, 0}, {12, 16})) == Rect{{6, -4}, {14, -2}});

  // A pixel that touches the body's hitbox counts as covered.
  CHECK(traced_bounds(TraceArea::uncovered, box_hitbox({}, {8, 16})) == Rect{{5, -4}, {14, -2}});
}

TEST_CASE("frames that are moved, added or removed keep their hitboxes") {
  CHECK(radii_of(with_frame_moved(with_sword(), {0, 2}, 0), "sword") == Radii{2, 0, 0, 2, 4, 4});
  CHECK(radii_of(without_frame(with_sword(), {0, 2}), "sword") == Radii{0, 0, 2, 4, 4});
  CHECK(radii_of(with_frames_reversed(with_sword(), 0), "sword") == Radii{4, 4, 2, 2, 0, 0});

  const Value longer = with_frames_after(with_sword(), {0, 2}, {json_value(R"({"cell": 1})")});
  CHECK(radii_of(longer, "sword") == Radii{0, 0, 2, 2, 2, 4, 4});
  CHECK(frames_of(longer, 0).item(3) == json_value(R"({"cell": 1})"));

  const Value single = with_new_clip(Value::record(), "a", {Value::record()});
  CHECK(without_frame(single, {0, 0}) == single);
}

TEST_CASE("what names a clip follows when it is renamed, and goes when it is deleted") {
  Value type = with_clip_copy(swordsman(), "swing");
  type =
      with_at(type, pointer("/clips/swing_2/next"), "swing")
          .with("clip_for", json_value(R"({"fire": "swing"})"))
          .with("phases", json_value(R"([{"after": 9, "set": {"clip_for": {"idle": "swing"}}}])"));
  Level level = with_value(tuning_level(), pointer("/types/drone"), type);
  level = with_value(level, pointer("/objects/0/clip_for"), json_value(R"({"die": "swing"})"));

  const Level renamed = with_clip_renamed(level, "drone", "swing", "slash");
  const Level removed = without_clip(level, "drone", "swing");
  for (const char* place : {"/types/drone/clips/swing_2/next", "/types/drone/clip_for/fire",
                            "/types/drone/phases/0/set/clip_for/idle", "/objects/0/clip_for/die"}) {
    INFO(place);
    CHECK(value_at(renamed, pointer(place)) == Value("slash"));
    CHECK_FALSE(value_at(removed, pointer(place)));
  }
  CHECK(parts_of(renamed, "drone").clips.front().first == "slash");
  CHECK(with_clip_renamed(level, "drone", "swing", "swing_2") == level);
}

TEST_CASE("every shape can become every other, and mirrors and turns back to itself") {
  const std::vector<Value> shapes{circle_hitbox({2, 3}, 5), box_hitbox({2, 3}, {20, 6}, 30),
                                  capsule_hitbox({-4, 0}, {8, 6}, 2),
                                  *polygon_hitbox({{0, 0}, {8, 0}, {4, 2}, {8, 6}, {0, 6}})};
  for (const Value& shape : shapes) {
    for (const Value& other : shapes) {
      const ShapeKind kind = to_hitbox(other).kind();
      const Value reshaped = reshaped_hitbox(shape.with("name", "a"), kind);
      CHECK(shape_of(reshaped).kind() == kind);
      CHECK(length(shape_of(reshaped).center - shape_of(shape).center) < 0.02);
      CHECK(reshaped["name"] == Value("a"));
    }

    const Rect bounds = shape_of(shape).bounds();
    const Rect mirrored = shape_of(scaled_hitbox(shape, {-1, 1})).bounds();
    const Rect turned = shape_of(turned_hitbox(shape, {}, 90)).bounds();
    CHECK(std::abs(mirrored.min.x + bounds.max.x) < 0.01);
    CHECK(std::abs(turned.max.y - bounds.max.x) < 0.01);
    CHECK(shape_of(scaled_hitbox(scaled_hitbox(shape, {1, -1}), {1, -1})).bounds() == bounds);
  }
}
