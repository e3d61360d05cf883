#include "shared/check/validate.hpp"
#include "shared/format/assets.hpp"
#include "shared/format/library_file.hpp"
#include "shared/level/logic.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace kasuri {

namespace {

constexpr const char* common_library = R"({"format": 2, "kind": "library",
"types": {"ship": {"category": "ship", "sprite": {"image": "art\\ship.png"}},
  "drone": {"category": "enemy", "health": 3}},
"collisions": [{"who": "enemy", "hits": ["ship"], "effect": "damage"}],
"counters": {"kills": {}},
"triggers": [{"when": {"tick": 1}, "do": [{"add": "kills"}]}]})";

constexpr const char* library_user = R"({
  "format": 2,
  "rules": 2,
  "uses": ["lib/common.klib"],
  "field": {"size": [480, 640]},
  "types": {
    "rock": {"category": "rock"},
    "drone": {"category": "enemy", "health": 9}
  },
  "collisions": [
    {"who": "rock", "hits": ["ship"], "effect": "notify"}
  ],
  "objects": [
    {"id": "a", "type": "ship", "at": [1, 2]}
  ]
}
)";

LevelFile user_of_common(const testing::TempFolder& folder) {
  folder.write("lib/common.klib", common_library);
  return *load_level(folder.write("one.json", library_user));
}

std::vector<Problem> located_problems(const std::string& path) {
  const LevelFile file = *load_level(path);
  std::vector<Problem> problems = validate(file.level);
  locate(problems, file);
  return problems;
}

std::string library_with(const std::string& members) {
  return R"({"format": 2, "kind": "library", )" + members + "}";
}

}  // namespace

TEST_CASE("a level has its library's entries before its own, and its own type wins") {
  const testing::TempFolder folder;
  const Level level = user_of_common(folder).level;
  CHECK(validate(level).empty());
  CHECK(type_names(level) == std::vector<std::string>{"ship", "rock", "drone"});
  CHECK(level.root["types"]["drone"]["health"] == Value(9));
  CHECK(level.root["collisions"].item(1)["who"] == Value("rock"));
  CHECK(list_assets(level).begin()->first == "lib/art/ship.png");

  CHECK(write_level(level) == library_user);
  const Level whole = parse_level(write_level(flattened(level)), "")->level;
  CHECK((!whole.root.has("uses") && validate(whole).empty()));

  const Level moved = moved_to_folder(level, folder.path(), folder / "lib");
  CHECK(libraries_of(moved).at(0).path == "common.klib");
  CHECK(write_level(moved_to_folder(moved, folder / "lib", folder.path())) == library_user);
}

TEST_CASE("an edit belongs to the file whose entry it changes") {
  const testing::TempFolder folder;
  const Level level = user_of_common(folder).level;
  const auto library_after = [&](const Level& edited) {
    CHECK(write_level(edited) == library_user);
    return split_level(edited).libraries.at(0).root;
  };

  const Value tuned = library_after(with_value(level, Place() / "types" / "ship" / "score", 5));
  CHECK(tuned["types"]["ship"]["score"] == Value(5));
  CHECK(tuned["types"]["drone"]["health"] == Value(3));
  CHECK(library_after(with_counter_renamed(level, "kills", "hits"))["counters"].has("hits"));
  CHECK_FALSE(library_after(without_value(level, Place() / "collisions" / 0)).has("collisions"));

  const Level own = with_changes(level, {{Place() / "types" / "drone" / "health", 1},
                                         {Place() / "types" / "new", Value::record()},
                                         {Place() / "collisions" / 1 / "effect", "damage"}});
  CHECK(split_level(own).libraries.at(0).root == libraries_of(level).at(0).root);
}

TEST_CASE("no edit of a level replaces what its library has in a wrong form") {
  const testing::TempFolder folder;
  folder.write("lib/common.klib", library_with(R"("types": [{"ship": {}}], "collisions": {"a": 1},
      "categories": {"ship": {}, "rock": {}})"));
  const Level level = load_level(folder.write("one.json", library_user))->level;
  const Value row = level.root["collisions"].item(0).with("who", "ship");
  const Level edited = with_changes(
      level, {{Place() / "types" / "rock" / "health", 2}, {Place() / "collisions" / 1, row}});

  const SplitLevel split = split_level(edited);
  CHECK(split.libraries.at(0).root == libraries_of(level).at(0).root);
  CHECK(split.own.root["collisions"].items().size() == 2);
}

TEST_CASE("a problem has the line and the place that it has in its own file") {
  const testing::TempFolder folder;
  std::string library = common_library;
  std::string level = library_user;
  folder.write("lib/common.klib", library.replace(library.find("damage"), 6, "damgae"));
  const auto problems =
      located_problems(folder.write("one.json", level.replace(level.find("notify"), 6, "nofity")));

  REQUIRE(problems.size() == 2);
  CHECK(describe(problems[0]).starts_with(folder / "one.json:11:49: error: collisions[0].effect"));
  CHECK(describe(problems[1]).starts_with(folder / "lib/common.klib:4:61: error: collisions[0]"));
}

TEST_CASE("a level whose library cannot be read has one error, and saves without loss") {
  const testing::TempFolder folder;
  const std::string path = folder.write("one.json", library_user);
  const auto only_code = [&] {
    CHECK(write_level(load_level(path)->level) == library_user);
    const std::vector<Problem> problems = located_problems(path);
    CHECK(problems.at(0).line > 0);
    return problems.size() == 1 ? problems[0].code : "several";
  };
  CHECK(only_code() == "missing-file");

  const std::pair<std::string, const char*> cases[] = {
      {R"({"format": 2, "kind": "lib)", "cut-off"},
      {R"({"format": 3, "kind": "library"})", "newer-format"},
      {library_user, "wrong-kind"},
      {library_with(R"("types": [])"), "wrong-form"},
      {library_with(R"("uses": ["../lib/common.klib"])"), "library-cycle"}};
  for (const auto& [text, code] : cases) {
    folder.write("lib/common.klib", text);
    CHECK(only_code() == code);
  }
}

TEST_CASE("each library comes once, after those that it uses, and the later of two wins") {
  const testing::TempFolder folder;
  folder.write("lib/base.klib", common_library);
  folder.write("lib/a.klib", library_with(R"("uses": ["base.klib"],
    "types": {"ship": {"category": "ship", "score": 1}})"));
  folder.write("lib/b.klib", library_with(R"("uses": ["./base.klib"],
    "types": {"ship": {"category": "ship", "score": 2}})"));
  folder.write("lib/common.klib", library_with(R"("uses": ["a.klib", "b.klib"])"));
  const std::string path = folder.write("one.json", library_user);

  const Level level = load_level(path)->level;
  CHECK(level.root["triggers"].items().size() == 1);
  CHECK(level.root["types"]["ship"]["score"] == Value(2));
  const std::vector<Problem> problems = located_problems(path);
  REQUIRE(problems.size() == 1);
  CHECK((problems[0].code == "library-clash" && problems[0].file == folder / "lib/common.klib"));
}

TEST_CASE("uses is an unknown key in format 1, and needs rules 2 in format 2") {
  const testing::TempFolder folder;
  folder.write("common.klib", library_with(R"("types": {"ship": {"category": "ship"}})"));
  const std::string rest = R"(, "uses": ["common.klib"], "field": {"size": [9, 9]}})";

  const std::string old = folder.write("old.json", R"({"format": 1)" + rest);
  CHECK(type_names(load_level(old)->level).empty());
  CHECK(located_problems(old).at(0).code == "unknown-key");
  CHECK(located_problems(folder.write("b.json", R"({"format": 2)" + rest)).at(0).code ==
        "needs-upgrade");
}

}  // namespace kasuri
