#include "editor/ui/workbench/workbench.hpp"

#include "editor/document/hitbox_keys.hpp"
#include "panel_bench.hpp"
#include "runtime/media/image.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

/// The drone is a sheet of four frames of 16 by 16 pixels. Frame n shows a block that is 4 high and
/// 2n + 4 wide, from the left edge.
struct SheetBench : PanelBench {
  explicit SheetBench(const Level& start = tuning_level())
      : PanelBench({0}, with_value(start, pointer("/types/drone"), json_value(R"({
          "category": "enemy", "size": [16, 16], "hitboxes": [{"radius": 4}]})"))) {
    Image sheet = Image::filled(64, 16, {0, 0, 0, 0});
    for (int x = 0; x < 64; ++x) {
      for (int y = 6; y < 10 && x % 16 < 2 * (x / 16) + 4; ++y) {
        sheet.at(x, y) = Color();
      }
    }
    folder().write("sheet.png", encode_png(sheet));
    document().apply("Sheet", with_value(level(), pointer("/types/drone/sprite"),
                                         json_value(R"({"image": "sheet.png", "columns": 4})")));
    wait_until([&] { return document().assets().contains("sheet.png"); });
    click("Open in the workbench");
  }

  Vec2 on_bench(Vec2 place) { return view_in_front(editor()).to_screen(place); }
  Value shown_on(int frame) { return hitboxes_shown(at("/types/drone"), {0, frame}); }

  void trace(std::string_view card) {
    const std::size_t before = steps();
    click(card);
    wait_until([&] { return steps() > before; });
    frames(2);
  }
};

bool is_at_workbench(EditorDriver& driver) {
  return shown_workbench(driver.editor()) != nullptr;
}

}  // namespace

TEST_CASE("a double click on the canvas, the palette or the list opens a type, and Esc goes back") {
  PanelBench bench;
  bench.editor().workspace.view().center = {100, 100};
  bench.double_click("canvas");
  bench.frames(2);
  CHECK(is_at_workbench(bench));
  CHECK(bench.document().palette_type() == "drone");

  bench.press("Escape");
  CHECK_FALSE(is_at_workbench(bench));
  CHECK(bench.document().selection() == Selection({0}));
  CHECK(bench.has("Add part"));

  bench.double_click("Palette/orb");
  bench.frames(2);
  CHECK(is_at_workbench(bench));
  CHECK(bench.document().palette_type() == "orb");

  bench.click("Clips/Level");
  bench.double_click("Objects/ship/line");
  bench.frames(2);
  CHECK(bench.document().palette_type() == "ship");
  CHECK(bench.level() == tuning_level());
}

TEST_CASE("a double click opens an object even where its hitbox has a grip") {
  PanelBench bench;
  bench.editor().workspace.view().center = {115, 100};  // The drone's radius ends at 116.
  bench.double_click("canvas");
  bench.frames(2);
  CHECK(is_at_workbench(bench));
  CHECK(bench.level() == tuning_level());
}

TEST_CASE("at the workbench, keys act on the hitbox and leave the objects alone") {
  SheetBench bench;
  bench.press("Right");
  bench.press("X");
  CHECK(bench.at("/types/drone/hitboxes/0/offset") == Value(Vec2{-1, 0}));

  bench.press("Ctrl+A");
  bench.press("Delete");
  CHECK(bench.at("/types/drone/hitboxes") == Value::list());
  CHECK(bench.level().objects == tuning_level().objects);
}

TEST_CASE("a shape drawn on a later frame of a sheet makes a clip, in one step that Esc cancels") {
  SheetBench bench;
  const Level before = bench.level();
  bench.click("Frame 3");
  bench.press("B");
  bench.move_to(bench.on_bench({-8, -2}));
  bench.button(true);
  bench.move_to(bench.on_bench({0, 2}));
  CHECK(bench.shows("8 \u00d7 4"));
  bench.press("Escape");
  bench.button(false);
  CHECK(bench.level() == before);

  bench.drag(bench.on_bench({-8, -2}), bench.on_bench({0, 2}));
  CHECK(bench.shown_on(1).items().size() == 1);
  CHECK(bench.shown_on(3).item(1) == json_value(R"({"box": [8, 4], "offset": [-4, 0]})"));

  bench.fill("hitbox/name", "blade");
  CHECK(bench.shown_on(2).item(1)["name"] == Value("blade"));
  bench.press("Ctrl+Z");
  bench.press("Ctrl+Z");
  CHECK(bench.level() == before);
}

TEST_CASE("one click traces every frame, and the fit says how well") {
  SheetBench bench;
  CHECK(bench.shows("Uncovered 100%"));
  CHECK(bench.shows("Sticks out 100%"));

  bench.click("All frames");
  bench.trace("Trace/Box");
  for (int frame = 0; frame < 4; ++frame) {
    CHECK(bench.shown_on(frame).item(0)["box"] == Value(Vec2{2.0 * frame + 4, 4}));
  }
  CHECK(bench.shows("Sticks out 0%"));
  CHECK(bench.shows("Uncovered 0%"));

  // A slider traces the same frames again.
  const Rect slider = bench.rect_of("Trace/Forgiving");
  const std::size_t before = bench.steps();
  bench.drag(slider.center(), {slider.max.x, slider.center().y});
  bench.wait_until([&] { return bench.steps() > before; });
  CHECK(bench.shown_on(3).item(0)["box"].item(1).number() < 4);
}

TEST_CASE("clips are made from the grid, named, chained and chosen with no JSON") {
  SheetBench bench;
  bench.choose("New clip", "Picture 1");
  bench.click("New clip");
  bench.drag(bench.rect_of("Picture 4").center(), bench.rect_of("Picture 2").center());
  bench.frames(2);
  bench.choose("At the end", "Go to idle");
  bench.choose("clip_for/fire", "clip");
  bench.fill("frame/ticks", "9");
  bench.drag(bench.rect_of("Frame 1").center(), bench.rect_of("Frame 3").center());
  bench.press("F2");
  bench.frames(4);
  bench.type("swing %s");
  bench.press("Enter");

  const Parts parts = bench.parts(0);
  REQUIRE(parts.clips.size() == 2);
  CHECK(parts.clip_for.fire == "swing %s");
  CHECK(parts.clips[1].second.next == "idle");
  CHECK(frames_of(bench.at("/types/drone"), 1) ==
        json_value(R"([{"cell": 2}, {"cell": 1}, {"cell": 3, "ticks": 9}])"));

  bench.click("Delete clip");
  CHECK(bench.at("/types/drone/clip_for").is_null());
  CHECK_FALSE(has_errors(validate(bench.level())));
}

TEST_CASE("a clip plays at its own pace, and an idle workbench draws nothing") {
  SheetBench bench;
  bench.click("Play the clip");
  bench.wait_until([&] { return bench.shows("Frame 4 of 4"); });
  bench.frames(6);
  CHECK(bench.shows("Frame 1 of 4"));

  bench.press("Enter");
  bench.move_to(bench.on_bench({}));
  bench.wait_until([&] { return bench.idle(1) == 0; });
  CHECK(bench.idle(2) == 0);
}

TEST_CASE("a playtest comes in front of the workbench, which is there again after it") {
  SheetBench bench;
  bench.click("Frame 2");
  bench.press("F5");
  bench.wait_until([&] { return !is_at_workbench(bench); });
  bench.press("Escape");
  CHECK(is_at_workbench(bench));
  CHECK(bench.shows("Frame 2 of 4"));
}

TEST_CASE("a capsule in an older level shows as it is drawn, and offers the upgrade") {
  SheetBench bench(
      with_value(with_value(tuning_level(), pointer("/format"), 1), pointer("/rules"), 1));
  bench.press("A");
  bench.drag(bench.on_bench({-4, -6}), bench.on_bench({4, -6}));
  bench.frames(2);
  CHECK(bench.shows("8 long, radius 1"));
  bench.click("Upgrade");
  CHECK(bench.parts(0).hitboxes[1].kind() == ShapeKind::capsule);
  CHECK(is_at_workbench(bench));
}

TEST_CASE("the inspector edits every shape, and each added hitbox gets a place of its own") {
  PanelBench bench({0});
  bench.click("hitboxes/0/shape/Capsule");
  bench.fill("capsule/1//x", "12");
  CHECK(bench.parts(1).hitboxes[0].capsule[1] == Vec2{12, 0});

  // An end cannot be left out.
  const Level whole = bench.level();
  bench.click("capsule/1//x");
  bench.press("Backspace");
  bench.press("Enter");
  bench.right_click("capsule/1//x");
  bench.click("Reset to default");
  CHECK(bench.level() == whole);
  bench.press("Escape");

  bench.click("hitboxes/0/shape/Box");
  bench.click("hitboxes/0/shape/Polygon");
  bench.click("polygon/points");
  const std::vector<Vec2> corners = bench.parts(1).hitboxes[0].polygon;
  bench.fill("polygon/0//y", corners[0].y < 0 ? "90" : "-90");
  CHECK(is_simple_polygon(bench.parts(1).hitboxes[0].polygon));

  bench.click("Add hitbox");
  bench.click("Add hitbox");
  CHECK(bench.parts(1).hitboxes[1].offset != bench.parts(1).hitboxes[2].offset);
}

TEST_CASE("the inspector shows the hitboxes of the frame that the canvas shows") {
  const Value clips = json_value(R"({"fly": {"frames": [{"hitboxes": [{"radius": 5}]}]}})");
  PanelBench bench({0}, with_value(tuning_level(), pointer("/types/drone/clips"), clips));
  CHECK(bench.shows("As keyed on frame 1 of fly"));
  bench.fill("hitboxes/0/radius", "7");
  CHECK(bench.at("/types/drone/clips/fly/frames/0/hitboxes/0/radius") == Value(7));
  CHECK(bench.parts(0).hitboxes[0].radius == 16);
}
