#include <set>

#include "editor/ui/shell/shell.hpp"
#include "shared/level/starter.hpp"
#include "tests/editor/ui/harness/editor_driver.hpp"
#include "tests/support/catch.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

bool is_shortcut(std::string_view shortcut, KeyCode place, char32_t legend, bool ctrl) {
  return matches(parse_shortcut(shortcut).value(),
                 {.code = place, .down = true, .character = legend, .ctrl = ctrl});
}

}  // namespace

TEST_CASE("shortcuts follow the keyboard's layout") {
  SECTION("QWERTZ has Z where a US keyboard has Y") {
    CHECK(is_shortcut("Ctrl+Z", 'Y', 'z', true));
    CHECK_FALSE(is_shortcut("Ctrl+Y", 'Y', 'z', true));
  }
  SECTION("AZERTY has signs on its digits, and a comma where a US keyboard has M") {
    CHECK(is_shortcut("1", '1', '&', false));
    CHECK_FALSE(is_shortcut("M", 'M', ',', false));
  }
  SECTION("a layout without Latin letters uses their places") {
    CHECK(is_shortcut("Ctrl+Z", 'Z', U'я', true));
  }
}

TEST_CASE("clicks, drags and keys that all fall within one frame are not lost") {
  EditorDriver ui;
  Document& document = ui.open(starter_level());
  double time = 0;
  const auto tap = [&](KeyCode code) {
    for (const bool down : {true, false}) {
      ui.editor().input.push({.code = code, .down = down});
    }
  };
  const auto stroke = [&](Vec2 from, Vec2 to) {
    ui.editor().input.push(
        {.kind = InputEvent::Kind::button, .down = true, .at = ui.on_screen(from), .time = ++time});
    ui.editor().input.push(
        {.kind = InputEvent::Kind::button, .down = false, .at = ui.on_screen(to), .time = time});
  };

  tap('2');
  for (const double x : {100, 200, 300}) {
    stroke({x, 100}, {x, 100});
  }
  tap(keycode::escape);
  stroke({100, 100}, {100, 400});
  ui.frames(40);

  REQUIRE(document.level().objects.size() == 3);
  CHECK(document.level().objects[0].at.y == Approx(400).margin(1));
}

TEST_CASE("keys typed in a field are not shortcuts, and a command commits the field first") {
  EditorDriver ui;
  Document& document =
      ui.open({starter_level().root, ObjectList(std::vector<Object>{{"a", "drone", {100, 100}}})});
  ui.click_field({100, 100});
  ui.press("F2");
  ui.press("Delete");
  ui.type("scout");
  ui.press("Ctrl+S");

  REQUIRE(document.level().objects.size() == 1);
  CHECK(ui.folder().read("level.json").find("\"scout\"") != std::string::npos);
}

TEST_CASE("Esc drops what was typed in a field") {
  EditorDriver ui;
  ui.open(starter_level());
  ui.press("A");
  ui.fill("Count", "２*5");
  ui.click("Count");
  ui.type("99");
  ui.press("Escape");

  CHECK(ui.editor().toolbox.settings.count == 10);
  CHECK(ui.editor().toolbox.settings.tool == Tool::arc);
}

TEST_CASE("an idle editor draws nothing") {
  EditorDriver ui;
  ui.open(starter_level());
  ui.press("1");
  ui.click_field({240, 500});
  ui.wait_until(
      [&] { return ui.editor().workspace.current()->check.is_of(ui.document().level()); });

  ui.move_to(ui.rect_of("Toolbar/Brush").center());

  // The preview of the ship's weapon plays for a few seconds.
  ui.idle(20);
  CHECK(ui.shows("drag to paint many"));
  CHECK(ui.idle(60) == 0);
}

TEST_CASE("every menu opens, and the shortcut sheet lists the keys") {
  EditorDriver ui;
  ui.open(starter_level());
  for (const char* menu : {"File", "Edit", "Select", "Arrange", "View", "Help"}) {
    ui.click(std::string("Menu/") + menu);
    CHECK(ui::is_popup_open());
    ui.press("Escape");
    CHECK_FALSE(ui::is_popup_open());
  }

  ui.press("F1");
  CHECK(ui.shows("Ctrl+Shift+P"));
  CHECK(ui.shows("Mirror mode"));
}

TEST_CASE("no two commands that work while editing share a shortcut") {
  EditorDriver ui;
  ui.open({starter_level().root, ObjectList(std::vector<Object>{{"a", "drone", {100, 100}}})});
  ui.press("Ctrl+A");

  std::set<std::string> taken;
  for (const Command& command : ui.editor().commands.all()) {
    if (!ui.editor().commands.is_enabled(command)) continue;

    for (const std::string& shortcut : command.shortcuts) {
      INFO(command.id << " has " << shortcut);
      CHECK(taken.insert(shortcut).second);
    }
  }
}

TEST_CASE("a shortcut works in play while Shift is held for focus") {
  EditorDriver ui;
  ui.click("Shooter");
  ui.press("F5");
  ui.hold("Shift");
  ui.press("F3");

  CHECK(ui.shows("pairs"));
}

TEST_CASE("the repeats of a held key do not hold up the input behind them") {
  EditorDriver ui;
  ui.open(starter_level());
  for (int i = 0; i < 200; ++i) {
    ui.editor().input.push({.code = keycode::space, .down = true, .repeat = i > 0});
  }
  ui.editor().input.push({.code = 'E', .down = true, .character = 'e'});
  ui.frames(3);

  CHECK(ui.editor().toolbox.settings.tool == Tool::erase);
}
