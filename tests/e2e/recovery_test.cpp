#include <csignal>

#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"
#include "shared/level/starter.hpp"
#include "tests/e2e/driver/editor_window.hpp"
#include "tests/support/catch.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

/// How many recovery copies hold so many objects.
int copies_with(Desktop& desktop, std::size_t objects) {
  int count = 0;
  const std::string root = desktop.folder() / "state/kasuri/recovery";
  for (const std::string& session : names_in(root)) {
    for (const std::string& name : names_in(join_path(root, session))) {
      if (!name.ends_with(".json")) continue;

      const Result<LevelFile> copy = load_level(join_path(join_path(root, session), name));
      if (copy && copy->level.objects.size() == objects) ++count;
    }
  }
  return count;
}

}  // namespace

TEST_CASE("the work of two killed editors is recovered, and the original is untouched") {
  Desktop desktop;
  const std::string original = write_level(starter_level());
  const std::string path = desktop.folder().write("面 1.json", original);

  EditorWindow first(desktop, {path});
  first.press("2");
  first.click_field({100, 100});
  first.click_field({200, 100});
  wait_for("the first autosave", [&] { return copies_with(desktop, 2) == 1; });

  EditorWindow second(desktop, {});
  CHECK_FALSE(second.shows("Recover unsaved work?"));
  second.press("ctrl+n");
  second.press("1");
  second.click_field({240, 500});
  wait_for("the second autosave", [&] { return copies_with(desktop, 1) == 1; });

  first.process().kill(SIGKILL);
  second.process().kill(SIGKILL);

  EditorWindow next(desktop, {});
  next.wait_for_text("Recover unsaved work?");
  next.click("Recover");
  CHECK(read_file(path).value() == original);

  next.click("面 1.json");
  CHECK(next.report()["title"].text() == "*面 1.json - Kasuri");
  CHECK(next.report()["objects"].number() == 2);

  next.click("Untitled");
  CHECK(next.report()["objects"].number() == 1);
}
