#include "editor/document/zones.hpp"
#include "editor/tools/handles/tuning_handles.hpp"
#include "editor/tools/picking.hpp"
#include "runtime/sim/step.hpp"
#include "tests/support/catch.hpp"
#include "tuning_level.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

/// The handles on one object, at a zoom of 2.
struct Bench {
  explicit Bench(std::size_t selected, Level level = tuning_level()) : document(std::move(level)) {
    document.select(Selection({selected}));
  }

  Pointer at(Vec2 field) const {
    Pointer pointer = keys;
    pointer.at = field;
    pointer.screen = context.view.to_screen(field);
    return pointer;
  }

  void drag(Vec2 from, Vec2 to) {
    REQUIRE(handles.press(context, at(from)));
    handles.drag(context, at(lerp(from, to, 0.5)));
    handles.drag(context, at(to));
    handles.release(context);
  }

  std::string words() const {
    Sketch sketch;
    handles.draw(context, sketch);
    std::string text;
    for (const Sketch::Mark& mark : sketch.marks) {
      if (const auto* label = std::get_if<Sketch::Label>(&mark)) text += label->text + "\n";
    }
    return text;
  }

  bool says(std::string_view text) const { return words().find(text) != std::string::npos; }
  Parts parts(std::size_t index) const { return document.layout().parts(index); }

  Document document;
  ToolContext context{document, View{{240, 320}, 2, {{0, 0}, {960, 1280}}}};
  TuningHandles handles;
  Pointer keys;
};

}  // namespace

TEST_CASE("a radius shows live while it is dragged, and is one undo step") {
  Bench bench(0);
  REQUIRE(bench.handles.press(bench.context, bench.at({116, 100})));
  bench.handles.drag(bench.context, bench.at({110, 100}));
  CHECK(bench.parts(1).hitboxes[0].radius == 10);
  CHECK(bench.says("Radius  10 px"));

  bench.handles.drag(bench.context, bench.at({106.4, 103}));
  bench.handles.release(bench.context);
  CHECK(bench.parts(0).hitboxes[0].radius == 6.5);
  CHECK(bench.document.history().size() == 2);
}

TEST_CASE("a grip says before the drag whom it changes, and Alt turns that round") {
  Bench bench(0);
  bench.handles.hover(bench.context, bench.at({116, 100}));
  CHECK(bench.says("Changes 2 of type drone"));

  bench.keys.alt = true;
  bench.handles.hover(bench.context, bench.at({116, 100}));
  CHECK(bench.says("Changes this drone only"));

  bench.drag({116, 100}, {108, 100});
  CHECK(bench.parts(0).hitboxes[0].radius == 8);
  CHECK(bench.parts(1).hitboxes[0].radius == 16);
}

TEST_CASE("the middle of an object is never a grip, however small its hitbox") {
  Bench bench(3, with_value(tuning_level(), pointer("/types/ship/hitboxes/0/radius"), 0.5));
  CHECK_FALSE(bench.handles.press(bench.context, bench.at({240, 500})));
  CHECK_FALSE(bench.handles.press(bench.context, bench.at({241, 501})));

  bench.drag({246, 500}, {249, 500});
  CHECK(bench.parts(3).hitboxes[0].radius == 3.5);
}

TEST_CASE("a cancelled drag, or a click on a grip, changes nothing") {
  const Level level = with_value(tuning_level(), pointer("/objects/2/hitboxes/0/radius"), 12.3);
  Bench bench(2, level);
  bench.drag({312, 100}, {312, 100});

  REQUIRE(bench.handles.press(bench.context, bench.at({312, 100})));
  bench.handles.drag(bench.context, bench.at({330, 100}));
  bench.handles.cancel(bench.context);
  CHECK(bench.document.level() == level);
  CHECK_FALSE(bench.document.can_undo());
}

TEST_CASE("a box grows about its centre, or with Shift on one side") {
  Bench bench(4);
  bench.drag({288, 600}, {290, 600});
  CHECK(bench.parts(4).hitboxes[0].box == Vec2{100, 16});

  bench.keys.shift = true;
  bench.drag({240, 608}, {240, 612});
  CHECK(hitbox_bounds(bench.parts(4)) == Rect{{-50, -8}, {50, 12}});
}

TEST_CASE("a hitbox follows the pointer on a flipped and scaled object") {
  Level level = with_value(tuning_level(), pointer("/objects/2/flip"), "x");
  Bench bench(2, with_value(level, pointer("/objects/2/scale"), 2));
  bench.drag({276, 100}, {286, 104});
  CHECK(hitbox_bounds(bench.parts(2)).center() == Vec2{10, 4});
  CHECK(bench.document.level().objects[2].at == Vec2{300, 100});
}

TEST_CASE("a zone divider snaps to a simple fraction, and shows it") {
  Bench bench(4);
  CHECK(bench.says("2/3"));
  bench.drag({208, 588}, {216.5, 588});
  CHECK(zone_fractions(bench.document.level().root["types"]["bar"]["zones"])[0] == 0.25);
  CHECK(bench.says("1/4"));
}

TEST_CASE("in a playtest the grips are where the object is now") {
  Bench bench(0);
  bench.context.live_object = [](std::size_t) { return std::optional(Live{{{50, 300}}}); };
  CHECK_FALSE(bench.handles.press(bench.context, bench.at({116, 100})));
  bench.drag({66, 300}, {60, 300});
  CHECK(bench.parts(0).hitboxes[0].radius == 10);
}

TEST_CASE("the grips are on the hitboxes of the phase that an object is in, and change those") {
  const Value phases = json_value(R"([{"after": 9, "set": {"hitboxes": [{"radius": 30}]}},
                                      {"after": 9, "set": {"scale": 2}}])");
  Bench bench(0, with_value(tuning_level(), pointer("/types/drone/phases"), phases));
  bench.context.live_object = [](std::size_t) { return std::optional(Live{{{50, 300}}, 2}); };
  CHECK_FALSE(bench.handles.press(bench.context, bench.at({66, 300})));
  bench.handles.hover(bench.context, bench.at({110, 300}));
  CHECK(bench.says("Radius  30 px"));
  CHECK(bench.says("Changes all 3 of type drone, in phase 1"));

  bench.drag({110, 300}, {100, 300});
  CHECK(value_at(bench.document.level(), pointer("/types/drone/phases/0/set/hitboxes/0/radius")) ==
        Value(25));
  CHECK(bench.parts(0).hitboxes[0].radius == 16);
}

TEST_CASE("the grips of a bar that a pickup has widened are on its wider box") {
  Bench bench(4);
  bench.context.live_object = [](std::size_t) {
    return std::optional(Live{{.at = {240, 600}, .stretch = 2}});
  };
  bench.drag({336, 600}, {340, 600});
  CHECK(bench.parts(4).hitboxes[0].box == Vec2{100, 16});
}

TEST_CASE("the grips on a bullet in play change its type") {
  Bench bench(0);
  bench.document.select({});
  bench.handles.spawned = Spawned{"orb", {{{50, 50}}}};
  bench.drag({56, 50}, {58, 50});
  CHECK(parts_of(bench.document.level(), "orb").hitboxes[0].radius == 5);
}

TEST_CASE("dragging the velocity's arrow turns only that object") {
  Bench bench(5);
  const Shown shown{bench.parts(5), {{240, 400}}, {240, 400}, bench.context.view};
  const Vec2 tip = bench.context.view.to_field(grips_of(shown).back().screen);

  bench.drag(tip, {480 - tip.x, tip.y});
  CHECK(bench.parts(5).velocity == Vec2{-2, -4});
  CHECK(parts_of(bench.document.level(), "ball").velocity == Vec2{2, -4});
}

TEST_CASE("a path is drawn by clicks, bent and dragged by grips, and thinned by double clicks") {
  Bench bench(0);
  bench.handles.drawing_path = true;
  bench.drag({100, 200}, {100, 200});
  bench.drag({200, 200}, {200, 220});
  bench.handles.drawing_path = false;

  Path path = bench.parts(0).path.value();
  REQUIRE(path.points.size() == 2);
  CHECK(path.points[0].to == Vec2{0, 100});
  CHECK_FALSE(path.points[0].via);
  CHECK(path.points[1].via == Vec2{50, 140});

  bench.drag({100, 150}, {80, 150});
  bench.drag({200, 200}, {250, 260});
  path = bench.parts(0).path.value();
  CHECK(path.points[0].via == Vec2{-40, 50});
  CHECK(path.points[1].to == Vec2{150, 160});

  bench.keys.twice = true;
  bench.drag({100, 200}, {100, 200});
  CHECK(bench.parts(0).path.value().points.size() == 1);
  CHECK_FALSE(bench.parts(1).path);
}

TEST_CASE("the grips of a turned box are on its own sides") {
  Bench bench(4, with_value(tuning_level(), pointer("/types/bar/rotation"), 90));
  bench.drag({240, 648}, {243, 650});
  CHECK(bench.parts(4).hitboxes[0].box == Vec2{100, 16});
}

TEST_CASE("a tilted bar's divider is dragged along the bar") {
  Bench bench(4, with_value(tuning_level(), pointer("/types/bar/rotation"), 90));
  bench.drag({252, 568}, {252, 576.5});
  CHECK(zone_fractions(bench.document.level().root["types"]["bar"]["zones"])[0] == 0.25);
}

TEST_CASE("under rules 1 the grips of a bullet that is turned stay upright, as its hitbox does") {
  Level level = with_value(tuning_level(), pointer("/types/orb/hitboxes"),
                           json_value(R"([{"box": [40, 20]}])"));
  level = with_value(with_value(level, pointer("/types/orb/rotation"), 90), pointer("/rules"), 1);
  Bench bench(0, level);
  bench.document.select({});
  bench.handles.spawned = Spawned{"orb", {{{50, 50}}}};
  bench.drag({70, 50}, {72, 50});
  CHECK(parts_of(bench.document.level(), "orb").hitboxes[0].box == Vec2{44, 20});
}

TEST_CASE("a capsule and a polygon have grips for their points, which cannot cross a side") {
  const Value shapes = json_value(R"([{"capsule": [[20, 0], [40, 0]], "radius": 8},
                                      {"polygon": [[-40, -10], [-20, -10], [-20, 10], [-40, 10]]}])");
  Bench bench(0, with_value(tuning_level(), pointer("/types/drone/hitboxes"), shapes));
  bench.drag({130, 108}, {130, 110});
  bench.drag({140, 100}, {150, 95});
  CHECK(bench.parts(1).hitboxes[0].radius == 10);
  CHECK(bench.parts(1).hitboxes[0].capsule[1] == Vec2{50, -5});

  bench.drag({80, 110}, {52, 94});
  CHECK(bench.parts(1).hitboxes[1].polygon[2] == Vec2{-34, 2});
}

TEST_CASE("the grips are on the hitboxes of the frame that shows, and later keys follow") {
  const Value clips = json_value(R"({"swing": {"frames": [{},
      {"hitboxes": [{"radius": 30}]}, {"hitboxes": [{"radius": 30}, {"box": [4, 4]}]}]}})");
  Bench bench(0, with_value(tuning_level(), pointer("/types/drone/clips"), clips));
  bench.context.live_object = [](std::size_t) {
    return std::optional(Live{{.at = {50, 300}, .frame = FrameId{0, 1}}});
  };
  bench.handles.hover(bench.context, bench.at({80, 300}));
  CHECK(bench.says("from frame 2 of swing"));

  bench.drag({80, 300}, {75, 300});
  const Parts parts = bench.parts(0);
  CHECK(hitboxes_on(parts, {0, 0}).hitboxes[0].radius == 16);
  CHECK(hitboxes_on(parts, {0, 1}).hitboxes[0].radius == 25);
  CHECK(hitboxes_on(parts, {0, 2}).hitboxes[0].radius == 25);
}

TEST_CASE("a turned object is picked where its picture is") {
  Bench bench(0, with_value(tuning_level(), pointer("/types/bar/rotation"), 45));
  CHECK(objects_at(bench.context, {270, 630}) == std::vector<std::size_t>{4});
  CHECK(objects_at(bench.context, {280, 600}).empty());
  CHECK(objects_in(bench.document, {{265, 565}, {275, 575}}).empty());
}

TEST_CASE("in play, grips are on the hitbox that a change action has given, and edit that action") {
  const Level level = with_value(tuning_level(), pointer("/triggers"), json_value(R"([
      {"when": {"tick": 1}, "do": [{"change": {"id": "d1"}, "keys": {"hitboxes": [{"radius": 40}]}}]}])"));
  const Stage stage = compile(level).value();
  World world = start(stage);
  Stepper stepper;
  stepper.step(stage, world);

  Bench bench(0, level);
  bench.context.live_object = [&](std::size_t) {
    return live_of(stage, find_body(stage, world, key_of("d1")).value());
  };
  bench.handles.hover(bench.context, bench.at({140, 100}));
  CHECK(bench.says("Changes what trigger 1 gives it"));
  bench.drag({140, 100}, {130, 100});
  CHECK(bench.document.level() ==
        with_value(level, pointer("/triggers/0/do/0/keys/hitboxes/0/radius"), 30));
}
