#include "shared/format/files.hpp"
#include "shared/level/starter.hpp"
#include "tests/editor/ui/harness/editor_driver.hpp"
#include "tests/support/catch.hpp"

using namespace kasuri;
using namespace kasuri::testing;

TEST_CASE("the panels that release 1 left in front are in front") {
  const TempFolder home;
  REQUIRE(make_folders(home / "config"));
  home.write("config/editor.json",
             R"({"right_panel": "Collisions", "bottom_panel": "History", "bottom_open": true})");

  EditorDriver ui(home.path());
  ui.open(starter_level());
  CHECK(ui.editor().panels.front(Panel::Side::right)->id == "collisions");
  CHECK(ui.editor().panels.front(Panel::Side::bottom)->id == "history");
}

TEST_CASE("withdrawing a message leaves others that have the same words") {
  EditorDriver ui;
  MessageLog& log = ui.editor().messages;
  log.add(Tone::error, "It failed: one", "first");
  log.add(Tone::error, "It failed: two", "second");
  log.withdraw("first");
  CHECK_FALSE(log.all().at(0).unread);
  CHECK(log.all().at(1).unread);
}

TEST_CASE("keys that follow a dialog's shortcut at once go to its field") {
  EditorDriver ui;
  ui.open(starter_level());
  ui.editor().commands.run("type.new");
  ui.editor().input.push({.code = 'E', .down = true, .character = 'e'});
  ui.editor().input.push({.kind = InputEvent::Kind::text, .character = 'e'});
  ui.press("Enter");

  CHECK(ui.document().level().root["types"].has("e"));
  CHECK(ui.editor().toolbox.settings.tool != Tool::erase);
}
