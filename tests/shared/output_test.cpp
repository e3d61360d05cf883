#include "shared/format/output.hpp"

#include <filesystem>

#include "shared/format/file_swap.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/small_disk.hpp"

namespace kasuri {

TEST_CASE("a file that was read is not written over, by whatever name") {
  const testing::TempFolder folder;
  const std::string path = folder.write("art/deep/a.png", "mine");
  std::filesystem::create_symlink("art/deep/a.png", folder / "link.png");
  std::filesystem::create_symlink("gone/../art/deep/a.png", folder / "dangling.png");
  std::filesystem::create_directory_symlink("art/deep", folder / "linked");
  std::filesystem::create_hard_link(path, folder / "hard.png");
  const auto before = testing::all_below(folder.path());

  FilesRead read;
  REQUIRE(read.during([&] { return read_file(path); }));
  for (const char* name : {"art/deep/a.png", "art//deep/./a.png", "link.png", "dangling.png",
                           "linked/a.png", "linked/../deep/a.png", "new/../hard.png"}) {
    INFO(name);
    const auto saved = save_files({{folder / "first", "1"}, {folder / name, "new"}}, read);
    REQUIRE_FALSE(saved);
    CHECK(saved.error().code == in_the_way_code);
    CHECK(testing::all_below(folder.path()) == before);
  }

  CHECK(save_output({.path = path, .bytes = "new", .replacing = Replacing::in_place}, read));
  CHECK(*read_file(path) == "new");
}

TEST_CASE("files count as read only during the work, and for work that encloses it") {
  FilesRead outer;
  FilesRead inner;
  outer.during([&] {
    CHECK_FALSE(inner.during([] { return read_file("no such a"); }));
    CHECK_FALSE(read_file("no such b"));
  });
  CHECK_FALSE(read_file("no such c"));

  CHECK(inner.paths() == std::set<std::string>{"no such a"});
  CHECK(outer.paths() == std::set<std::string>{"no such a", "no such b"});
}

TEST_CASE("many files that do not all fit leave the old ones, and no new file or folder") {
  const testing::TempFolder folder;
  folder.write("old", "old");
  const auto before = testing::all_below(folder.path());
  const std::vector<OutputFile> files =
      in_folder(folder.path(), {{"old", "new"}, {"a/b/c", "c"}, {"a/d/e", std::string(99, 'e')}});

  const auto saved = testing::with_room_for(16, [&] { return save_files(files, {}); });
  REQUIRE_FALSE(saved);
  CHECK(saved.error().file == folder / "a/d/e");
  CHECK(testing::all_below(folder.path()) == before);

  REQUIRE(save_files(files, {}));
  CHECK(folder.read("old") == "new");
  CHECK(names_in(folder.path()) == std::vector<std::string>{"a", "old"});
}

TEST_CASE("files that are in place already are taken back when a later one cannot be") {
  const testing::TempFolder folder;
  folder.write("old", "old");
  {
    FileSwap swap;
    for (const char* name : {"old", "new", "blocked"}) {
      REQUIRE(swap.add(folder / name, "new", false).empty());
    }
    std::filesystem::create_directory(folder / "blocked");
    CHECK(swap.finish().value().index == 2);
  }
  CHECK(folder.read("old") == "old");
  CHECK(names_in(folder.path()) == std::vector<std::string>{"blocked", "old"});
}

TEST_CASE("two new files cannot share a place, nor one stand where another's folder must") {
  const testing::TempFolder folder;
  std::filesystem::create_symlink("a", folder / "link");

  CHECK_FALSE(save_files(in_folder(folder.path(), {{"a", "1"}, {"link", "2"}}), {}));
  CHECK_FALSE(save_files(in_folder(folder.path(), {{"a", "1"}, {"a/b", "2"}}), {}));
  CHECK(names_in(folder.path()) == std::vector<std::string>{"link"});
}

TEST_CASE("comments are written over only when that is agreed") {
  const testing::TempFolder folder;
  OutputFile file{.path = folder.write("a.kpack", R"({"kind": "pack"} // mine)"),
                  .bytes = "{}",
                  .kind = DocumentKind::pack};

  CHECK(save_output(file, {}).error().code == comments_code);
  file.replacing = Replacing::despite_comments;
  CHECK(save_output(file, {}));
}

}  // namespace kasuri
