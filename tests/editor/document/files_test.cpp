#include <sys/resource.h>

#include <csignal>
#include <cstdio>

#include "editor/document/arrange.hpp"
#include "editor/document/level_on_disk.hpp"
#include "editor/document/recovery.hpp"
#include "levels.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

void nudge_first(Document& document) {
  document.apply("Move", with_objects_moved(document.level(), Selection::range(0, 1), {1, 0}));
}

void expect_no_trouble(const Problem& problem) {
  FAIL(describe(problem));
}

}  // namespace

TEST_CASE("a save that runs out of room leaves the old file whole and the level unsaved") {
  const TempFolder folder;
  const std::string original = write_level(level_of("drone", {{10, 10}}));
  const std::string path = folder.write("level.json", original);
  LevelOnDisk disk;
  Document document(disk.load(path).value(), path);
  nudge_first(document);

  // A limit on the size of files stands in for a full disk.
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{100, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  const Result<void> saved = disk.save(document, path);
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);

  CHECK_FALSE(saved);
  CHECK(document.modified());
  CHECK(folder.read("level.json") == original);
}

TEST_CASE("saving into another folder keeps asset paths working, even after undo") {
  const TempFolder folder;
  folder.write("one/art/gem.png", "picture");
  folder.write("two/keep", "");
  const Level level = with_value(level_of("gem", {{10, 10}}),
                                 Place() / "types" / "gem" / "sprite" / "image", "art/gem.png");
  Document document(level, folder / "one/level.json");
  nudge_first(document);

  LevelOnDisk disk;
  REQUIRE_FALSE(disk.save(document, folder / "missing/level.json"));
  CHECK(document.path() == folder / "one/level.json");

  REQUIRE(disk.save(document, folder / "two/level.json"));
  CHECK(folder.read("two/level.json") == write_level(document.level()));
  document.undo();
  CHECK(load_assets(document.level(), document.folder()).at("../one/art/gem.png").bytes != nullptr);
}

TEST_CASE("a file of a newer format is never overwritten") {
  const TempFolder folder;
  const std::string newer = R"({"format": 2, "types": {}, "objects": []})";
  Document document(starter_level());

  CHECK_FALSE(LevelOnDisk().save(document, folder.write("level.json", newer)));
  CHECK(folder.read("level.json") == newer);
}

TEST_CASE("only another program's change to a file's contents is news") {
  const TempFolder folder;
  const std::string path = folder / "level.json";
  Document document(starter_level());
  LevelOnDisk disk;
  REQUIRE(disk.save(document, path));
  CHECK(disk.look(path) == LevelOnDisk::News::none);

  REQUIRE(save_file(path, write_level(starter_level())));
  CHECK(disk.look(path) == LevelOnDisk::News::none);

  REQUIRE(save_file(path, write_level(level_of("drone", {{1, 1}}))));
  CHECK(disk.look(path) == LevelOnDisk::News::changed);
  CHECK(disk.look(path) == LevelOnDisk::News::none);

  std::remove(path.c_str());
  CHECK(disk.look(path) == LevelOnDisk::News::gone);
}

TEST_CASE("work is offered for recovery only once its editor is gone, and to one editor") {
  const TempFolder folder;
  Document document(level_of("drone", {{10, 10}}), folder / "boss.json");
  nudge_first(document);

  {
    Recovery running(folder / "recovery", expect_no_trouble);
    running.update(document);
    running.flush();
    CHECK(Recovery(folder / "recovery", expect_no_trouble).claim_lost_work().empty());
  }

  Recovery next(folder / "recovery", expect_no_trouble);
  const std::vector<LostWork> lost = next.claim_lost_work();
  REQUIRE(lost.size() == 1);
  CHECK(lost[0].path == folder / "boss.json");
  CHECK(read_file(lost[0].copy).value() == write_level(document.level()));
  CHECK(Recovery(folder / "recovery", expect_no_trouble).claim_lost_work().empty());
}

TEST_CASE("work that was saved or undone leaves nothing to recover") {
  const TempFolder folder;
  Document document(level_of("drone", {{10, 10}}));
  {
    Recovery recovery(folder.path(), expect_no_trouble);
    nudge_first(document);
    recovery.update(document);
    recovery.flush();
    document.undo();
    recovery.update(document);
  }
  CHECK(names_in(folder.path()).empty());
}

TEST_CASE("an autosave that cannot be written is reported once") {
  const TempFolder folder;
  int reports = 0;
  Recovery recovery(folder.write("file", "") + "/recovery", [&](const Problem&) { ++reports; });
  Document document(level_of("drone", {{10, 10}}));

  for (int i = 0; i < 3; ++i) {
    nudge_first(document);
    recovery.update(document);
  }
  CHECK(reports == 1);
}
