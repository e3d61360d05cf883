#include "shared/level/upgrade.hpp"

#include "shared/check/validate.hpp"
#include "shared/format/upgrade_text.hpp"
#include "tests/support/catch.hpp"

namespace kasuri {
namespace {

/// A level with one row, which has these keys too.
Level level_with_row(const std::string& versions, const std::string& keys) {
  return parse_level("{" + versions + R"(, "field": {"size": [9, 9]}, "categories": {"a": {}},
      "collisions": [{"who": "a", "hits": ["a"], "effect": "graze", )" +
                         keys + "}]}",
                     "a")
      .value()
      .level;
}

std::string raised_text(const std::string& text) {
  const LevelFile file = parse_level(text, "a").value();
  return upgraded_text(text, file, upgraded(file.level));
}

}  // namespace

TEST_CASE(
    "in format 1 a newer key is unknown, whatever it holds, and the warning says what it needs") {
  const Level level =
      level_with_row(R"("format": 1)", R"("mine": 1, "once": "upon a time", "score": 5)");
  const std::vector<Problem> problems = validate(level);
  REQUIRE(problems.size() == 2);
  CHECK((problems[1].code == "unknown-key" && problems[1].severity == Severity::warning));
  CHECK(problems[1].message.find("needs format 2") != std::string::npos);

  // It is written where it always was, after the known keys.
  CHECK(write_level(level).find(R"("score": 5, "mine": 1, "once": "upon a time")") !=
        std::string::npos);
}

TEST_CASE("a key that changes play is an error under rules 1, which its fix mends") {
  const Level level = level_with_row(R"("format": 2)", R"("once": true)");
  const std::vector<Problem> problems = validate(level);
  REQUIRE(problems.size() == 1);
  CHECK((problems[0].code == "needs-upgrade" && problems[0].severity == Severity::error));
  CHECK(validate(with_changes(level, problems[0].fix.value().changes)).empty());
}

TEST_CASE("an upgrade moves the user's own key into meta, and keeps what is there") {
  const std::string key = "collisions[0].once";
  const Level level = level_with_row(R"("format": 1)", R"("once": "upon a time")");
  const Upgraded plain = upgraded(level);
  CHECK(validate(plain.level).empty());
  CHECK(plain.level.root["meta"] == Value::record({{key, "upon a time"}}));
  CHECK(plain.moved.size() == 1);

  CHECK(upgraded(with_value(level, Place() / "meta", "a note")).level.root["meta"] ==
        Value::record({{"meta", "a note"}, {key, "upon a time"}}));
  CHECK(upgraded(with_value(level, Place() / "meta" / key, 1)).level.root["meta"] ==
        Value::record({{key, 1}, {key + "_", "upon a time"}}));
  CHECK(upgraded(plain.level).level == plain.level);
}

TEST_CASE("raising a file's versions changes nothing else in its text") {
  CHECK(raised_text("{\r\n\t\"format\": 1, // \"rules\": 1\r\n\t\"types\": {},\r\n}") ==
        "{\r\n\t\"format\": 2,\r\n\t\"rules\": 2, // \"rules\": 1\r\n\t\"types\": {},\r\n}");
  CHECK(raised_text(R"({"meta": {"rules": 7}, "types": {}, "format": 1})") ==
        R"({"meta": {"rules": 7}, "types": {}, "format": 2, "rules": 2})");
  CHECK(raised_text(R"({"rules": 1.0 /* é */, "types": {}, "format":1})") ==
        R"({"rules": 2 /* é */, "types": {}, "format":2})");
}

TEST_CASE("an upgrade makes upright just those hitboxes that would begin to turn") {
  const std::string text = R"({"format": 1, // Mine
    "types": {
      "still": {"category": "a", "hitboxes": [{"box": [4, 8]}]},
      "needle": {"category": "a", "art": "needle", "hitboxes": [{"radius": 2}, {"box": [4, 8], /* Long */ }]},
      "door": {"category": "a", "hitboxes": [{"radius": 2, "offset": [5, 0]}]},
      "boss": {"category": "a", "face": true, "phases": [{"after": 9, "set": {"hitboxes": [{"box": [1, 2]}]}}]}},
    "objects": [{"id": "a", "type": "door", "at": [0, 0], "rotation": 90}]})";
  const LevelFile file = parse_level(text, "a").value();
  const Upgraded newest = upgraded(file.level);

  std::string places;
  for (const Place& place : newest.upright) {
    places += place.text() + " ";
  }
  CHECK(places ==
        "types.needle.hitboxes[1] types.boss.phases[0].set.hitboxes[0] types.door.hitboxes[0] ");

  const std::string edited = upgraded_text(text, file, newest);
  CHECK(edited.find(R"({"box": [4, 8], "upright": true, /* Long */ })") != std::string::npos);
  CHECK(write_level(parse_level(edited, "a").value().level) == write_level(newest.level));
}

TEST_CASE("an upgrade makes upright just those muzzles that would begin to turn") {
  const std::string text = R"({"format": 1, "types": {
      "still": {"category": "a", "weapons": [{"bullet": "still", "offset": [4, 0]}]},
      "ship": {"category": "ship", "rotation": 90,
               "weapons": [{"bullet": "still"}, {"bullet": "still", "offset": [4, 0]}]},
      "gift": {"category": "b", "gives": [
        {"power": "weapon", "weapons": [{"bullet": "still", "offset": [4, 0]}]},
        {"power": "weapon", "to": "b", "weapons": [{"bullet": "still", "offset": [4, 0]}]}]}},
    "collisions": [{"who": "ship", "hits": ["b"], "effect": "collect"}],
    "objects": [{"id": "a", "type": "ship", "at": [0, 0],
                 "weapons": [{"bullet": "still", "offset": [0, 1]}]}]})";

  std::string places;
  for (const Place& place : upgraded(parse_level(text, "a").value().level).upright) {
    places += place.text() + " ";
  }
  CHECK(places == "types.ship.weapons[1] objects[0].weapons[0] types.gift.gives[0].weapons[0] ");
}

}  // namespace kasuri
