#include "editor/document/templates.hpp"
#include "editor/ui/assets/art_arrivals.hpp"
#include "panel_bench.hpp"
#include "runtime/media/image.hpp"
#include "shared/format/files.hpp"

namespace kasuri::testing {
namespace {

std::string plain_png(int width, int height) {
  return encode_png(Image::filled(width, height, {}));
}

void warn_of_a_count(EditorDriver& ui) {
  ui.click("Palette/drone");
  ui.run("tool.arc");
  ui.fill("Count", "5000");
}

}  // namespace

TEST_CASE("at 1366 by 768 a playtest is at full size, and its timeline comes with a pause") {
  EditorDriver ui({}, {1366, 768});
  ui.open(tuning_level());
  ui.run("stage.show");
  ui.press("F5");
  ui.frames(3);
  CHECK(ui.editor().workspace.view().zoom >= 1);

  ui.press("F9");
  ui.frames(2);
  CHECK(ui.has("Run timeline"));
  ui.press("Escape");
  ui.frames(2);
  CHECK(ui.has("ruler"));
}

TEST_CASE("the bottom panel that the workbench closes comes back after it") {
  PanelBench bench({0});
  bench.run("stage.show");
  bench.run("type.workbench");
  CHECK_FALSE(bench.has("ruler"));
  bench.press("Escape");
  bench.frames(2);
  CHECK(bench.has("ruler"));
}

TEST_CASE("a wall that is cut short says so") {
  PanelBench bench({}, with_value(starter_level(), pointer("/types/brick/size"), Vec2{0.5, 0.5}));
  bench.click("Palette/brick");
  bench.move_to(bench.on_screen({10, 10}));
  bench.button(true);
  bench.move_to(bench.on_screen({400, 400}));
  CHECK(bench.shows("the most for one drag"));
  bench.press("Escape");
  bench.button(false);
}

TEST_CASE("triggers follow each tag that an update has renamed") {
  const Level level =
      with_value(tuning_level(), pointer("/triggers"), json_value(R"([{"when": {"tick": 1},
      "do": [{"change": {"type": "drone"}, "clip": "a"}, {"change": {"type": "drone"}, "clip": "b"}]}])"));
  sprites::ArtType art;
  art.type = json_value(R"({"category": "enemy", "clips": {"x": {}, "y": {}}})");
  art.renames = {{"a", "y"}, {"b", "x"}};

  const Value actions = with_art_followed(level, "drone", art).root["triggers"].item(0)["do"];
  CHECK(actions.item(0)["clip"] == Value("y"));
  CHECK(actions.item(1)["clip"] == Value("x"));
}

TEST_CASE("in a short window the preview waits for an edit that it would show") {
  PanelBench bench({0});
  CHECK_FALSE(bench.has("preview/picture"));
  bench.fill("weapons/0/every", "20");
  bench.frames(3);
  CHECK(bench.has("preview/picture"));
}

TEST_CASE(
    "a type that is dragged from the palette is placed where it is let go, and nowhere else") {
  PanelBench bench({}, starter_level());
  bench.drag(bench.rect_of("Palette/ship").center(), bench.rect_of("Palette/gem").center());
  CHECK(bench.steps() == 0);

  bench.drag(bench.rect_of("Palette/ship").center(), bench.on_screen({240, 500}));
  REQUIRE(bench.level().objects.size() == 1);
  CHECK(length(bench.level().objects[0].at - Vec2{240, 500}) < 2);
  CHECK(bench.document().selection() == Selection({0}));
}

TEST_CASE("a tool's options change the formation that was just drawn, and no earlier one") {
  PanelBench bench({}, starter_level());
  bench.click("Palette/drone");
  bench.run("tool.arc");
  bench.drag_field({60, 100}, {420, 100});
  bench.fill("Count", "5");
  bench.fill("Bend", "0");
  REQUIRE(bench.level().objects.size() == 5);
  CHECK(bench.level().objects[2].at.y == bench.level().objects[0].at.y);

  bench.drag_by("Count slider", 40);
  CHECK(bench.level().objects.size() > 12);
  CHECK(bench.steps() == 4);

  bench.press("Ctrl+Z");
  bench.fill("Count", "9");
  CHECK(bench.level().objects.size() == 5);
}

TEST_CASE("a ball from the palette waits to be launched") {
  PanelBench bench({}, starter_level());
  bench.drag(bench.rect_of("Palette/ball").center(), bench.on_screen({240, 300}));
  CHECK(bench.parts(0).serve.has_value());
}

TEST_CASE("a warning is off the field, stays with its level, and ends with an edit or an undo") {
  PanelBench bench;
  const Tab* first = bench.editor().workspace.current();
  warn_of_a_count(bench);
  CHECK(bench.shows("Count goes from 2 to 1000"));
  CHECK(bench.rect_of("Dismiss").max.x < bench.rect_of("canvas").min.x);

  bench.open(starter_level(), "other.json");
  bench.frames(2);
  CHECK_FALSE(bench.has("Dismiss"));
  CHECK(bench.editor().toolbox.settings.tool == Tool::select);

  bench.editor().workspace.show(first);
  bench.frames(2);
  CHECK(bench.has("Dismiss"));
  CHECK(bench.editor().messages.latest() == nullptr);

  bench.run("select.all");
  bench.press("Delete");
  CHECK_FALSE(bench.has("Dismiss"));
  warn_of_a_count(bench);
  bench.press("Ctrl+Z");
  CHECK_FALSE(bench.has("Dismiss"));
}

TEST_CASE("the status line's message ends with the next edit") {
  PanelBench bench({0});
  bench.press("Ctrl+S");
  REQUIRE(bench.editor().messages.latest() != nullptr);
  bench.press("Delete");
  CHECK(bench.editor().messages.latest() == nullptr);
}

TEST_CASE("a Stage time and a search stay in their own tab") {
  PanelBench bench;
  bench.run("stage.show");
  bench.fill("time", "7s");
  bench.fill("Objects/Search", "nothing");
  bench.open(tuning_level(), "other.json");
  bench.frames(2);
  CHECK(bench.has("Objects/drone/line"));

  bench.click("Run the preview");
  bench.frames(2);
  CHECK(bench.shows("Preview at 0"));
}

TEST_CASE("the ruler gives a hold its room, and puts later entries after it") {
  PanelBench bench({}, level_templates().back().level);
  bench.run("stage.show");
  const auto moment = [&](std::string_view widget) {
    return bench.rect_of(widget).center().x - bench.rect_of("ruler").min.x;
  };

  const Rect ruler = bench.rect_of("ruler");
  bench.click_at({ruler.min.x + ruler.size().x * 0.35, ruler.center().y}, 1);
  bench.click("Hold");
  bench.wait_until([&] { return bench.has("hold"); });
  CHECK(bench.rect_of("hold").size().x > 40);
  CHECK(moment("marker 1/mark") < moment("hold"));

  // The last drones enter on about tick 850, which the hold of 300 ticks puts off.
  CHECK(moment("drone/entry 5") / bench.rect_of("hold").size().x > 1100.0 / 300);
}

TEST_CASE("many problems of one kind fold, and are mended together") {
  Level level = tuning_level();
  for (std::size_t i = 0; i < 5; ++i) {
    level = with_value(level, Place() / "objects" / i / "at",
                       Vec2{-900, 40.0 * static_cast<double>(i)});
    level = with_value(level, Place() / "objects" / i / "type", "steel");
  }
  PanelBench bench({}, level);
  bench.run("view.problems");
  bench.await_check();
  CHECK(bench.has("3 more like these"));
  bench.click("Fix all 5");
  CHECK(bench.level().objects[4].at.x > 0);
  CHECK(bench.steps() == 1);
}

TEST_CASE("an error in a trigger leads from the level's page to the Logic panel") {
  const Value triggers = json_value(R"([{"when": {"tick": 5}, "do": [{"spawn": "nobody"}]}])");
  PanelBench bench({}, with_value(tuning_level(), pointer("/triggers"), triggers));
  CHECK_FALSE(bench.has("problems/0/value"));
  bench.click("Show it in the Logic panel");
  CHECK(bench.editor().panels.front(Panel::Side::right)->id == "logic");
}

TEST_CASE("importing a file of the wrong kind says so") {
  PanelBench bench;
  const std::string path = bench.folder().write("notes.txt", "hello");
  bench.run(GENERATE("import.image", "import.sound", "import.animation"));
  bench.fill("File name", path);
  bench.wait_until([&] { return bench.has("Dismiss"); });
  CHECK(bench.logged("notes.txt"));
}

TEST_CASE("a sprite keeps its shape, and a huge one says that it is shown smaller") {
  PanelBench bench({0});
  bench.drop(bench.folder().write("wide.png", plain_png(60, 20)));
  bench.click("Sprite of type");
  CHECK(bench.parts(0).size == Vec2{60, 20});
  CHECK_FALSE(bench.has("Dismiss"));

  bench.drop(bench.folder().write("huge.png", plain_png(150, 300)));
  bench.click("Sprite of type");
  CHECK(bench.parts(0).size == Vec2{30, 60});

  bench.drop(bench.folder().write("sheet.png", plain_png(512, 32)));
  bench.click("New type in category");
  CHECK(bench.shows("sheet.png is 512 × 32, so it is shown smaller, at 256 × 16"));
  bench.click_field({240, 300});
  CHECK(bench.document().layout().count_of("sheet") == 1);
}

TEST_CASE("the picture browser has thumbnails, takes several files, and returns to its folder") {
  PanelBench bench;
  const TempFolder art;
  for (const char* name : {"a.png", "b.png", "c.png", "d.png"}) {
    art.write(name, plain_png(8, 8));
  }
  bench.run("import.image");
  bench.fill("File name", art.path());
  bench.wait_until([&] { return bench.has("d.png/thumbnail"); });

  bench.click("a.png");
  bench.hold("Shift");
  bench.click("c.png");
  bench.hold("Shift", false);
  bench.click("Open");
  bench.wait_until([&] { return bench.has("Animation of 3 files"); });
  bench.click("Cancel");

  bench.run("import.image");
  bench.frames(2);
  CHECK(bench.has("d.png"));
}

}  // namespace kasuri::testing
