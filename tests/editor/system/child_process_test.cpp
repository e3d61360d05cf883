#include "editor/system/child_process.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace kasuri::testing {

TEST_CASE("a program's output goes to its log, and its exit code tells its outcome") {
  const TempFolder folder;
  const auto good = ChildProcess::start({"echo", "two words", "$HOME"}, folder / "log");
  CHECK(good.value()->outcome(true) == true);
  CHECK(folder.read("log") == "two words $HOME\n");

  CHECK(ChildProcess::start({"false"}, folder / "log").value()->outcome(true) == false);
  CHECK_FALSE(ChildProcess::start({folder / "missing"}, folder / "log"));
}

}  // namespace kasuri::testing
