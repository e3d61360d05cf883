#include "editor/document/object_edits.hpp"
#include "editor/ui/shell/shell.hpp"
#include "shared/format/level_file.hpp"
#include "shared/level/starter.hpp"
#include "tests/editor/ui/harness/editor_driver.hpp"
#include "tests/support/catch.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

Level two_drones_and_a_brick() {
  return {starter_level().root,
          ObjectList(std::vector<Object>{
              {"a", "drone", {100, 100}}, {"b", "drone", {200, 100}}, {"c", "brick", {300, 300}}})};
}

}  // namespace

TEST_CASE(
    "a digit picks a type, a click at the window's centre places it, and Ctrl+S saves at once") {
  const Vec2 window = GENERATE(Vec2{1280, 720}, Vec2{1920, 1080});
  EditorDriver ui({}, window);
  ui.open(starter_level());

  ui.press("2");
  ui.click_at(window / 2);
  ui.press("Ctrl+S");

  const Level saved = load_level(ui.folder() / "level.json").value().level;
  REQUIRE(saved.objects.size() == 1);
  CHECK(saved.objects[0].type == "drone");
  CHECK_FALSE(ui.document().modified());

  ui.press("Ctrl+Z");
  CHECK(ui.document().level().objects.empty());
  ui.press("Ctrl+Y");
  CHECK(ui.document().level().objects.size() == 1);
  ui.press("Ctrl+Z");
  ui.press("Ctrl+Shift+Z");
  CHECK(ui.document().level().objects.size() == 1);
}

TEST_CASE("the canvas covers the window's centre at every scale, with every panel open") {
  EditorDriver ui({}, {1280, 720});
  ui.open(starter_level());
  ui.run(GENERATE("scale.100", "scale.150", "scale.200"));
  ui.run("view.problems");

  CHECK(ui.rect_of("canvas").contains({640, 360}));
  CHECK(ui.rect_of("Toolbar/Ring").max.x < 1280);
}

TEST_CASE("Esc and a right click each end placing") {
  EditorDriver ui;
  ui.open(starter_level());
  ui.click("Palette/brick");
  ui.move_to(ui.on_screen({100, 100}));
  REQUIRE(ui.editor().toolbox.ghosts().size() == 1);

  SECTION("Esc") {
    ui.press("Escape");
  }
  SECTION("a right click") {
    ui.click_at(ui.on_screen({100, 100}), 1);
  }

  ui.click_field({100, 100});
  CHECK(ui.editor().toolbox.ghosts().empty());
  CHECK(ui.document().level().objects.empty());
}

TEST_CASE("Esc in the middle of a drag puts everything back, and leaves no undo step") {
  EditorDriver ui;
  const Level before = ui.open(two_drones_and_a_brick()).level();

  ui.move_to(ui.on_screen({100, 100}));
  ui.button(true);
  ui.move_to(ui.on_screen({150, 200}));
  REQUIRE(ui.document().level() != before);
  ui.press("Escape");
  ui.move_to(ui.on_screen({170, 220}));
  ui.button(false);

  CHECK(ui.document().level() == before);
  CHECK_FALSE(ui.document().can_undo());
}

TEST_CASE("arrows nudge a pixel, and with Shift a cell") {
  EditorDriver ui;
  ui.open(two_drones_and_a_brick());
  ui.click_field({100, 100});
  ui.press("Right");
  ui.press("Shift+Down");

  CHECK(ui.document().level().objects[0].at == Vec2{101, 116});
}

TEST_CASE("the wheel zooms at the pointer, and Space or the middle button pans") {
  EditorDriver ui;
  ui.open(two_drones_and_a_brick());
  const View& view = ui.editor().workspace.view();
  const Vec2 point{700, 300};
  const Vec2 under = view.to_field(point);
  const double zoom = view.zoom;

  ui.move_to(point);
  ui.scroll(3);
  CHECK(view.zoom > zoom);
  CHECK(length(view.to_field(point) - under) < 1e-6);

  const bool with_space = GENERATE(false, true);
  if (with_space) ui.hold("Space");
  ui.button(true, with_space ? 0 : 2);
  ui.move_to(point + Vec2{40, 25});
  ui.button(false, with_space ? 0 : 2);
  CHECK(length(view.to_field(point + Vec2{40, 25}) - under) < 1e-6);
  CHECK_FALSE(ui.document().can_undo());
}

TEST_CASE("objects paste into another level, with the type that they need") {
  EditorDriver ui;
  Level source = two_drones_and_a_brick();
  source = with_value(source, Place() / "types" / "隕石", Value::record({{"category", "enemy"}}));
  ui.open(with_objects(source, {{.type = "隕石", .at = {50, 400}}}).level, "source.json");
  ui.click_field({50, 400});
  ui.press("Ctrl+C");

  ui.open(starter_level(), "target.json");
  ui.press("Ctrl+Shift+V");

  REQUIRE(ui.document().level().objects.size() == 1);
  CHECK(ui.document().level().objects[0].at == Vec2{50, 400});
  CHECK(ui.document().level().root["types"].has("隕石"));
}

TEST_CASE("the context menu acts on the object under the pointer") {
  EditorDriver ui;
  ui.open(two_drones_and_a_brick());
  ui.click_at(ui.on_screen({200, 100}), 1);
  ui.click("Select all of this type");

  CHECK(ui.document().selection() == Selection({0, 1}));
}

TEST_CASE("the object list searches, renames, hides and locks") {
  EditorDriver ui;
  Document& document = ui.open(two_drones_and_a_brick());

  ui.click_field({200, 100});
  ui.press("F2");
  ui.type("100%s ##boss ボス");
  ui.press("Enter");
  CHECK(document.level().objects[1].overrides["name"].text() == "100%s ##boss ボス");
  CHECK(ui.shows("100%s ##boss ボス"));
  CHECK(ui::font(ui::Font::body)->FindGlyphNoFallback(u'ボ') != nullptr);

  ui.fill("Objects/Search", "BOSS");
  CHECK(ui.has("b/line"));
  CHECK_FALSE(ui.has("a/line"));
  ui.fill("Objects/Search", "");

  ui.click("Objects/brick/Hide");
  ui.click("Objects/a/Lock");
  ui.press("Ctrl+A");
  CHECK(document.selection() == Selection::range(1, 1));
}

TEST_CASE("a group is listed under its name, which can be changed") {
  EditorDriver ui;
  Document& document = ui.open(two_drones_and_a_brick());
  ui.click("Objects/drone/line");
  ui.press("Ctrl+G");
  ui.double_click("Group 1/line");
  ui.frames(4);
  ui.type("wing");
  ui.press("Enter");

  CHECK(document.level().objects[0].overrides["group"].text() == "wing");
  CHECK(document.level().objects[1].overrides["group"].text() == "wing");
  CHECK_FALSE(document.level().objects[2].overrides.has("group"));
}

TEST_CASE("the command palette finds a command by its words and runs it") {
  EditorDriver ui;
  Document& document = ui.open(two_drones_and_a_brick());
  ui.press("Ctrl+A");
  ui.press("Ctrl+Shift+P");
  ui.type("bott align");
  ui.press("Enter");

  CHECK(document.history().back().name == "Align bottom");
  CHECK_FALSE(ui::is_popup_open());
}

TEST_CASE("the history names each step, and a click goes back to it") {
  EditorDriver ui;
  Document& document = ui.open(two_drones_and_a_brick());
  ui.drag_field({100, 100}, {100, 200});
  ui.press("Delete");
  ui.run("edit.history");
  REQUIRE(ui.has("Delete drone"));

  ui.click("Move drone");
  CHECK(document.level().objects.size() == 3);
  CHECK(document.can_redo());
}

TEST_CASE("a click on the minimap of a long stage moves the view there") {
  EditorDriver ui;
  ui.click("Vertical stage");
  const Rect map = ui.rect_of("Minimap");
  ui.click_at({map.center().x, map.min.y + map.size().y / 4});

  CHECK(ui.editor().workspace.view().center.y == Approx(1920.0 / 4).margin(10));
}

TEST_CASE("a problem jumps to its object, and duplicate ids have a fix") {
  EditorDriver ui;
  Level level = two_drones_and_a_brick();
  level.objects = level.objects.with(2, {"a", "brick", {300, 300}});
  Document& document = ui.open(level);
  ui.wait_until([&] { return has_errors(ui.editor().workspace.problems()); });
  ui.run("view.problems");

  ui.click("Problems/0/" + ui.editor().workspace.problems().front().code);
  CHECK(document.selection() == Selection::range(2, 1));

  ui.click("Problems/0/Fix");
  ui.wait_until([&] { return !has_errors(ui.editor().workspace.problems()); });
  CHECK(document.level().objects[0].id == "a");
  CHECK(document.level().objects[2].id != "a");
}
