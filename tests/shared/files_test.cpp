#include "shared/format/files.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/small_disk.hpp"

namespace kasuri {

TEST_CASE("saving keeps a link and the permissions of its file") {
  const testing::TempFolder folder;
  const std::string real = folder.write("日本 語/real.json", "old");
  REQUIRE(chmod(real.c_str(), 0640) == 0);
  REQUIRE(symlink("日本 語/real.json", (folder / "link.json").c_str()) == 0);

  REQUIRE(save_file(folder / "link.json", "new"));
  struct stat status{};
  REQUIRE(lstat((folder / "link.json").c_str(), &status) == 0);
  CHECK(S_ISLNK(status.st_mode));
  REQUIRE(stat(real.c_str(), &status) == 0);
  CHECK((status.st_mode & 0777U) == 0640);
  CHECK(*read_file(real) == "new");
}

TEST_CASE("a save that runs out of room leaves the old file whole, and nothing else") {
  const testing::TempFolder folder;
  const std::string path = folder.write("a.json", "old");

  const auto saved =
      testing::with_room_for(16, [&] { return save_file(path, std::string(1000, 'x')); });

  CHECK(describe(saved.error()) == path + ": error: cannot save it: file too large");
  CHECK(folder.read("a.json") == "old");
  CHECK(names_in(folder.path()) == std::vector<std::string>{"a.json"});
}

TEST_CASE("reading and saving say why they cannot") {
  const testing::TempFolder folder;
  CHECK(save_file(folder / "gone/a.json", "").error().message.ends_with("folder does not exist"));
  CHECK(save_file(folder.path(), "").error().message.ends_with("a folder, and not a file"));
  CHECK(read_file(folder / "a.json").error().message.ends_with("no such file or directory"));
  CHECK(read_file(folder.write("big", "12345"), 4).error().code == "limit");

  REQUIRE(mkfifo((folder / "pipe").c_str(), 0600) == 0);
  CHECK(read_file(folder / "pipe").error().message.ends_with("not an ordinary file"));
}

}  // namespace kasuri
