#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"
#include "shared/level/parts.hpp"
#include "shared/level/starter.hpp"
#include "tests/e2e/driver/editor_window.hpp"
#include "tests/support/catch.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

std::size_t placed_of(const Level& level, std::string_view type) {
  return static_cast<std::size_t>(
      std::count_if(level.objects.begin(), level.objects.end(),
                    [&](const Object& object) { return object.type == type; }));
}

Parts first_placed(const Level& level, std::string_view type) {
  const auto object = std::find_if(level.objects.begin(), level.objects.end(),
                                   [&](const Object& it) { return it.type == type; });
  REQUIRE(object != level.objects.end());
  return parts_of(level, *object);
}

}  // namespace

TEST_CASE("a level is placed, tuned, playtested, saved and played in the player") {
  Desktop desktop;
  const std::string path = desktop.folder().write("level.json", write_level(starter_level()));
  EditorWindow editor(desktop, {path});

  const std::vector<Vec2> places{{120, 500}, {240, 100}, {340, 200}, {300, 600}, {240, 400}};
  for (std::size_t i = 0; i < places.size(); ++i) {
    editor.press(std::to_string(i + 1));
    editor.click_field(places[i]);
  }
  editor.press("Escape");

  // The drone's radius is 16. The bar is 96 by 16, with a divider's grip above a sixth of it.
  editor.click_field({240, 100});
  editor.drag_field({256, 100}, {266, 100});
  editor.click_field({300, 600});
  editor.drag(editor.on_screen({268, 592}) - Vec2{0, 8}, editor.on_screen({276, 592}) - Vec2{0, 8});

  editor.press("F5");
  CHECK(editor.report()["playing"].flag());
  editor.hold("Right");
  desktop.wait_for_change("the playtest to move");
  editor.hold("Right", false);
  editor.press("Escape");
  CHECK_FALSE(editor.report()["playing"].flag());

  editor.press("ctrl+s");
  CHECK(editor.report()["title"].text() == "level.json - Kasuri");
  editor.press("ctrl+q");
  CHECK(editor.process().wait() == 0);

  const Level level = load_level(path).value().level;
  REQUIRE(level.objects.size() == places.size());
  for (std::size_t i = 0; i < places.size(); ++i) {
    CHECK(level.objects[i].type == type_names(level)[i]);
    CHECK(length(level.objects[i].at - places[i]) < 2);
  }
  CHECK(*first_placed(level, "drone").hitboxes.at(0).radius == Approx(26).margin(1.5));

  const std::vector<Zone> zones = first_placed(level, "bar").zones;
  REQUIRE(zones.size() == 3);
  CHECK(zones[0].weight / (zones[0].weight + zones[1].weight + zones[2].weight) ==
        Approx(0.25).margin(0.02));

  const std::unique_ptr<Process> player = desktop.start("kasuri-player", {path});
  desktop.focus(*player);
  desktop.run({"xdotool", "key", "Return", "keydown", "Right"});
  for (int picture = 0; picture < 3; ++picture) {
    desktop.wait_for_change("the game to move");
  }
  CHECK(player->running());
}

TEST_CASE(
    "a wall, an arc, a smaller hitbox, a five-zone bar and a playtest take at most 15 gestures") {
  Desktop desktop;
  EditorWindow editor(desktop, {});
  editor.click("New level");

  editor.click("Palette/brick");
  editor.drag_field({48, 240}, {432, 304});

  editor.click("Palette/drone");
  editor.click("Toolbar/Arc");
  editor.drag_field({60, 70}, {420, 70});
  const Rect count = editor.rect_of("Count slider");
  editor.drag(count.center(), {std::lerp(count.min.x, count.max.x, 0.38), count.center().y});

  editor.drag(editor.rect_of("Palette/ship").center(), editor.on_screen({240, 520}));
  editor.click("radius");
  editor.enter("2,5");

  editor.drag(editor.rect_of("Palette/bar").center(), editor.on_screen({240, 600}));
  editor.click("5 zones");

  editor.press("F5");
  CHECK(editor.report()["playing"].flag());
  CHECK(editor.gestures() <= 15);

  editor.press("Escape");
  editor.press("ctrl+s");
  editor.enter(desktop.folder() / "trial");

  const Level level = load_level(desktop.folder() / "trial.json").value().level;
  CHECK(placed_of(level, "brick") == 65);
  CHECK(placed_of(level, "drone") == 10);
  CHECK(first_placed(level, "ship").hitboxes.at(0).radius == 2.5);
  CHECK(first_placed(level, "bar").zones.size() == 5);
}

TEST_CASE("with no display the editor says so and exits with 1") {
  Desktop desktop;
  CHECK(desktop.start("kasuri-editor", {}, {"DISPLAY=", "WAYLAND_DISPLAY="})->wait() == 1);
}

TEST_CASE("the window goes on drawing after new characters have been added to its fonts") {
  Desktop desktop;
  const Level level = with_value(starter_level(), Place() / "name", "弾幕");
  EditorWindow editor(desktop, {});
  editor.press("ctrl+o");
  editor.enter(desktop.folder().write("level.json", write_level(level)));
  editor.wait_for_text("弾幕");

  const std::string before = desktop.screenshot();
  editor.press("Tab");
  CHECK(desktop.screenshot() != before);
}
