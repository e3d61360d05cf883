// Input must do the same when all of it arrives within one slow frame.

#include "editor/ui/shell/shell.hpp"
#include "editor/ui/workbench/workbench.hpp"
#include "shared/level/starter.hpp"
#include "tests/editor/ui/harness/editor_driver.hpp"
#include "tests/support/catch.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

/// A level with many drones, of which the last is selected.
struct SlowEditor : EditorDriver {
  SlowEditor() {
    std::vector<Object> drones;
    drones.reserve(40);
    for (int i = 0; i < 40; ++i) {
      drones.push_back({"d" + std::to_string(i), "drone", {10.0 * i, 100}});
    }
    open({starter_level().root, ObjectList(std::move(drones))}).select(Selection({39}));
    frames(4);
  }

  Value drone() { return document().level().root["types"]["drone"]; }
  const Object& selected() { return document().level().objects[39]; }

  /// Digits pick types to place, and letters take tools.
  bool took_a_shortcut() { return editor().toolbox.settings.tool != Tool::select; }
};

}  // namespace

TEST_CASE("digits that follow a click on a number go into it, however slow the frames") {
  SlowEditor ui;
  ui.rect_of("health");
  ui.within_one_frame([&] {
    ui.click("health");
    ui.strike("42");
    ui.click("score");
    ui.strike("7");
    ui.press("Backspace");
    ui.strike("815");
    ui.press("Enter");
  });

  CHECK(ui.drone()["health"].number() == 42);
  CHECK(ui.drone()["score"].number() == 815);
  CHECK_FALSE(ui.took_a_shortcut());
}

TEST_CASE("keys that follow Tab go to the next field, and those that follow Enter to no field") {
  SlowEditor ui;
  ui.rect_of("at/x");
  ui.within_one_frame([&] {
    ui.click("at/x");
    ui.strike("12");
    ui.press("Tab");
    ui.strike("34");
    ui.press("Enter");
    ui.strike("e");
  });

  CHECK(ui.selected().at == Vec2{12, 34});
  CHECK(ui.editor().toolbox.settings.tool == Tool::erase);
}

TEST_CASE("keys that follow a command go to the field that it opens") {
  SlowEditor ui;
  ui.within_one_frame([&] {
    ui.press("F2");
    ui.strike("ace");
    ui.press("Enter");

    ui.press("Ctrl+Shift+P");
    ui.type("rename type");
    ui.press("Enter");
    ui.strike("bee2");
    ui.press("Enter");

    ui.press("Ctrl+Shift+S");
    ui.strike("copy1");
    ui.press("Enter");
  });

  CHECK(ui.selected().overrides["name"].text() == "ace");
  CHECK(ui.selected().type == "bee2");
  CHECK(ui.document().title() == "copy1.json");
  CHECK_FALSE(ui.took_a_shortcut());
}

TEST_CASE("a click that follows the opening of a menu reaches its item") {
  SlowEditor ui;
  ui.click("Menu/Level");
  const Vec2 item = ui.rect_of("Rename type…").center();
  ui.press("Escape");

  ui.within_one_frame([&] {
    ui.click("Menu/Level");
    ui.click_at(item);
    ui.strike("bee");
    ui.press("Enter");
  });
  CHECK(ui.selected().type == "bee");
}

TEST_CASE("a double click opens the workbench in slow frames, and its fields take what follows") {
  SlowEditor ui;
  ui.within_one_frame([&] { ui.double_click("Palette/drone"); });
  REQUIRE(shown_workbench(ui.editor()) != nullptr);

  ui.rect_of("radius");
  ui.within_one_frame([&] {
    ui.click("radius");
    ui.strike("9");
    ui.click("hitbox/name");
    ui.strike("box");
    ui.press("Enter");
  });
  CHECK(ui.drone()["hitboxes"].item(0)["radius"].number() == 9);
  CHECK(ui.drone()["hitboxes"].item(0)["name"].text() == "box");
}

TEST_CASE("an input method gets the keys only while a field has them") {
  SlowEditor ui;
  CHECK_FALSE(ui.shell().wants_text());
  ui.click("health");
  CHECK(ui.shell().wants_text());
  ui.press("Enter");
  CHECK_FALSE(ui.shell().wants_text());
}
