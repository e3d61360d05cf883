#include "editor/exchange/project/project_files.hpp"

#include "editor/exchange/export/archive.hpp"
#include "shared/format/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace kasuri {
namespace {

using Paths = std::vector<std::string>;

constexpr const char* least_level = R"({"format": 1, "objects": []})";

std::string zip_holding(const Paths& names) {
  std::vector<OutputFile> files;
  for (const std::string& name : names) {
    files.push_back({name, least_level});
  }
  return zip_of(files).value();
}

}  // namespace

TEST_CASE("a project's zip unpacks to the same files, and never over those that are there") {
  const testing::TempFolder folder;
  folder.write("game/level.json", least_level);
  folder.write("game/assets/自機.png", std::string("\0\1\2", 3));
  folder.write("game/empty.txt", "");
  folder.write("game/.git/HEAD", "hidden");
  const std::string archive = folder.write("a.zip", zip_of_folder(folder / "game", "game").value());

  REQUIRE(unpack_project(archive, folder.path()).value() == folder / "game 2");
  CHECK(names_in(folder / "game 2") == Paths{"assets", "empty.txt", "level.json"});
  CHECK(folder.read("game 2/assets/自機.png") == folder.read("game/assets/自機.png"));
  CHECK(files_to_open(folder / "game 2") == Paths{folder / "game 2/level.json"});
}

TEST_CASE("zips unpack as Macs and Windows make them") {
  const testing::TempFolder folder;
  const std::string archive = folder.write(
      "mine.zip", zip_holding({"./a.json", "art\\b.json", "__MACOSX/._a.json", ".DS_Store"}));

  REQUIRE(unpack_project(archive, folder.path()).value() == folder / "mine");
  CHECK(names_in(folder / "mine") == Paths{"a.json", "art"});
  CHECK(names_in(folder / "mine/art") == Paths{"b.json"});
}

TEST_CASE("a zip that is cut off, or leads out of its folder, is refused and leaves nothing") {
  const std::string whole = zip_holding({"a.json"});
  const std::string bytes =
      GENERATE_COPY(whole.substr(0, whole.size() / 2), zip_holding({"a.json", "../b.json"}));
  const testing::TempFolder folder;

  CHECK(unpack_project(folder.write("in/a.zip", bytes), folder / "in").error().code ==
        "bad-archive");
  CHECK(names_in(folder.path()) == Paths{"in"});
  CHECK(names_in(folder / "in") == Paths{"a.zip"});
}

TEST_CASE("a project's copy is used again until it is changed, and then left alone") {
  const testing::TempFolder folder;
  folder.write("game/art/a.png", "picture");
  CHECK(copy_project(folder / "game", folder / "copies") == folder / "copies/game");
  CHECK(copy_project(folder / "game", folder / "copies") == folder / "copies/game");

  const std::string edited = folder.write("copies/game/art/a.png", "redrawn");
  CHECK(copy_project(folder / "game", folder / "copies") == folder / "copies/game 2");
  CHECK(read_file(edited) == "redrawn");
  CHECK(read_file(folder / "copies/game 2/art/a.png") == "picture");
}

TEST_CASE("a project with a pack opens at the pack's first level, and a folder of art not at all") {
  const testing::TempFolder folder;
  folder.write("game/a.json", least_level);
  folder.write("game/levels/b.json", least_level);
  folder.write("game/z.kpack", R"({"format": 1, "kind": "pack", "levels": ["levels/b.json"]})");
  folder.write("art/ship.json", R"({"frames": []})");

  CHECK(files_to_open(folder / "game") ==
        Paths{folder / "game/levels/b.json", folder / "game/z.kpack"});
  CHECK(files_to_open(folder / "art").empty());
}

}  // namespace kasuri
