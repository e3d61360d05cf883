#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "editor/cli/subcommands.hpp"
#include "shared/format/files.hpp"
#include "shared/format/json.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace kasuri {

namespace {

/// Where `now` lacks what a release printed, or nothing. It may have more keys, and more items.
std::string first_loss(const Value& old, const Value& now, const std::string& pointer) {
  if (old.kind() != now.kind()) return pointer;
  if (!old.is_record() && !old.is_list()) return old == now ? "" : pointer;

  for (const Member& member : old.members()) {
    const std::string below = pointer + "/" + member.key;
    std::string loss =
        now.has(member.key) ? first_loss(member.value, now[member.key], below) : below;
    if (!loss.empty()) return loss;
  }

  const auto items = now.items();
  auto next = items.begin();
  for (std::size_t i = 0; i < old.items().size(); ++i, ++next) {
    const std::string below = pointer + "/" + std::to_string(i);
    next = std::find_if(next, items.end(), [&](const Value& item) {
      return first_loss(old.item(i), item, below).empty();
    });
    if (next == items.end()) return below;
  }
  return "";
}

/// A copy of a release's samples, which is the working folder while it lasts.
struct AmongSamples {
  testing::TempFolder copy;
  std::filesystem::path before = std::filesystem::current_path();

  AmongSamples() {
    std::filesystem::copy(testing::source_path("tests/released/2"), copy.path(),
                          std::filesystem::copy_options::recursive);
    std::filesystem::current_path(copy.path());
  }
  ~AmongSamples() { std::filesystem::current_path(before); }
};

}  // namespace

TEST_CASE("commands and the export of hitboxes still give all that their release gave") {
  const AmongSamples samples;
  const Value commands = parse_json(samples.copy.read("commands.json"), "").value().value;
  REQUIRE(commands.items().size() > 10);

  for (const Value& command : commands.items()) {
    INFO(json_line(command["words"]));
    std::vector<std::string> words;
    for (const Value& word : command["words"].items()) {
      words.push_back(word.text());
    }

    std::string out;
    const int status = run_command_line(
        words, {[&](std::string_view text) { out += text; }, [](std::string_view /*text*/) {}});
    if (words.front() == "export") out = samples.copy.read(words.back());
    CHECK(status == command["status"].number());
    const std::string loss =
        first_loss(command["output"], parse_json(out, "").value().value, "output");
    INFO(loss);
    CHECK(loss.empty());
  }
}

}  // namespace kasuri
