#include <algorithm>
#include <cctype>
#include <filesystem>
#include <set>

#include "shared/check/validate.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"
#include "shared/format/library_file.hpp"
#include "shared/format/pack_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace kasuri {
namespace {

std::vector<std::filesystem::path> files_of_manual(std::string_view folder) {
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(testing::source_path(folder))) {
    if (entry.is_regular_file()) files.push_back(entry.path());
  }
  return files;
}

/// Each stretch of a page that follows `open`, up to the next `close`.
std::vector<std::string> stretches_of(const std::string& page, std::string_view open,
                                      std::string_view close) {
  const std::string text = read_file(page).value();
  std::vector<std::string> found;
  for (std::size_t at = text.find(open); at != std::string::npos; at = text.find(open, at)) {
    at += open.size();
    found.push_back(text.substr(at, text.find(close, at) - at));
  }
  return found;
}

/// The names by which GitHub lets a link reach a page's headings.
std::set<std::string> anchors_of(const std::string& page) {
  std::set<std::string> anchors;
  for (const std::string& heading : stretches_of(page, "# ", "\n")) {
    std::string anchor;
    for (const char letter : heading) {
      const auto code = static_cast<unsigned char>(letter);
      if (letter == ' ' || letter == '-') anchor += '-';
      if (std::isalnum(code) != 0 || letter == '_') anchor += static_cast<char>(std::tolower(code));
    }
    anchors.insert(anchor);
  }
  return anchors;
}

}  // namespace

TEST_CASE("every link of the manual leads to a file and a heading, and every picture is shown") {
  std::vector<std::filesystem::path> pages = files_of_manual("docs");
  pages.emplace_back(testing::source_path("README.md"));

  std::set<std::filesystem::path> linked;
  for (const std::filesystem::path& page : pages) {
    for (const std::string& link : stretches_of(page, "](", ")")) {
      if (link.starts_with("https://")) continue;

      INFO(page.filename().string() << " links to " << link);
      const std::size_t hash = link.find('#');
      const auto target = hash == 0 ? page : page.parent_path() / link.substr(0, hash);
      REQUIRE(std::filesystem::exists(target));
      if (hash != std::string::npos) CHECK(anchors_of(target).contains(link.substr(hash + 1)));
      linked.insert(target.filename());
    }
  }

  for (const std::filesystem::path& picture : files_of_manual("docs/images")) {
    INFO(picture.string());
    CHECK(linked.contains(picture.filename()));
  }
}

TEST_CASE("the manual's index lists every page") {
  const std::vector<std::string> links =
      stretches_of(testing::source_path("docs/README.md"), "](", ")");
  for (const std::filesystem::path& page : files_of_manual("docs")) {
    const std::string name = page.filename();
    INFO(name);
    CHECK((name == "README.md" || std::count(links.begin(), links.end(), name) > 0));
  }
}

TEST_CASE("the whole files that the manual shows load") {
  int checked = 0;
  for (const std::string& text :
       stretches_of(testing::source_path("docs/level-format.md"), "```json\n", "```")) {
    if (!text.starts_with('{')) continue;

    INFO(text);
    ++checked;
    if (text.find(R"("kind": "pack")") != std::string::npos) {
      CHECK(parse_pack(text, "game.kpack").value().problems.empty());
    } else if (text.find(R"("kind": "library")") != std::string::npos) {
      CHECK(parse_library(text, "common.klib").has_value());
    } else {
      CHECK(validate(parse_level(text, "level.json").value().level).empty());
    }
  }
  CHECK(checked >= 4);
}

}  // namespace kasuri
