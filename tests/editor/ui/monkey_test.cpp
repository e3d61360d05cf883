// `ui_tests "[wide]"` runs far more monkeys. Add `-c SEED` to run one of them.

#include "tests/editor/ui/harness/monkey.hpp"

#include <cstdlib>
#include <deque>
#include <filesystem>

#include "editor/system/disk.hpp"
#include "tests/support/catch.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

/// An untitled level belongs to the working folder, and a new game goes into the home folder, so
/// both must be one to throw away.
class ScratchWorkingFolder {
 public:
  ScratchWorkingFolder() {
    std::filesystem::current_path(folder_.path());
    setenv("HOME", folder_.path().c_str(), 1);
  }
  ~ScratchWorkingFolder() {
    std::error_code ignored;
    std::filesystem::current_path(before_, ignored);
    setenv("HOME", home_.c_str(), 1);
  }
  ScratchWorkingFolder(const ScratchWorkingFolder&) = delete;
  ScratchWorkingFolder& operator=(const ScratchWorkingFolder&) = delete;

 private:
  std::filesystem::path before_ = std::filesystem::current_path();
  std::string home_ = home_folder();
  TempFolder folder_;
};

void let_monkey_loose(std::uint64_t seed, int actions, Monkey::Bots bots) {
  const ScratchWorkingFolder scratch;
  Monkey monkey(seed, bots);
  std::deque<std::string> latest;

  for (int action = 0; action < actions; ++action) {
    latest.push_back(monkey.choose());
    if (latest.size() > 12) latest.pop_front();

    std::string story;
    for (const std::string& words : latest) {
      story.append("\n").append(words);
    }
    INFO("seed " << seed << ", up to action " << action << ":" << story);
    SUCCEED();  // After this, Catch shows the story if an assert ends the program.
    monkey.act();

    const std::string fault = monkey.fault();
    CHECK(fault == "");  // NOLINT(readability-container-size-empty): Catch then shows it.
    if (!fault.empty()) return;
  }
}

}  // namespace

TEST_CASE("no random action leaves an error in a sound level") {
  let_monkey_loose(GENERATE(0U, 1U, 2U), 60, Monkey::Bots::left_alone);
}

TEST_CASE("no random action of many more leaves an error", "[.wide]") {
  for (std::uint64_t seed = 100; seed < 400; ++seed) {
    DYNAMIC_SECTION(seed) {
      let_monkey_loose(seed, 200, Monkey::Bots::run);
    }
  }
}
