#include <filesystem>

#include "shared/format/assets.hpp"
#include "shared/format/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/files.hpp"

namespace kasuri {
namespace {

/// `desk/levels` is a link to `game/levels`.
struct LinkedLevels {
  testing::TempFolder top;
  std::string link = top / "desk/levels";

  LinkedLevels() {
    top.write("game/levels/here.png", "here");
    top.write("game/art/a.png", "the game's");
    top.write("desk/b.png", "the desk's");
    std::filesystem::create_directory_symlink("../game/levels", link);
  }
};

Level level_with_music(const std::string& path) {
  return with_value({}, Place() / "music", path);
}

}  // namespace

TEST_CASE("a path with no links is tidied as the standard library does it") {
  const std::vector<std::string> parts{"/", "/", "/", "a", "bc", ".", ".."};
  testing::Dice dice(13);
  for (int round = 0; round < 2000; ++round) {
    std::string path = "a";
    for (int i = 0; i < 12; ++i) {
      path.insert(0, parts[static_cast<std::size_t>(dice.whole(0, 6))]);
    }
    if (path.starts_with("//")) continue;
    CHECK(normal_path(path) == std::filesystem::path(path).lexically_normal().string());
  }
  CHECK(normal_path("a\\b/..\\") == "a");
  CHECK(normal_path("a/..") == ".");
}

TEST_CASE_METHOD(LinkedLevels, "two dots lead out of the folder that a link points to") {
  CHECK(read_file(join_path(link, "../art/a.png")) == "the game's");
  CHECK(read_file(join_path(top / "desk", "levels/./../art/a.png")) == "the game's");
  CHECK(read_file(absolute_path(link + "/../art/a.png")) == "the game's");
  CHECK(join_path(link, "sub/../here.png") == link + "/here.png");
}

TEST_CASE_METHOD(LinkedLevels, "a file that a level expects beside the link is still found") {
  CHECK(read_file(join_path(link, "../b.png")) == "the desk's");

  top.write("game/b.png", "the game's");
  CHECK(read_file(join_path(link, "../b.png")) == "the game's");
}

TEST_CASE_METHOD(LinkedLevels, "the way from a linked folder is one that the system can follow") {
  CHECK(relative_path(top / "game/art/a.png", link) == "../art/a.png");
  CHECK(relative_path(top / "desk/b.png", link) == "../../desk/b.png");
  CHECK(relative_path(top / "game/levels/here.png", link) == "here.png");
  CHECK(relative_path(link + "/here.png", top / "game/levels") == "here.png");
  CHECK(relative_path(link + "/here.png", top / "desk") == "levels/here.png");

  const Level moved = moved_to_folder(level_with_music("../art/a.png"), link, top / "game");
  CHECK(moved.root["music"].text() == "art/a.png");
}

TEST_CASE_METHOD(LinkedLevels, "levels that name one file in different ways share its bytes") {
  AssetLoader loader;
  const Assets first = loader.load(level_with_music("art/a.png"), top / "game");
  const Assets second = loader.load(level_with_music("../art/a.png"), link);

  REQUIRE(first.at("art/a.png").bytes);
  CHECK(first.at("art/a.png").bytes == second.at("../art/a.png").bytes);
}

}  // namespace kasuri
