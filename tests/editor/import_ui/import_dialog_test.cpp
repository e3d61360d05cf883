#include "editor/exchange/project/project_files.hpp"
#include "shared/format/files.hpp"
#include "tests/editor/ui/harness/editor_driver.hpp"
#include "tests/support/catch.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

void drop_and_wait(EditorDriver& driver, const std::string& path) {
  driver.drop(path);
  driver.wait_until([&] { return driver.has("Preview"); });
  driver.frames(3);  // The dialog grows to hold it.
}

}  // namespace

TEST_CASE("a dropped set is previewed with its report, and written only when asked") {
  EditorDriver driver;
  const std::string level =
      read_file(source_path("tests/fuzz/seeds/lbreakout/one_of_each")).value();
  drop_and_wait(driver, driver.folder().write("Twice", level + level.substr(level.find("Level:"))));
  CHECK(driver.shows("2 levels"));
  CHECK(driver.shows("the darkness bonus has no counterpart"));

  driver.click("2. One of each");
  driver.fill("Folder", driver.folder() / "out");
  CHECK_FALSE(file_exists(driver.folder() / "out"));

  driver.click("Import and open");
  CHECK(file_exists(driver.folder() / "out/Twice.kpack"));
  CHECK(driver.document().path() == driver.folder() / "out/Twice-02.json");
}

TEST_CASE("a zip of a project is unpacked beside itself, and opened") {
  EditorDriver driver;
  driver.folder().write("made/one.json", read_file(source_path("levels/hybrid.json")).value());
  const std::string zip = zip_of_folder(driver.folder() / "made", "game").value();

  driver.drop(driver.folder().write("downloads/game.zip", zip));
  CHECK(driver.document().path() == driver.folder() / "downloads/game/one.json");
  driver.drop(driver.folder() / "made");
  CHECK(driver.document().path() == driver.folder() / "made/one.json");
}

TEST_CASE("a file that is in the way is replaced only after a question") {
  EditorDriver driver;
  driver.folder().write("out/objects.json", "my work");
  drop_and_wait(driver, source_path("tests/editor/exchange/maps/objects.tmx"));
  driver.fill("Folder", driver.folder() / "out");

  driver.click("Import and open");
  CHECK(driver.shows("is there already"));
  CHECK(driver.folder().read("out/objects.json") == "my work");

  driver.click("Replace");
  CHECK(driver.document().level().objects.size() == 8);
}

TEST_CASE("a damaged file shows its error, and a pattern that runs away shows why it stopped") {
  EditorDriver driver;
  driver.drop(driver.folder().write("cut.xml", "<bulletml>\n<action>"));
  driver.wait_until([&] { return driver.shows("cut.xml:2:9: error: the file is cut off"); });
  driver.press("Escape");

  drop_and_wait(driver,
                driver.folder().write(
                    "loop.xml",
                    "<bulletml><action label='top'><actionRef label='top'/></action></bulletml>"));
  driver.frames(3);
  CHECK(driver.shows("with no wait"));
}
