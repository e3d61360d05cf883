// No dialog, menu or answer outlives the level that it was opened for.

#include <functional>
#include <map>

#include "editor/ui/shell/shell.hpp"
#include "runtime/media/image.hpp"
#include "shared/format/level_file.hpp"
#include "shared/level/starter.hpp"
#include "tests/editor/ui/harness/editor_driver.hpp"
#include "tests/support/catch.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

using Doings = std::map<std::string, std::function<void(EditorDriver&)>>;

Level level_named(const std::string& name) {
  return with_value({starter_level().root, ObjectList(std::vector<Object>{{"a", "drone", {9, 9}}})},
                    Place() / "name", name);
}

void reload_as(EditorDriver& ui, const std::string& name) {
  ui.folder().write("level.json", write_level(level_named(name)));
  ui.idle(1);
}

const Doings openings{
    {"Use this file as",
     [](EditorDriver& ui) {
       ui.drop(ui.folder().write("a.png", encode_png(Image::filled(2, 2, {}))));
     }},
    {"Delete type", [](EditorDriver& ui) { ui.run("type.delete"); }},
    {"Export", [](EditorDriver& ui) { ui.run("export.dialog"); }},
    {"the file browser", [](EditorDriver& ui) { ui.run("import.image"); }},
    {"a question",
     [](EditorDriver& ui) {
       ui.editor().dialogs.ask({"Sure?", "", {{"Cancel", [] { FAIL("it was answered"); }}}});
       ui.frames(3);
     }},
    {"a list of choices", [](EditorDriver& ui) { ui.click("Inspector/category"); }},
    {"a context menu", [](EditorDriver& ui) { ui.right_click("Palette/drone"); }},
};

const Doings upsets{
    {"a reload", [](EditorDriver& ui) { reload_as(ui, std::to_string(ui.document().revision())); }},
    {"another tab", [](EditorDriver& ui) { ui.drop(ui.folder() / "other.json"); }},
    {"another tab and back",
     [](EditorDriver& ui) {
       ui.editor().workspace.show_next(1);
       ui.editor().workspace.show_next(-1);
     }},
    {"undo", [](EditorDriver& ui) { ui.run("edit.undo"); }},
    {"closing", [](EditorDriver& ui) { ui.run("file.close"); }},
};

}  // namespace

TEST_CASE("a dialog or a menu closes when its level is reloaded, left, closed or undone") {
  EditorDriver ui({}, {1200, 800});
  ui.open(starter_level(), "other.json");
  for (const auto& [upset, happen] : upsets) {
    for (const auto& [opening, open] : openings) {
      if (upset != "a reload" && opening != "Use this file as") continue;

      INFO(opening << ", and then " << upset);
      Document& document = ui.open(level_named("First"));
      ui.idle(1);
      if (upset == "undo") {
        document.apply("Name", level_named(opening));
        ui.press("Ctrl+S");
      }
      document.set_palette_type("drone");
      ui.frames(2);
      open(ui);
      REQUIRE(ui::is_popup_open());

      happen(ui);
      ui.frames(4);
      REQUIRE_FALSE(ui::is_popup_open());
      if (upset == "undo") ui.press("Ctrl+S");
    }
  }
  CHECK(ui.logged("\"Use this file as\" was closed"));
}

TEST_CASE("an answer that was given just before a change of tab is not carried out") {
  EditorDriver ui;
  ui.open(starter_level());
  bool answered = false;
  ui.editor().dialogs.ask({"Sure?", "", {{"Yes", [&] { answered = true; }}, {"No"}}});
  ui.frames(3);

  ui.editor().input.push({.code = keycode::enter, .down = true});
  ui.frames();
  REQUIRE(ui.editor().frames.has_deferred());
  ui.open(starter_level(), "other.json");
  CHECK_FALSE(answered);
}

TEST_CASE("a dialog that is about no level stays through a reload") {
  EditorDriver ui;
  const Document& document = ui.open(level_named("First"));
  ui.press("Ctrl+O");
  ui.type("oth");
  reload_as(ui, "Second");
  ui.type("er");

  CHECK(document.level().root["name"].text() == "Second");
  CHECK(ui.shows("other"));
}

TEST_CASE("a level is not reloaded under text that is being typed") {
  EditorDriver ui;
  const Document& document = ui.open(level_named("First"));
  ui.click("Inspector/author");
  ui.type("Ann");
  reload_as(ui, "Second");
  ui.press("Enter");
  ui.idle(1);

  CHECK(document.level().root["author"].text() == "Ann");
  CHECK(ui.shows("The file has changed"));
}
