#include "shared/text/text.hpp"
#include "editor/ui/kit/kit.hpp"
#include "runtime/resources/resources.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"
#include "shared/level/starter.hpp"
#include "tests/editor/ui/harness/editor_driver.hpp"
#include "tests/support/catch.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

Level lone_drone_level() {
  return {starter_level().root, ObjectList(std::vector<Object>{{"a", "drone", {100, 100}}})};
}

Level saved_by(EditorDriver& ui) {
  ui.press("Ctrl+S");
  return load_level(ui.folder() / "level.json").value().level;
}

}  // namespace

TEST_CASE("any character that is typed or pasted into a field survives a save") {
  // An emoji, a family joined from three, a rare kanji above U+FFFF, Korean and Chinese.
  const std::string text = "🚀 👨‍👩‍👧 𠮷 한국어 简体";
  const bool pasted = GENERATE(false, true);
  EditorDriver ui;
  ui.open(lone_drone_level());
  ui.clipboard() = text;
  const auto enter = [&] {
    pasted ? ui.press("Ctrl+V") : ui.type(text);
    ui.press("Enter");
  };

  ui.click("Inspector/author");
  enter();
  ui.click_field({100, 100});
  ui.press("F2");
  enter();
  ui.run("type.rename");
  enter();

  const Level saved = saved_by(ui);
  CHECK(saved.root["author"].text() == text);
  CHECK(saved.objects[0].overrides["name"].text() == text);
  CHECK(saved.objects[0].type == text);
}

TEST_CASE("editing and copying a name keep the emoji that it has") {
  EditorDriver ui;
  ui.open(with_value(starter_level(), Place() / "name", "🚀🎮"));
  ui.click("Inspector/name");
  ui.press("Ctrl+C");
  ui.press("End");
  ui.press("Backspace");
  ui.type("!");
  CHECK(ui.clipboard() == "🚀🎮");
  CHECK(saved_by(ui).root["name"].text() == "🚀!");
}

TEST_CASE("Chinese and Korean names have glyphs, in the panels and on the canvas") {
  REQUIRE(!find_font(FontRole::chinese_korean).empty());
  EditorDriver ui;
  ui.open(with_value(starter_level(), Place() / "name", "弹幕游戏"), "한국어.json");

  Pictures& pictures = ui.editor().pictures;
  for (const char32_t character : code_points("弹幕游戏한국어")) {
    CHECK(ui::font(ui::Font::body)->FindGlyphNoFallback(character) != nullptr);
    CHECK(ui::font(ui::Font::small)->FindGlyphNoFallback(character) != nullptr);

    // No font has the last code point, so it shows what a missing character would.
    CHECK(pictures.glyph(character, 32).size != pictures.glyph(0x10ffff, 32).size);
  }
}
