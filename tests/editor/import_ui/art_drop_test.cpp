#include <string>

#include "runtime/media/image.hpp"
#include "shared/format/files.hpp"
#include "shared/level/starter.hpp"
#include "tests/editor/ui/harness/editor_driver.hpp"
#include "tests/support/aseprite_file.hpp"
#include "tests/support/catch.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

Value type_in(EditorDriver& driver, const std::string& name) {
  const Document* document = driver.editor().document();
  return document == nullptr ? Value() : document->level().root["types"][name];
}

Value wait_for_type(EditorDriver& driver, const std::string& name) {
  driver.wait_until([&] { return type_in(driver, name).is_record(); });
  return type_in(driver, name);
}

std::string drop_knight(EditorDriver& driver) {
  std::string source = driver.folder().write("knight.aseprite", sword_swing().bytes());
  driver.drop(source);
  wait_for_type(driver, "knight");
  return source;
}

/// Saves the knight with one more frame, under a tag of its own.
void save_knight_with(const TempFolder& folder, const std::string& tag) {
  folder.write("knight.aseprite", sword_swing().frame().tags({{tag, 8, 8}}).bytes());
}

void wait_for_clip(EditorDriver& driver, const std::string& clip) {
  driver.wait_until([&] {
    driver.idle(0.5);
    return type_in(driver, "knight")["clips"].has(clip);
  });
}

}  // namespace

TEST_CASE("dropped art becomes a type, with an object of it where it fell, in one step") {
  EditorDriver driver;
  Document& document = driver.open(starter_level());
  driver.move_to(driver.on_screen({100, 200}));
  const std::string source = drop_knight(driver);

  const Value type = type_in(driver, "knight");
  CHECK(type["clips"]["swing"]["frames"].items().size() == 8);
  CHECK(file_exists(driver.folder() / type["sprite"]["image"].text()));
  REQUIRE(document.selection().size() == 1);
  CHECK(length(document.level().objects[0].at - Vec2{100, 200}) < 2);

  driver.drop(source);
  driver.wait_until([&] { return document.level().objects.size() == 2; });
  CHECK(document.level().objects[1].type == "knight");

  driver.press("Ctrl+Z");
  driver.press("Ctrl+Z");
  CHECK(document.level() == starter_level());
}

TEST_CASE(
    "art that is dropped with no level open begins one, and saving that takes the art along") {
  EditorDriver driver;
  drop_knight(driver);
  driver.wait_until([&] { return !driver.document().assets().empty(); });
  CHECK(driver.document().assets().begin()->second.bytes != nullptr);

  driver.press("Ctrl+S");
  driver.type(driver.folder() / "level.json");
  driver.press("Enter");
  REQUIRE(driver.document().path() == driver.folder() / "level.json");

  const Value sprite = type_in(driver, "knight")["sprite"];
  CHECK(sprite["source"] == Value("knight.aseprite"));
  CHECK(sprite["image"].text().starts_with("assets/knight-"));
  CHECK(file_exists(driver.folder() / sprite["image"].text()));
}

TEST_CASE("art that is dropped on an older level offers the upgrade, and keeps its clips in it") {
  const Level starter = starter_level();
  EditorDriver driver;
  driver.open({starter.root.with("format", 1).with("rules", 1), {}});
  drop_knight(driver);
  const Value type = type_in(driver, "knight");

  driver.frames(3);
  driver.click("Upgrade");
  CHECK(format_of(driver.document().level()) == 2);
  CHECK(type_in(driver, "knight") == type);
}

TEST_CASE("saving the source updates the type in one step, and half a file changes nothing") {
  EditorDriver driver;
  Document& document = driver.open(starter_level());
  drop_knight(driver);

  const Place tuned = Place() / "types" / "knight" / "clips" / "swing" / "frames" / 3 / "hitboxes";
  const Value circles = Value::list({Value::record({{"radius", 5}})});
  document.apply("Tune", with_value(document.level(), tuned, circles));
  const Level before = document.level();

  driver.folder().write("knight.aseprite", sword_swing().bytes().substr(0, 30'000));
  driver.wait_until([&] {
    driver.idle(0.5);
    return driver.logged("is cut off");
  });
  CHECK(document.level() == before);

  save_knight_with(driver.folder(), "rest");
  wait_for_clip(driver, "rest");
  CHECK(value_at(document.level(), tuned) == circles);

  driver.press("Ctrl+Z");
  driver.idle(3);
  CHECK(document.level() == before);
  CHECK(file_exists(driver.folder() / type_in(driver, "knight")["sprite"]["image"].text()));
}

TEST_CASE(
    "art that was saved between sessions is taken in, and sheets that none needs are removed") {
  EditorDriver driver;
  driver.open(starter_level());
  drop_knight(driver);
  driver.press("Ctrl+S");
  driver.editor().workspace.close(driver.document());

  save_knight_with(driver.folder(), "first");
  driver.drop(driver.folder() / "level.json");
  wait_for_clip(driver, "first");
  save_knight_with(driver.folder(), "second");
  wait_for_clip(driver, "second");
  CHECK(names_in(driver.folder() / "assets").size() == 3);

  const std::string sheet = type_in(driver, "knight")["sprite"]["image"].text();
  Workspace& workspace = driver.editor().workspace;
  workspace.save(driver.document(), [&] { workspace.close(driver.document()); });
  driver.frames(2);
  CHECK(names_in(driver.folder() / "assets").size() == 2);
  CHECK(file_exists(driver.folder() / sheet));
}

TEST_CASE("a dropped sheet has its grid proposed, which can be corrected") {
  Image sheet = Image::filled(64, 16, {0, 0, 0, 0});
  for (int x = 0; x < sheet.width; ++x) {
    if (x % 16 > 2 && x % 16 < 13) sheet.at(x, 7) = sheet.at(x, 8) = {};
  }

  EditorDriver driver;
  driver.open(starter_level());
  driver.drop(driver.folder().write("rod.png", encode_png(sheet)));
  CHECK(driver.has("Animation of 4 cells"));

  driver.fill("Columns", "2");
  driver.click("Animation of 2 cells");
  CHECK(wait_for_type(driver, "rod")["size"] == Value(Vec2{32, 16}));
}

TEST_CASE("pictures that arrive together are offered as one animation, and asked about no more") {
  EditorDriver driver;
  driver.open(starter_level());
  for (const char* name : {"puff2.png", "puff1.png", "puff3.png"}) {
    open_any_file(driver.editor(),
                  driver.folder().write(name, encode_png(Image::filled(4, 4, {}))));
  }
  driver.frames(3);
  driver.click("Animation of 3 files");

  CHECK(wait_for_type(driver, "puff")["clips"]["default"]["frames"].items().size() == 3);
  driver.frames(3);
  CHECK_FALSE(driver.has("New type in category"));
}
