#include <algorithm>

#include "runtime/stage/check.hpp"
#include "runtime/stage/design/design.hpp"
#include "shared/format/level_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_level.hpp"

namespace kasuri {
namespace {

using Found = std::vector<std::string>;

/// The view travels 1,000 px. The boss enters at 600, and a last drone at 900.
Level scripted(const std::string& triggers, const std::string& counters = "") {
  const Result<LevelFile> file = parse_level(R"({"format": 2, "rules": 2,
    "field": {"size": [400, 1400], "view": [400, 400], "scroll": {"speed": 2}},
    "win": {"clear": ["enemy"]}, "lose": {"lost": ["ship"]},
    "types": {
      "ship": {"category": "ship", "control": {}, "weapons": [{"bullet": "shot"}]},
      "shot": {"category": "shot", "size": [8, 8]},
      "drone": {"category": "enemy", "size": [20, 20]},
      "unused": {"category": "spare"},
      "boss": {"category": "enemy", "size": [20, 20], "anchor": "view", "health": 9,
               "hitboxes": [{"radius": 10, "name": "core"}],
               "phases": [{"name": "rage", "health": 5}]}
    },
    "collisions": [{"who": "enemy", "hits": ["shot"], "effect": "damage"},
                   {"who": "ship", "hits": ["enemy"], "effect": "damage"}],
    "objects": [{"id": "ship", "type": "ship", "at": [200, 1350]},
                {"id": "boss", "type": "boss", "at": [200, 390]},
                {"id": "last", "type": "drone", "at": [200, 90], "group": "squad"}],
    "counters": {)" + counters + R"(}, "triggers": [)" +
                                                 triggers + "]}",
                                             "test");
  INFO((file ? "" : file.error().message));
  REQUIRE(file);
  return file->level;
}

Level amended(const Level& level, const char* pointer, const std::string& json) {
  const Result<JsonFile> file = parse_json(json, "test");
  REQUIRE(file);
  return with_effective_value(level, Place::from_pointer(pointer).value_or(Place()), file->value);
}

/// Each as its code and its place. Every fix must leave the level with no problem.
Found found_in(const Level& level) {
  Found found;
  const std::vector<Problem> problems = check(level, {});
  for (const Problem& problem : problems) {
    INFO(problem.message);
    REQUIRE(problem.severity == Severity::warning);
    found.push_back(problem.code + " " + problem.place.pointer());
    if (problem.fix)
      CHECK(check(with_changes(level, problem.fix->changes), {}).size() < problems.size());
  }
  return found;
}

std::string on(const std::string& when, const std::string& action = R"({"add": "score"})") {
  return R"({"when": )" + when + R"(, "do": [)" + action + "]}";
}

}  // namespace

TEST_CASE("a counter that nothing changes is a fault, unless it is a setting or a label") {
  const Found unchanged{"unchanged-counter /counters/n"};
  CHECK(found_in(scripted("", R"("n": {})")) == unchanged);
  CHECK(found_in(scripted(on(R"({"counter": {"name": "n", "reaches": 3}})"), R"("n": {})")) ==
        unchanged);
  CHECK(check(scripted("", R"("n": {"show": "number"})"), {}).size() == 1);

  CHECK(found_in(scripted("", R"("stage": {"start": 2, "show": "number"})")).empty());
  CHECK(found_in(scripted(R"({"when": {"tick": 9}, "if": "hard >= 2", "do": [{"add": "score"}]})",
                          R"("hard": {})"))
            .empty());
}

TEST_CASE("a kept counter that moves the stage on is found where there is a checkpoint") {
  const std::string saving = on(R"({"scroll": 100})", R"({"checkpoint": true})") + ",";
  const std::string counting = on(R"({"destroyed": {}})", R"({"add": "n"})") + ",";
  const std::string third = R"({"counter": {"name": "n", "reaches": 3}})";
  const std::string summons = on(third, R"({"spawn": "boss"})");

  CHECK(found_in(scripted(saving + counting + summons, R"("n": {})")) ==
        Found{"kept-counter /triggers/2/when/counter"});
  CHECK(found_in(scripted(counting + summons, R"("n": {})")).empty());
  CHECK(found_in(scripted(saving + counting + on(third), R"("n": {})")).empty());
}

TEST_CASE("a trigger that cannot fire is found at its cause") {
  for (const auto& [when, place] : std::vector<std::pair<std::string, std::string>>{
           {R"({"destroyed": {"type": "unused"}})", "destroyed/type"},
           {R"({"entered": {"category": "spare"}})", "entered/category"},
           {R"({"destroyed": {"id": "nobody"}})", "destroyed/id"},
           {R"({"destroyed": {"type": "boss", "group": "squad"}})", "destroyed"},
           {R"({"wiped": "sqad"})", "wiped"},
           {R"({"phase": {"phase": "rag"}})", "phase/phase"},
           {R"({"phase": {"type": "drone"}})", "phase"},
           {R"({"timeout": {"type": "boss"}})", "timeout"},
           {R"({"collected": {"type": "drone"}})", "collected"},
           {R"({"life_lost": {"type": "drone"}})", "life_lost"},
           {R"({"contact": {"who": "ship", "hits": "shot"}})", "contact"},
           {R"({"contact": {"who": "shot", "hitbox": "cor"}})", "contact/hitbox"}}) {
    CHECK(found_in(scripted(on(when))) == Found{"never-fires /triggers/0/when/" + place});
  }
  for (const char* when :
       {R"({"wiped": "squad"})", R"({"destroyed": {"id": "boss", "phase": "rage"}})",
        R"({"contact": {"who": "shot", "hits": "enemy", "hitbox": "core"}})",
        R"({"entered": {"type": "shot"}})", R"({"life_lost": {}})", R"({"scroll": 1000})"}) {
    CHECK(found_in(scripted(on(when))).empty());
  }
  CHECK(found_in(scripted(on(R"({"scroll": 1200})"))) ==
        Found{"past-scroll-end /triggers/0/when/scroll"});
}

TEST_CASE("a threshold or an if is held against what a counter can be") {
  const auto found = [](const std::string& trigger) {
    return found_in(
        scripted(trigger + ", " + on(R"({"every": 9})", R"({"add": "n"})"), R"("n": {"max": 4})"));
  };
  CHECK(found(on(R"({"counter": {"name": "n", "reaches": 4}})")).empty());
  CHECK(found(on(R"({"counter": {"name": "n", "reaches": 5}})")) ==
        Found{"never-fires /triggers/0/when/counter/reaches"});
  CHECK(found(on(R"({"counter": {"name": "n", "falls_to": 0}})")) ==
        Found{"never-fires /triggers/0/when/counter"});

  const auto with_if = [&](const std::string& condition) {
    return found(R"({"when": {"tick": 9}, "do": [], "if": ")" + condition + "\"}");
  };
  for (const char* never : {"0", "n > 4", "n < 0 or n * 2 == 9", "not (n <= 4)", "$rand > 1"}) {
    CHECK(with_if(never) == Found{"never-fires /triggers/0/if"});
  }
  for (const char* maybe : {"n >= 4", "not n", "n % 2", "lives == 9", "abs(n - 9) == 5"}) {
    CHECK(with_if(maybe).empty());
  }
}

TEST_CASE("an action that can do nothing is found") {
  for (const auto& [action, place] : std::vector<std::pair<std::string, std::string>>{
           {R"({"hurt": {}})", "/hurt"},
           {R"({"protect": {"type": "unused"}})", "/protect/type"},
           {R"({"add": "score", "amount": 0})", "/amount"},
           {R"({"clear": "spare"})", "/clear"},
           {R"({"change": {"type": "boss"}})", ""},
           {R"({"change": {"type": "boss"}, "phase": "rag"})", "/phase"}}) {
    CHECK(found_in(scripted(on(R"({"tick": 9})", action))) ==
          Found{"idle-action /triggers/0/do/0" + place});
  }
  CHECK(found_in(scripted(on(R"({"destroyed": {}})", R"({"hurt": {}})"))).size() == 1);
  CHECK(found_in(scripted(on(R"({"button": "bomb"})", R"({"protect": {}})"))).empty());
}

TEST_CASE("a hold needs something that can end it from where it is") {
  const auto held = [](int at, const std::string& action) {
    return found_in(scripted(on(R"({"scroll": )" + std::to_string(at) + "}", R"({"scroll": 0})") +
                             ", " + on(R"({"destroyed": {"type": "boss"}})", action)));
  };
  const Found endless{"endless-hold /triggers/0/do/0/scroll"};
  CHECK(held(700, R"({"scroll": 2})").empty());
  CHECK(held(700, R"({"win": {}})").empty());
  CHECK(held(950, R"({"add": "score"})").empty());
  CHECK(held(700, R"({"add": "score"})") == endless);
  CHECK(held(500, R"({"scroll": 2})") == endless);
  CHECK(found_in(scripted(on(R"({"scroll": 950})", R"({"scroll": 0})") + ", " +
                          on(R"({"scroll": 990})", R"({"spawn": "drone"})"))) == endless);
}

TEST_CASE("what triggers hurt, clear, change or win is no bar to winning") {
  const auto armored = [](const std::string& action) {
    const Level level =
        amended(scripted(on(R"({"tick": 900})", action)), "/types/drone/armored", "true");
    return found_in(amended(level, "/types/drone/anchor", R"("view")"));
  };
  CHECK(armored(R"({"hurt": {"id": "boss"}})") == Found{"unreachable-win /objects/2"});
  for (const char* action :
       {R"({"hurt": {"group": "squad"}})", R"({"clear": "enemy"})", R"({"win": {}})",
        R"({"change": {"type": "drone"}, "keys": {"armored": false}})"}) {
    CHECK(armored(action).empty());
  }
}

TEST_CASE("beams and children do not tunnel by speeds that they never have") {
  Level level = amended(scripted(""), "/collisions/0/detect", R"("overlap")");
  level = amended(level, "/types/ship/weapons", R"([{"bullet": "shot", "speed": 90, "beam": {}}])");
  level = amended(level, "/types/unused", R"({"category": "enemy", "velocity": [0, 90]})");
  CHECK(found_in(amended(level, "/types/boss/children", R"([{"type": "unused"}])")).empty());
}

TEST_CASE("no warning of random logic is given twice, and no fix breaks the level") {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    const Level level = testing::random_logic_level(seed);
    Found seen;
    for (const Problem& problem : design_problems(compile_valid(level, {}))) {
      INFO("seed " << seed << ": " << problem.message);
      CHECK(std::count(seen.begin(), seen.end(), problem.message) == 0);
      seen.push_back(problem.message);
      if (problem.fix && seed < 6) CHECK(compile(with_changes(level, problem.fix->changes)));
    }
  }
}

}  // namespace kasuri
