#include <filesystem>

#include "editor/cli/subcommands.hpp"
#include "shared/format/files.hpp"
#include "shared/format/json.hpp"
#include "shared/format/pack_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/small_disk.hpp"

namespace kasuri {

namespace {

struct Said {
  int status = 0;
  std::string out;
  std::string err;

  Value json() const { return parse_json(out, "out").value().value; }
};

Said kasuri_says(const std::vector<std::string>& words) {
  Said said;
  said.status = run_command_line(words, {[&](std::string_view text) { said.out += text; },
                                         [&](std::string_view text) { said.err += text; }});
  return said;
}

std::string example_path() {
  return testing::source_path("tests/shared/example-level.json");
}

std::string edited_example(const testing::TempFolder& folder, const std::string& from,
                           const std::string& to) {
  std::string text = *read_file(example_path());
  return folder.write("レベル 1.JSON", text.replace(text.find(from), from.size(), to));
}

/// Writes `game/levels/gun.json`, which fires `game/patterns/a.xml`.
std::string gun_with_pattern(const testing::TempFolder& folder) {
  folder.write("game/patterns/a.xml",
               "<bulletml><action label='top'><fire><bullet/></fire></action></bulletml>");
  return folder.write("game/levels/gun.json", R"({"format": 1, "field": {"size": [99, 99]},
"types": {"orb": {"category": "enemy_bullet"},
  "gun": {"category": "enemy", "weapons": [{"bullet": "orb", "pattern": "../patterns/a.xml"}]}},
"objects": [{"id": "g", "type": "gun", "at": [50, 50]}]})");
}

}  // namespace

TEST_CASE("check names what is wrong with a pack's face, and only in format 2") {
  const testing::TempFolder folder;
  folder.write("a.json", R"({"format": 2, "rules": 2, "field": {"size": [99, 99]},
    "counters": {"power": {}}})");
  folder.write("web.ttf", "wOFF....");
  folder.write("cut.png", testing::media_file("cut.png"));
  const auto check = [&](const std::string& format) {
    const std::string text = R"({"kind": "pack", "levels": ["a.json"], "font": "web.ttf",
      "carry": ["powr"], "format": )" +
                             format + R"(, "cards": [
      {"when": "before_level", "level": "b.json", "image": "cut.png", "music": "gone.ogg"}]})";
    return kasuri_says({"check", folder.write("all.kpack", text)}).out;
  };

  CHECK(check("1").find(R"(unknown key "font": it needs format 2)") != std::string::npos);
  CHECK(check("1").find("WOFF") == std::string::npos);
  CHECK(kasuri_says({"fmt", folder / "all.kpack"}).status == exit_done);
  CHECK(load_pack(folder / "all.kpack").value().pack.format == 1);

  const std::string said = check("2");
  for (const char* part : {R"(warning: font is "web.ttf", but it is a WOFF font)",
                           R"(no level has such a counter; did you mean "power"?)",
                           R"(cards[0].level is "b.json", but the pack has no such level)",
                           R"(cards[0].image is "cut.png", but)",
                           R"(cards[0].music is "gone.ogg", but the file is missing)"}) {
    CAPTURE(said, part);
    CHECK(said.find(part) != std::string::npos);
  }
}

TEST_CASE("fmt gives each item of a pack's HUD a line, and a pack can name its schema") {
  const testing::TempFolder folder;
  folder.write("a.json", R"({"format": 1, "field": {"size": [99, 99]}})");
  const std::string pack = folder.write("all.kpack", R"({"format": 2, "kind": "pack",
    "hud": {"items": [{"show": "score"}, {"show": "lives"}], "right": 90},
    "levels": ["a.json"], "$schema": "pack.schema.json"})");

  CHECK(kasuri_says({"check", "--strict", pack}).status == exit_done);
  CHECK(kasuri_says({"fmt", pack}).status == exit_done);
  CHECK(folder.read("all.kpack") == R"({
  "$schema": "pack.schema.json",
  "format": 2,
  "kind": "pack",
  "levels": [
    "a.json"
  ],
  "hud": {"right": 90, "items": [
    {"show": "score"},
    {"show": "lives"}
  ]}
}
)");
  CHECK(kasuri_says({"schema", "pack"}).json()["properties"].has("hud"));
}

TEST_CASE("run starts counters as it is told, or as a pack's menu does") {
  const testing::TempFolder folder;
  const std::string level = folder.write("a.json", R"({"format": 2, "rules": 2,
    "field": {"size": [99, 99]}, "counters": {"rank": {}, "power": {"max": 3}}})");
  const std::string pack = folder.write("all.kpack", R"({"format": 2, "kind": "pack",
    "levels": ["a.json"], "menu": [{"counter": "rank", "choices": [{"label": "A", "value": 7}]}]})");

  const Value counters = kasuri_says({"run", "--counter", "rank=-1.5", "--counter", "power=9",
                                      level, "--ticks", "1", "--json"})
                             .json()["counters"];
  CHECK(counters["rank"] == Value(-1.5));
  CHECK(counters["power"] == Value(3));
  CHECK(kasuri_says({"run", pack, "--ticks", "1", "--json"})
            .json()["levels"]
            .item(0)["counters"]["rank"] == Value(7));
  CHECK(kasuri_says({"run", level, "--counter", "rnak=1"}).status == exit_usage);
  CHECK(kasuri_says({"run", level, "--counter", "rank"}).status == exit_usage);
}

TEST_CASE("with --carry, a pack is one game, which ends at the first level that is not won") {
  const testing::TempFolder folder;
  folder.write("a.json", R"({"format": 2, "rules": 2, "field": {"size": [99, 99]},
    "counters": {"power": {}, "local": {}}, "triggers": [
      {"when": {"tick": 1}, "do": [{"add": "power"}, {"add": "local"}, {"add": "score"}]},
      {"when": {"tick": 2}, "if": "power < 3", "do": [{"win": {}}]},
      {"when": {"tick": 3}, "do": [{"lose": {}}]}]})");
  const std::string pack = folder.write("all.kpack", R"({"format": 2, "kind": "pack", "lives": 7,
    "levels": ["a.json", "a.json", "a.json", "a.json"], "carry": ["power"]})");

  const Value game =
      kasuri_says({"run", pack, "--carry", "--json", "--record", folder / "r"}).json();
  REQUIRE(game["levels"].items().size() == 3);
  CHECK(game["wins"] == Value(2));
  CHECK(game["levels"].item(1)["lives"] == Value(7));
  CHECK(game["levels"].item(2)["score"] == Value(3));
  CHECK(json_line(game["levels"].item(2)["counters"]) == R"({"power": 3, "local": 1})");
  CHECK(kasuri_says({"verify", folder / "r/a-3.kreplay"}).status == exit_done);
  CHECK(kasuri_says({"run", folder / "a.json", "--carry"}).status == exit_usage);
}

TEST_CASE("a library is checked, formatted and upgraded, and its problems have its own lines") {
  const testing::TempFolder folder;
  const std::string library = folder.write("common.klib", R"({"kind": "library", "format": 2,
"types": {"rock": {"category": "enemy"}}})");
  CHECK(kasuri_says({"check", "--strict", library}).status == exit_done);
  CHECK(kasuri_says({"upgrade", "--check", library}).status == exit_done);
  CHECK(kasuri_says({"fmt", "--check", library}).status == exit_failed);
  CHECK(kasuri_says({"fmt", library}).status == exit_done);
  CHECK(folder.read("common.klib").starts_with("{\n  \"format\": 2,\n  \"kind\": \"library\","));
  CHECK(kasuri_says({"schema", "library"}).json()["title"] == Value("Kasuri library"));

  folder.write("common.klib", R"({"kind": "library", "format": 2,
"types": {"rock": {"category": "enemy", "health": "many"}}})");
  const Value problem = kasuri_says({"check", "--json", library}).json()["problems"].item(0);
  CHECK((problem["file"] == Value(library) && problem["line"] == Value(2)));

  folder.write("common.klib", R"({"kind": "Library", "format": 2, "types": {}})");
  CHECK(kasuri_says({"check", library}).out.find(R"(must have "kind": "library")") !=
        std::string::npos);
}

TEST_CASE("bots, sweeps and verify run over each level of a pack") {
  const testing::TempFolder folder;
  const auto write_common = [&](const std::string& radius) {
    folder.write("common.klib", R"({"format": 2, "kind": "library", "types": {
"ship": {"category": "ship", "control": {}, "hitboxes": [{"radius": )" +
                                    radius + R"(}]},
"rock": {"category": "enemy", "velocity": [0, 5], "hitboxes": [{"radius": 5}]}},
"collisions": [{"who": "enemy", "hits": ["ship"], "effect": "damage"}]})");
  };
  write_common("2");
  for (const std::string gap : {"10", "20"}) {
    folder.write(gap + ".json", R"({"format": 2, "rules": 2, "uses": ["common.klib"], "lives": 1,
"field": {"size": [99, 99]}, "win": {"survive": 20}, "lose": {"lost": ["ship"]}, "objects": [
{"id": "s", "type": "ship", "at": [0, 50]}, {"id": "r", "type": "rock", "at": [)" +
                                    gap + ", 0]}]}");
  }
  const std::string pack = folder.write(
      "game.kpack", R"({"format": 1, "kind": "pack", "levels": ["10.json", "20.json"]})");

  const Said run = kasuri_says({"run", pack, "--bot", "idle", "--json", "--record", folder / "r"});
  CHECK(run.json()["wins"] == Value(2));
  CHECK(run.json()["levels"].item(1)["hash"] ==
        kasuri_says({"run", folder / "20.json", "--json"}).json()["hash"]);

  // A radius of 8 closes a gap of 10 px with the rock's 5, and not one of 20.
  const Value levels =
      kasuri_says({"tune", pack, "--field", "/types/ship/hitboxes/0/radius", "--from", "2", "--to",
                   "8", "--step", "6", "--bot", "idle", "--json"})
          .json()["levels"];
  CHECK(levels.item(0)["rows"].item(1)["losses"] == Value(1));
  CHECK(levels.item(1)["rows"].item(1)["wins"] == Value(1));

  write_common("8");
  const Said verified = kasuri_says(
      {"verify", folder / "r/20.kreplay", folder / "r/10.kreplay", "--level", pack, "--json"});
  const Value replays = verified.json()["replays"];
  CHECK(verified.status == exit_failed);
  CHECK((replays.item(0)["passed"].flag() && !replays.item(1)["passed"].flag()));
  CHECK(replays.item(1)["level"] == Value(folder / "10.json"));

  CHECK(kasuri_says({"run", folder / "10.json", "--record", folder / "common.klib"}).status ==
        exit_failed);
  CHECK(
      kasuri_says({"export", folder / "10.json", "--to", "tiled", "-o", folder / "m.tmj"}).status ==
      exit_done);
  CHECK(folder.read("m.tmj").find("klib") == std::string::npos);

  std::filesystem::remove(folder / "common.klib");
  CHECK(kasuri_says({"verify", folder / "r/10.kreplay"}).status == exit_done);
}

TEST_CASE("wrong usage exits 2 with a message, and help exits 0") {
  using Words = std::vector<std::string>;
  for (const Words& words :
       {Words{}, Words{"chek"}, Words{"check"}, Words{"run", "a", "--ticks", "-1"},
        Words{"run", "a", "--bot", "exprt"}, Words{"run", "a", "--what"}, Words{"run", "a", "b"},
        Words{"run", "a", "--bot", "idle", "--inputs", "b"}}) {
    const Said said = kasuri_says(words);
    CHECK((said.status == exit_usage && said.out.empty() && !said.err.empty()));
  }
  CHECK(kasuri_says({"run", "--help"}).out.find("--ticks") != std::string::npos);
  CHECK(kasuri_says({"--version"}).status == exit_done);
}

TEST_CASE("check fails on errors, and on warnings only when strict") {
  const testing::TempFolder folder;
  CHECK(kasuri_says(
            {"check", example_path(), testing::source_path("levels/arcade.kpack"), "--strict"})
            .status == exit_done);
  CHECK(kasuri_says({"check", folder / "none.json", example_path()}).status == exit_failed);

  const std::string path = edited_example(folder, "\"lives\"", "\"livse\"");
  CHECK(kasuri_says({"check", path}).status == exit_done);
  const Said strict = kasuri_says({"check", "--strict", "--json", path});
  CHECK(strict.status == exit_failed);
  CHECK(strict.json()["problems"].item(0)["pointer"].text() == "/livse");
  CHECK(strict.json()["problems"].item(0)["line"] == Value(6));
}

TEST_CASE("fmt rewrites a file with its comments, and leaves a newer or broken one alone") {
  const testing::TempFolder folder;
  const std::string path = edited_example(folder, "\"lives\": 3,", "\"lives\":3.0, // three");
  CHECK(kasuri_says({"fmt", "--check", path}).status == exit_failed);
  CHECK(kasuri_says({"fmt", path}).status == exit_done);
  const testing::TempFolder other;
  const std::string expected = edited_example(other, "\"lives\": 3,", "\"lives\": 3, // three");
  CHECK(*read_file(path) == *read_file(expected));
  CHECK(kasuri_says({"fmt", "--check", path}).status == exit_done);

  for (const char* head : {"\"format\":3,", "\"format\":1,\"format\":1,"}) {
    const std::string before = *read_file(edited_example(folder, "\"format\": 1,", head));
    CHECK(kasuri_says({"fmt", path}).status == exit_failed);
    CHECK(*read_file(path) == before);
  }
}

TEST_CASE("fmt and upgrade change none of their files when one does not fit") {
  const testing::TempFolder folder;
  const std::string small = gun_with_pattern(folder);
  const std::string large = edited_example(folder, "\"lives\": 3,", "\"lives\":3,");
  const auto before = testing::all_below(folder.path());

  for (const char* command : {"fmt", "upgrade"}) {
    const Said said =
        testing::with_room_for(600, [&] { return kasuri_says({command, small, large}); });
    CHECK((said.status == exit_failed && said.out.empty()));
    CHECK(said.err.find("file too large") != std::string::npos);
    CHECK(testing::all_below(folder.path()) == before);
  }
}

TEST_CASE("a run is not recorded over its pattern, or over the replay that it plays") {
  const testing::TempFolder folder;
  const std::string level = gun_with_pattern(folder);
  const std::string replay = folder / "a.kreplay";
  REQUIRE(kasuri_says({"run", level, "--ticks", "9", "--record", replay}).status == exit_done);
  const auto before = testing::all_below(folder.path());

  for (const std::string& read : {folder / "game/patterns/a.xml", replay}) {
    const Said said =
        kasuri_says({"run", level, "--ticks", "5", "--inputs", replay, "--record", read});
    CHECK(said.status == exit_failed);
    CHECK(testing::all_below(folder.path()) == before);
  }
}

TEST_CASE("a level behind a linked folder finds the files beside its real one") {
  const testing::TempFolder folder;
  gun_with_pattern(folder);
  std::filesystem::create_directory_symlink("game/levels", folder / "link");
  const std::string level = folder / "link/gun.json";

  CHECK(kasuri_says({"check", level}).status == exit_done);
  CHECK(kasuri_says({"run", level, "--ticks", "5"}).status == exit_done);
  CHECK(kasuri_says({"export", level, "--to", "tiled", "--allow-outside", "-o", folder / "a.tmj"})
            .status == exit_done);
}

TEST_CASE("a pack of too many levels is refused before any of them is read") {
  const testing::TempFolder folder;
  Pack pack;
  pack.levels.assign(most_pack_levels + 1, folder.write("broken.json", "{"));
  const std::string path = folder.write("a.kpack", write_pack(pack));

  for (const Said& said : {kasuri_says({"check", path}), kasuri_says({"upgrade", path}),
                           kasuri_says({"export", path, "--to", "png", "-o", folder / "a.png"})}) {
    CHECK(said.status == exit_failed);
    CHECK((said.out + said.err).find("cut off") == std::string::npos);
  }
}

TEST_CASE("run prints the world and its events as JSON") {
  const Value run =
      kasuri_says({"run", example_path(), "--ticks", "2", "--json", "--events"}).json();
  CHECK(json_line(run.without("events").without("objects").without("hash")) ==
        R"({"ticks": 2, "outcome": "playing", "score": 0, "lives": 3, "contacts": 0, )"
        R"("counters": {}, "camera": [0, 0]})");
  CHECK(json_line(run["objects"].item(2)) ==
        R"({"id": "b1m8", "type": "ball", "at": [244, 392], "velocity": [2, -4], "health": 1})");
  CHECK(json_line(run["events"].item(0).without("other")) ==
        R"({"tick": 1, "kind": "fire", "who": "e5q4", "angle": 160, "speed": 2})");
  CHECK(run["events"].item(0)["other"] == run["objects"].item(8)["id"]);
}

TEST_CASE("import prints its levels and what it left out as JSON") {
  const testing::TempFolder folder;
  const std::string map =
      folder.write("a.tmx", "<map width='1' height='1' tilewidth='8' tileheight='8' future='1'/>");
  const Value json = kasuri_says({"import", map, "-o", folder / "out", "--json"}).json();
  CHECK(json["levels"] == Value::list({folder / "out/a.json"}));
  CHECK(json["problems"].item(0)["code"] == "not-imported");
  CHECK(json["problems"].item(0)["message"].text().starts_with("the map's \"future\" is not used"));
}

TEST_CASE("a lost game still exits 0") {
  const Said said = kasuri_says({"run", example_path(), "--json"});
  CHECK((said.status == exit_done && said.json()["outcome"].text() == "lost"));
}

TEST_CASE("a recorded run verifies, plays again, and guards an edited level") {
  const testing::TempFolder folder;
  const std::string replay = folder / "run.kreplay";
  const Value recorded = kasuri_says({"run", example_path(), "--bot", "expert", "--seed", "5",
                                      "--record", replay, "--json"})
                             .json();
  REQUIRE(recorded["outcome"].text() == "won");
  CHECK(kasuri_says({"verify", replay}).status == exit_done);
  CHECK(kasuri_says({"run", example_path(), "--inputs", replay, "--json"}).json() == recorded);

  // A bot's inputs are still a bot's when they are recorded again.
  kasuri_says({"run", example_path(), "--inputs", replay, "--record", folder / "again.kreplay"});
  CHECK(folder.read("again.kreplay") == folder.read("run.kreplay"));

  CHECK(kasuri_says({"verify", replay, "--level",
                     edited_example(folder, "\"score\": 10}", "\"score\": 11}")})
            .status == exit_done);
  const Said broken = kasuri_says(
      {"verify", replay, "--level", edited_example(folder, "\"health\": 3", "\"health\": 3000")});
  CHECK(broken.status == exit_failed);
  CHECK(broken.err.find("differs first on tick 1") != std::string::npos);
}

TEST_CASE("runaway content exits 1 with the weapon's line") {
  const testing::TempFolder folder;
  const Said said = kasuri_says(
      {"run",
       edited_example(folder, R"("size": [10, 10], "hitboxes")",
                      R"("weapons": [{"bullet": "orb", "every": 1, "count": 9}], "hitboxes")")});
  CHECK(said.status == exit_failed);
  CHECK(said.err.find(":13:53: error: types.orb.weapons[0] makes") != std::string::npos);
}

TEST_CASE("upgrade raises a pack's levels once, and lists what will play differently") {
  const testing::TempFolder folder;
  const std::string old =
      "// Mine.\n" + read_file(testing::source_path("tests/faults/path-ball.json")).value();
  const std::string level = folder.write("ball.json", old);
  const std::string pack = folder.write(
      "a.kpack", R"({"format": 1, "kind": "pack", "title": "A", "levels": ["ball.json"]})");

  const Said dry = kasuri_says({"upgrade", "--check", "--json", pack, level});
  CHECK(dry.status == exit_failed);
  REQUIRE(dry.json()["levels"].items().size() == 1);
  CHECK(dry.json()["levels"].item(0)["differences"].item(1)["pointer"] == Value("/types/e/path"));
  CHECK(folder.read("ball.json") == old);

  const Said said = kasuri_says({"upgrade", pack});
  CHECK(said.status == exit_done);
  CHECK(said.out.find("a bounce reflects the rest of its path") != std::string::npos);
  CHECK(folder.read("ball.json").starts_with("// Mine.\n{\"format\": 2, \"rules\": 2, \"field\""));
  CHECK(kasuri_says({"upgrade", "--check", level}).status == exit_done);
}

TEST_CASE("upgrade does not pass over a pattern that it cannot read") {
  const testing::TempFolder folder;
  const std::string text =
      read_file(testing::source_path("tests/faults/repeat-several.json")).value();
  const Said said = kasuri_says({"upgrade", folder.write("a.json", text)});
  CHECK(said.status == exit_failed);
  CHECK(said.err.find("repeat-several.xml") != std::string::npos);
  CHECK(folder.read("a.json") == text);
}

TEST_CASE("upgrade leaves a level with errors as it is, and goes on to the next") {
  const testing::TempFolder folder;
  const std::string broken = edited_example(folder, "\"lives\": 3", "\"lives\": -3");
  const std::string before = read_file(broken).value();
  const std::string sound = folder.write("b.json", read_file(example_path()).value());

  const Said said = kasuri_says({"upgrade", broken, sound});
  CHECK(said.status == exit_failed);
  CHECK(said.err.find("lives is -3") != std::string::npos);
  CHECK(read_file(broken) == before);
  CHECK(parse_json(folder.read("b.json"), "b")->value["rules"] == Value(2));
}

}  // namespace kasuri
