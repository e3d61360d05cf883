// `ui_tests "[wide]"` runs far more monkeys. With KASURI_SEED set, it starts at that seed.

#include "tests/editor/ui/harness/monkey.hpp"

#include <cstdlib>
#include <deque>
#include <filesystem>

#include "tests/support/catch.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

/// An untitled level belongs to the working folder, so that must be one to throw away.
class ScratchWorkingFolder {
 public:
  ScratchWorkingFolder() { std::filesystem::current_path(folder_.path()); }
  ~ScratchWorkingFolder() {
    std::error_code ignored;
    std::filesystem::current_path(before_, ignored);
  }
  ScratchWorkingFolder(const ScratchWorkingFolder&) = delete;
  ScratchWorkingFolder& operator=(const ScratchWorkingFolder&) = delete;

 private:
  std::filesystem::path before_ = std::filesystem::current_path();
  TempFolder folder_;
};

void let_monkey_loose(std::uint64_t seed, int actions) {
  const ScratchWorkingFolder scratch;
  Monkey monkey(seed);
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
  let_monkey_loose(GENERATE(1U, 2U), 80);
}

TEST_CASE("no random action of many more leaves an error", "[.wide]") {
  const char* given = std::getenv("KASURI_SEED");
  const std::uint64_t first = given == nullptr ? 100 : std::strtoull(given, nullptr, 10);
  for (std::uint64_t seed = first; seed < first + 100; ++seed) {
    let_monkey_loose(seed, 400);
  }
}
