#include "editor/exchange/export/export_choice.hpp"
#include "editor/ui/shell/shell.hpp"
#include "runtime/media/image.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"
#include "tests/editor/ui/harness/editor_driver.hpp"
#include "tests/support/catch.hpp"

namespace kasuri {
namespace {

using testing::EditorDriver;

Level level_to_export() {
  return load_level(testing::source_path("tests/export/game/level.json")).value().level;
}

Level with_target_image(const Level& level, const std::string& path) {
  return with_value(level, Place() / "types" / "target" / "sprite" / "image", path);
}

void export_picture(EditorDriver& ui) {
  ui.press("Ctrl+E");
  ui.click("Picture");
  ui.click("Export");
}

}  // namespace

TEST_CASE("Ctrl+E asks the first time, and then repeats the export with the unsaved edits") {
  EditorDriver ui;
  ui.folder().write("target.png", encode_png(Image::filled(1, 1, {})));
  Document& document = ui.open(level_to_export());
  const auto width = [&] { return measure_image(ui.folder().read("export/level.png"), "")->x; };

  export_picture(ui);
  ui.wait_until([&] { return ui.shows("Exported level.png"); });
  CHECK(ui.shows("Includes target.png"));
  CHECK(width() == 320);
  ui.press("Enter");

  document.apply("Widen", with_value(document.level(), Place() / "field" / "size", Vec2{400, 240}));
  ui.press("Ctrl+E");
  ui.wait_until([&] { return ui.logged("Exported"); });
  CHECK(width() == 400);
  CHECK_FALSE(ui.has("Destination"));

  // Another level must not be written over this one's export.
  ui.open(level_to_export(), "other.json");
  ui.press("Ctrl+E");
  CHECK(ui.has("Destination"));
}

TEST_CASE("Ctrl+E asks before it replaces a map that was edited since its export") {
  EditorDriver ui;
  ui.folder().write("target.png", encode_png(Image::filled(1, 1, {})));
  const Document& document = ui.open(level_to_export());
  const std::string map = ui.folder() / "a.tmj";
  ui.editor().preferences.set(
      "exports",
      Value::record({{document.path(), choice_to_value({ExportTarget::tiled, "", map})}}));
  ui.press("Ctrl+E");
  ui.wait_until([&] { return ui.logged("Exported"); });
  ui.press("Ctrl+E");
  CHECK_FALSE(ui.shows("The map has changed"));
  ui.wait_until(
      [&] { return ui.editor().commands.is_enabled(*ui.editor().commands.find("export.again")); });

  ui.folder().write("a.tmj", "edited");
  ui.press("Ctrl+E");
  CHECK(ui.shows("The map has changed"));
  CHECK(ui.folder().read("a.tmj") == "edited");
}

TEST_CASE("Export hitboxes proposes JSON, and then the engine that was chosen last") {
  EditorDriver ui;
  ui.folder().write("target.png", encode_png(Image::filled(1, 1, {})));
  ui.open(level_to_export());
  const auto export_hitboxes = [&](const char* engine, const std::string& name) {
    ui.run("export.hitboxes");
    if (engine != nullptr) ui.click(engine);
    ui.press("Enter");
    ui.wait_until([&] { return ui.shows("Exported " + name); });
    ui.press("Enter");
  };

  export_hitboxes(nullptr, "level-hitboxes.json");
  export_hitboxes("Godot", "level-godot");
  export_hitboxes(nullptr, "level-godot");
  CHECK(file_exists(ui.folder() / "export/level-hitboxes.json"));
  CHECK(file_exists(ui.folder() / "export/level-godot/target.tscn"));
}

TEST_CASE("the dialog lists the errors that stop an export") {
  EditorDriver ui;
  ui.open(with_value(level_to_export(), Place() / "types" / "ship" / "health", -3));

  export_picture(ui);
  ui.wait_until([&] { return ui.shows("Nothing was exported"); });
  CHECK(ui.shows("types.ship.health"));
  CHECK_FALSE(file_exists(ui.folder() / "export"));
}

TEST_CASE("the dialog names a file outside the project, and asks before taking it") {
  EditorDriver ui;
  const testing::TempFolder elsewhere;
  const std::string image = elsewhere.write("private.png", encode_png(Image::filled(1, 1, {})));
  ui.open(with_target_image(level_to_export(), relative_path(image, ui.folder().path())));

  export_picture(ui);
  ui.wait_until([&] { return ui.has("Include them"); });
  CHECK(ui.shows("private.png"));
  CHECK_FALSE(file_exists(ui.folder() / "export"));

  ui.click("Include them");
  ui.wait_until([&] { return ui.shows("Exported level.png"); });
}

}  // namespace kasuri
