#include "shared/format/level_file.hpp"

#include "runtime/stage/check.hpp"
#include "shared/check/asset_check.hpp"
#include "shared/check/validate.hpp"
#include "shared/format/files.hpp"
#include "shared/format/pack_file.hpp"
#include "shared/level/starter.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace kasuri {

namespace {

std::string example_text() {
  return read_file(testing::source_path("tests/shared/example-level.json")).value();
}

std::string example_with(const std::string& from, const std::string& to) {
  std::string text = example_text();
  const std::size_t at = text.find(from);
  REQUIRE(at != std::string::npos);
  return text.replace(at, from.size(), to);
}

std::string saved_again(const std::string& text) {
  const auto file = parse_level(text, "a.json");
  return file ? write_level(file->level) : describe(file.error());
}

/// Every message about a text, a line each.
std::string messages_about(const std::string& text) {
  const auto file = parse_level(text, "a.json");
  if (!file) return describe(file.error());

  std::vector<Problem> problems = validate(file->level);
  problems.insert(problems.end(), file->problems.begin(), file->problems.end());
  locate(problems, file->source);
  std::string all;
  for (const Problem& problem : problems) {
    all += (all.empty() ? "" : "\n") + describe(problem);
  }
  return all;
}

}  // namespace

TEST_CASE("loading and then saving changes no byte") {
  CHECK(saved_again(example_text()) == example_text());
  for (const std::string& path : testing::sample_levels()) {
    CHECK(saved_again(*read_file(path)) == *read_file(path));
  }
}

TEST_CASE("moving one object changes one line") {
  const Level level = parse_level(example_text(), "a.json")->level;
  CHECK(write_level(with_value(level, Place() / "objects" / 3 / "at", Vec2{121.5, 80})) ==
        example_with("[120, 80]", "[121.5, 80]"));
}

TEST_CASE("unknown keys, long numbers and mistakes survive a save") {
  const auto [from, to] = GENERATE(table<std::string, std::string>({
      {R"("health": 2})", R"("health": 2, "mine": {"z": 1, "a": [null]}})"},
      {R"(  "field")",
       "  \"meta\": {\"id\": 123456789012345678901234, \"n\": -9007199254740993},\n  \"field\""},
      {R"("at": [200, 160])", R"("at": "200, 160")"},
      {R"("id": "w2c7", )", ""},
      {R"("health": 2})", R"("health": 1})"},
      {"Ship and bar", R"(弾幕 é %s ## \"x\" \\ \u0001)"},
  }));
  CHECK(saved_again(example_with(from, to)) == example_with(from, to));
}

TEST_CASE("files as people save them load as the clean file does") {
  const std::string clean = example_text();
  std::string crlf;
  std::string utf16_little = "\xff\xfe";
  std::string utf16_big = "\xfe\xff";
  for (const char c : clean) {
    crlf += c == '\n' ? "\r\n" : std::string(1, c);
    utf16_little += {c, '\0'};
    utf16_big += {'\0', c};
  }

  for (const std::string& text :
       {"\xef\xbb\xbf" + clean, crlf, utf16_little, utf16_big, "// note\n" + clean + "/* \" */",
        example_with("[280, 160]}", "[280, 160,],}, // the last"),
        example_with(R"("lives": 3)", R"("lives": 3.0)"),
        example_with(R"("id": "k3f9", "type": "ship")", R"("type": "ship", "id": "k3f9")"),
        example_with(R"("format": 1,)", "").insert(clean.size() - 15, R"(,"format":1)")}) {
    CHECK(saved_again(text) == clean);
  }
  CHECK(parse_level("// note\n" + clean, "a.json")->source.had_comments);
  CHECK_FALSE(parse_level(example_with("Ship and bar", "a // b"), "a.json")->source.had_comments);
}

TEST_CASE("objects that two branches added load when a merge keeps both sides") {
  const std::string ours = R"(,
    {"id": "ours", "type": "drone", "at": [1, 1]})";
  const std::string theirs = R"(
    {"id": "theirs", "type": "drone", "at": [2, 2]})";
  const std::string merged = example_with("[280, 160]}", "[280, 160]}" + ours + theirs);

  CHECK(messages_about(merged).starts_with("a.json:34:5: warning: a comma is missing"));
  CHECK(saved_again(merged) == example_with("[280, 160]}", "[280, 160]}" + ours + "," + theirs));
}

TEST_CASE("backslashes in paths become slashes") {
  const auto file = parse_level(example_with(R"("lives": 3)", R"("music": "a\\b.OGG")"), "a.json");
  CHECK(file->level.root["music"].text() == "a/b.OGG");
}

TEST_CASE("a problem gives its line, column and path") {
  CHECK(messages_about(example_with(R"([{"radius": 12}])", R"([{"radius": -3}])")) ==
        "a.json:29:78: error: objects[4].hitboxes[0].radius is -3, but must be above 0");
  CHECK(messages_about(example_with(R"("lives")", R"("livse")")) ==
        R"(a.json:6:3: warning: unknown key "livse"; did you mean "lives"?)");
}

TEST_CASE("a message names the cause") {
  const auto [from, to, expected] = GENERATE(table<std::string, std::string, std::string>({
      {"Ship and bar", "caf\xe9", "4:15: error: the text is not UTF-8"},
      {R"("lives": 3,)", R"("lives": 3, "lives": 4,)", R"(6:15: error: duplicate key "lives")"},
      {"w8d1", "w2c7", "a duplicate of the id of objects[5]"},
      {R"(  "lives")", "<<<<<<< HEAD\n  \"lives\"", "6:1: error: this is a merge conflict marker"},
      {"  ]\n}\n", "", "the file is cut off"},
      {R"("lives": 3)", R"("lives": "3")", "write 3, without quotes"},
      {R"("health": 2)", R"("health": 2,5)", "decimal comma"},
      {R"("health": 2)", R"("health": "2,5")", "write 2.5, without quotes"},
      {"[200, 160]", "[200,5, 160]", "decimal comma"},
      {R"("type": "drone")", R"("type": "Drone")", R"(no such type; did you mean "drone"?)"},
      {R"("break")", R"("braek")", R"(did you mean "break"?)"},
      {R"(["bar"])", R"(["bra"])", R"(nothing has that category; did you mean "bar"?)"},
      {R"("lives": 3,)", R"("lives": 3)", "7:3: error: a comma is missing"},
      {R"("lives": 3)", R"("lives": 2.5)", "must be a whole number"},
      {R"("lives": 3)", R"("lives": NaN)", R"("NaN" is not JSON)"},
      {"Ship and bar", R"(art\ship)", "a backslash in text must be doubled"},
      {R"("format": 1)", R"("format": 3)", "2:13: error: format is 3, which is newer"},
      {R"("rules": 1)", R"("rules": 3)", "rules is 3, which is newer"},
      {R"({"radius": 12})", "{}", R"(must have "radius" or "box")"},
      {R"("category": "ball", )", "", "types.ball.category is missing"},
      {"[2, -4]", "[2, -4000]", "velocity[1] is -4000, but must be at least -1000"},
      {R"("Ship and bar")", std::string(100, '['), "nested too deeply"},
  }));
  const std::string messages = messages_about(example_with(from, to));
  INFO(messages);
  CHECK(messages.find(expected) != std::string::npos);
}

TEST_CASE("another kind of file is named for what it is") {
  const auto [text, expected] = GENERATE(table<std::string, std::string>({
      {"", "the file is empty"},
      {"[1, 2]", "not a level"},
      {"\x89PNG\r\n", "a PNG image"},
      {"<?xml version=\"1.0\"?><bulletml/>", "a BulletML file"},
      {R"({"tiledversion": "1.8", "layers": []})", "a Tiled map"},
      {R"({"format": 1, "kind": "pack", "levels": []})", "not a level, but a pack"},
  }));
  CHECK(messages_about(text).find(expected) != std::string::npos);
}

TEST_CASE("all of a level's problems are reported at once, and their fixes mend it") {
  std::string text = example_with(R"("lives": 3)", R"("lives": "3")");
  text.replace(text.find("w8d1"), 4, "w2c7");
  text.replace(text.find("\"health\": 3"), 11, "\"helth\": 3");

  Level level = parse_level(text, "a.json")->level;
  const std::vector<Problem> problems = validate(level);
  REQUIRE(problems.size() == 3);
  for (const Problem& problem : problems) {
    level = with_changes(level, problem.fix.value().changes);
  }
  CHECK(validate(level).empty());
  CHECK(level.root["types"]["drone"]["health"] == Value(3));
}

TEST_CASE("too many objects are refused before they are parsed") {
  std::string text = R"({"format": 1, "objects": [)";
  for (int i = 0; i < 1'000'001; ++i) {
    text += "{},";
  }
  CHECK(parse_level(text, "a.json").error().code == "limit");
}

TEST_CASE("a large file with too many of something is refused by its text") {
  const auto refusal_of = [](std::string text, const char* entry, int count) {
    for (int i = 0; i < count; ++i) {
      text += entry;
    }
    return parse_level(text, "a.json").error().message;
  };
  CHECK(refusal_of(R"({"types": {)", R"("a": {},)", 300'000) ==
        R"("types" has too many entries: the limit is 10000)");
  CHECK(refusal_of(R"({"types": {"a": /* ] */ {"zones": [)", "{},", 300'000)
            .starts_with(R"("zones" has too many)"));
  CHECK(refusal_of(R"({"types": {"a": {"meta": [)", "{},", 300'000).find("too many") ==
        std::string::npos);
}

TEST_CASE("newer rules, and a kind that is not known, are refused for what they are") {
  CHECK(parse_level(example_with("\"rules\": 1", "\"rules\": 3"), "a").error().code ==
        "newer-format");
  CHECK(parse_pack(R"({"format": 1, "kind": "Pack", "levels": ["a"]})", "a")
            .error()
            .message.ends_with("did you mean \"pack\"?"));
}

TEST_CASE("an id that play would give to something else is a duplicate") {
  const auto is_refused = [](const char* id) {
    const Value wave = Value::record({{"wave", Value::record({{"count", 3}})}});
    const std::vector<Object> objects{
        {id, "drone", {}, {}}, {"a", "drone", {}, wave}, {"b", "drone", {}, {}}};
    return has_errors(validate(Level{starter_level().root, ObjectList(objects)}));
  };
  for (const char* id : {"a#2", "a#3", "~0123456789ab"}) {
    CHECK(is_refused(id));
  }
  for (const char* id : {"a#1", "a#4", "a#02", "a##2", "b#2", "~me"}) {
    CHECK_FALSE(is_refused(id));
  }
}

TEST_CASE("a missing file's suggestion is for the first part of its path that is missing") {
  const testing::TempFolder folder;
  folder.write("art/ship.png", "");
  CHECK(suggested_file(folder / "art/Ship.png") == "; did you mean \"ship.png\"?");
  CHECK(suggested_file(folder / "Art/ship.png") == "; did you mean \"art\"?");
  CHECK(suggested_file(folder / "art/ship.png").empty());
}

TEST_CASE("types that would fill memory with their phases and overrides are refused") {
  const Value point = Value::record({{"to", Vec2{1, 1}}});
  const Value phase = Value::record({{"after", 1}});
  Level level = with_value(starter_level(), Place() / "types" / "drone" / "path",
                           Value::record({{"points", Value::list(std::vector(1000, point))}}));
  level = with_value(level, Place() / "types" / "drone" / "phases",
                     Value::list(std::vector(32, phase)));

  const auto with_drones = [&](int different) {
    std::vector<Object> drones;
    drones.reserve(200);
    for (int i = 0; i < 200; ++i) {
      drones.push_back({std::to_string(i), "drone", {}, Value::record({{"score", i % different}})});
    }
    return Level{level.root, ObjectList(std::move(drones))};
  };
  CHECK(validate(with_drones(10)).empty());

  const std::vector<Problem> problems = validate(with_drones(200));
  REQUIRE(problems.size() == 1);
  CHECK(problems[0].code == "limit");
  CHECK(problems[0].place.text() == "types");
}

TEST_CASE("the starter level and every sample have no problems") {
  CHECK(validate(starter_level()).empty());
  for (const std::string& path : testing::sample_levels()) {
    const Level level = load_level(path)->level;
    for (const Problem& problem : check(level, load_assets(level, folder_of(path)))) {
      FAIL_CHECK(path << ": " << problem.message);
    }
  }
}

TEST_CASE("a missing picture is a warning, and a missing pattern an error") {
  const testing::TempFolder folder;
  folder.write("Ship.png", "");
  Level level =
      with_value(starter_level(), Place() / "types" / "ship" / "sprite" / "image", "ship.png");
  level = with_value(level, Place() / "types" / "drone" / "weapons" / 0 / "pattern", "a.xml");

  const auto problems = asset_problems(level, load_assets(level, folder.path()));
  REQUIRE(problems.size() == 2);
  CHECK(problems[0].severity == Severity::warning);
  CHECK(problems[0].message.ends_with(R"(the file is missing; did you mean "Ship.png"?)"));
  CHECK(problems[1].severity == Severity::error);
}

TEST_CASE("a pack keeps its keys through a save") {
  const std::string text = *read_file(testing::source_path("levels/arcade.kpack"));
  const auto file = parse_pack(text, "a.kpack");
  CHECK(file->problems.empty());
  CHECK(write_pack(file->pack) == text);
  CHECK(has_errors(parse_pack(R"({"format": 1, "kind": "pack", "levels": [3]})", "a")->problems));
}

}  // namespace kasuri
