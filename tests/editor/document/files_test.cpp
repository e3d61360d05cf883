#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <cstdio>

#include "editor/document/arrange.hpp"
#include "editor/document/document.hpp"
#include "editor/document/live_check.hpp"
#include "editor/document/pack_document.hpp"
#include "editor/document/recovery.hpp"
#include "levels.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/slices.hpp"
#include "tests/support/thread_count.hpp"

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
  Document document;
  REQUIRE(document.open(path));
  nudge_first(document);

  // A limit on the size of files stands in for a full disk.
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{100, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  const Result<void> saved = document.save(path);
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

  REQUIRE_FALSE(document.save(folder / "missing/level.json"));
  CHECK(document.path() == folder / "one/level.json");

  REQUIRE(document.save(folder / "two/level.json"));
  CHECK(folder.read("two/level.json") == write_level(document.level()));
  document.undo();
  CHECK(load_assets(document.level(), document.folder()).at("../one/art/gem.png").bytes != nullptr);
}

TEST_CASE("a file of a newer format is never overwritten") {
  const TempFolder folder;
  const std::string newer = R"({"format": 3, "types": {}, "objects": []})";
  Document document(starter_level());

  CHECK_FALSE(document.save(folder.write("level.json", newer)));
  CHECK(folder.read("level.json") == newer);
}

TEST_CASE("only another program's change to a file's contents is news") {
  const TempFolder folder;
  const std::string path = folder / "level.json";
  Document document(starter_level());
  REQUIRE(document.save(path));
  CHECK(document.look_at_file() == EditedFile::News::none);

  REQUIRE(save_file(path, write_level(starter_level())));
  CHECK(document.look_at_file() == EditedFile::News::none);

  REQUIRE(save_file(path, write_level(level_of("drone", {{1, 1}}))));
  CHECK(document.look_at_file() == EditedFile::News::changed);
  CHECK(document.look_at_file() == EditedFile::News::none);

  std::remove(path.c_str());
  CHECK(document.look_at_file() == EditedFile::News::gone);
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

TEST_CASE("the text for a recovery copy is made in steps, from the level as it was at first") {
  const Level level = level_of("drone", std::vector<Vec2>(3500));
  Document document(level);
  Task<std::string> text = document.writer(document.folder());
  nudge_first(document);

  CHECK(pauses_of(text) >= 3);
  CHECK((parse_level(text.finish(), "copy").value().level.objects == level.objects));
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

TEST_CASE("a pack that is saved elsewhere still finds its levels, even after undo") {
  const TempFolder folder;
  folder.write("two/keep", "");
  const std::string level = folder.write("one/a.json", write_level(starter_level()));
  PackDocument pack;
  REQUIRE(pack.open(folder.write("one/game.kpack", write_pack({.levels = {"a.json"}}))));
  pack.add_level(folder / "two/b.json");

  REQUIRE(pack.save(folder / "two/game.kpack"));
  CHECK(folder.read("two/game.kpack") == write_pack({.levels = {"../one/a.json", "b.json"}}));
  pack.undo();
  CHECK(pack.modified());
  CHECK(pack.pack().levels.size() == 1);
  CHECK(pack.entry(0).path == level);
}

TEST_CASE("a pack is not saved over a level") {
  const TempFolder folder;
  const std::string text = write_level(starter_level());
  PackDocument pack;
  pack.add_level(folder.write("a.json", text));

  CHECK_FALSE(pack.save(folder / "a.json"));
  CHECK(folder.read("a.json") == text);
}

TEST_CASE("a pack that the first release left behind is recovered with its levels") {
  const TempFolder folder;
  const std::string path = folder.write("game/all.kpack", write_pack({.levels = {"a.json"}}));
  folder.write("recovery/1/0000000000000000.kpack",
               write_pack({.title = "Lost", .levels = {"../../game/b.json"}}));
  folder.write(
      "recovery/1/0000000000000000.kpack.note",
      json_document(Value::record({{"title", "all.kpack"}, {"path", path}, {"base", "7"}})));

  const std::vector<LostWork> lost =
      Recovery(folder / "recovery", expect_no_trouble).claim_lost_work();
  REQUIRE(lost.size() == 1);
  PackDocument pack;
  REQUIRE(pack.open(lost[0].path));
  REQUIRE(pack.recover(lost[0].copy, lost[0].folder));
  CHECK(pack.pack() == Pack{.title = "Lost", .levels = {"b.json"}});
}

TEST_CASE("the last of several quick edits is the one that is kept for recovery") {
  const ThreadCount threads(GENERATE(0, 2));
  const TempFolder folder;
  Document document(level_of("drone", {{10, 10}}));
  {
    Recovery recovery(folder.path(), expect_no_trouble);
    for (int edit = 0; edit < 20; ++edit) {
      nudge_first(document);
      recovery.update(document);
    }
  }

  const std::vector<LostWork> lost = Recovery(folder.path(), expect_no_trouble).claim_lost_work();
  REQUIRE(lost.size() == 1);
  CHECK(read_file(lost[0].copy).value() == write_level(document.level()));
}

TEST_CASE("a sound that does not decode is a live problem, until its file is replaced") {
  const TempFolder folder;
  folder.write("tune.ogg", media_file("opus.ogg"));
  const Level level = with_value(level_of("drone", {}), Place() / "music", "tune.ogg");
  Document document;
  REQUIRE(document.open(folder.write("level.json", write_level(level))));

  LiveCheck live;
  const auto is_named = [&] {
    live.look_at_files(document);
    do {
      live.update(document);
    } while (live.busy());
    return std::ranges::count(live.problems(), "bad-file", &Problem::code) == 1;
  };
  CHECK(is_named());
  CHECK_FALSE(document.assets().at("tune.ogg").trouble.empty());

  folder.write("tune.ogg", media_file("vorbis.ogg"));
  CHECK_FALSE(is_named());
  CHECK(document.assets().at("tune.ogg").trouble.empty());
}
