#include <algorithm>

#include "runtime/stage/check.hpp"
#include "runtime/stage/design/design.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"
#include "shared/level/upgrade.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace kasuri::testing {
namespace {

/// Where a level is warned of a fault, in order.
std::string faults_found(const Level& level, const std::string& folder = "tests/faults") {
  std::string places;
  for (const Problem& problem : check(level, load_assets(level, source_path(folder)))) {
    REQUIRE(problem.severity == Severity::warning);
    if (problem.code == "rules-1-fault")
      places += (places.empty() ? "" : " ") + problem.place.text();
  }
  return places;
}

Level level_with_fault(const std::string& name) {
  return load_level(source_path("tests/faults/" + name + ".json")).value().level;
}

}  // namespace

TEST_CASE("a level that can meet a fault of rules 1 is told where, until it is upgraded") {
  const auto [name, places] = GENERATE(
      table<std::string, std::string>({{"path-ball", "types.e.path"},
                                       {"path-patrol", "types.e.path"},
                                       {"serve-path", "types.ball.path types.ball.path"},
                                       {"scroll-gap", "objects[0]"},
                                       {"option-heading", "types.o.weapons[0].aim"},
                                       {"sequence-after-turn", "types.gun.weapons[0].pattern"},
                                       {"repeat-several", "types.gun.weapons[0].pattern"},
                                       {"repeat-vanish", "types.gun.weapons[0].pattern"},
                                       {"respawn-in-rock", "objects[1]"}}));
  INFO(name);
  const Level level = level_with_fault(name);
  CHECK(faults_found(level) == places);
  CHECK(faults_found(upgraded(level).level).empty());
}

TEST_CASE("a level that only comes near a fault is not warned of it") {
  const Level gap = level_with_fault("scroll-gap");
  CHECK(faults_found(without_value(gap, Place() / "field" / "scroll")).empty());
  CHECK(faults_found(with_value(gap, Place() / "types" / "ball" / "size", Vec2{12, 12})).empty());
  CHECK(faults_found(
            with_value(level_with_fault("path-patrol"), Place() / "types" / "e" / "edge", "remove"))
            .empty());
  CHECK(faults_found(with_value(level_with_fault("path-patrol"),
                                *Place::from_pointer("/objects/0/at"), Vec2{100, 100}))
            .empty());
  CHECK(faults_found(with_value(level_with_fault("respawn-in-rock"),
                                *Place::from_pointer("/objects/0/at"), Vec2{80, 100}))
            .empty());
}

TEST_CASE("a needle that flies sideways under rules 1 is warned of, and the fix lets it turn") {
  const Level level = with_value(level_with_fault("turned-needle"), Place() / "silence",
                                 Value::list({"unchecked-category"}));
  CHECK(faults_found(level) == "types.needle.hitboxes[0]");
  CHECK(faults_found(with_value(level, *Place::from_pointer("/types/gun/weapons/0/angle"), 180))
            .empty());
  CHECK(faults_found(upgraded(level).level).empty());
  CHECK(upgrade_effects(compile_valid(level, {})).empty());
  CHECK(is_of_turning(check(level, {}).at(0)));

  const Level mended = with_changes(level, check(level, {}).at(0).fix.value().changes);
  CHECK(check(mended, {}).empty());
  CHECK(hitbox_bounds(parts_of(mended, "needle"), {.velocity = {4, 0}}).size() == Vec2{40, 4});
}

TEST_CASE("an upgrade also lists the faults that are too small for a warning") {
  const auto [key, value, words] = GENERATE(table<std::string, Value, std::string>(
      {{"edge", "clamp", "gains speed"},
       {"edge", "wrap", "must cross the edge"},
       {"homing", Value::record({{"turn", 3}}), "turns toward the middle"}}));
  INFO(words);
  const Level plain = without_value(level_with_fault("scroll-gap"), Place() / "field" / "scroll");
  const Level level = with_value(plain, Place() / "types" / "ball" / key, value);
  const auto is_listed = [&sought = words](const Level& each) {
    const std::vector<Problem> effects = upgrade_effects(compile_valid(each, {}));
    return std::any_of(effects.begin(), effects.end(), [&](const Problem& effect) {
      return effect.message.find(sought) != std::string::npos;
    });
  };
  CHECK(faults_found(level).empty());
  CHECK(is_listed(level));
  CHECK_FALSE(is_listed(plain));
}

TEST_CASE("a pattern is said to run away only under the rules in which it does") {
  const Level level = level_with_fault("repeat-several");
  const auto text = std::make_shared<const std::string>(
      R"(<bulletml><action label="top"><repeat><times>9999999</times><action><fire><bullet/></fire></action>
         <action><wait>1</wait></action></repeat></action></bulletml>)");
  const auto warnings_of = [&](const Level& each) {
    return std::ranges::count(check(each, {{"repeat-several.xml", {FileKind::pattern, text}}}),
                              "bad-pattern", &Problem::code);
  };
  CHECK(warnings_of(level) == 1);
  CHECK(warnings_of(upgraded(level).level) == 0);
}

TEST_CASE("the released samples pass a strict check as they did") {
  const std::string folder = "tests/released/1";
  for (const char* name :
       {"asteroid-belt", "classic-shooter", "foundry", "hybrid", "lotus", "nebula-run", "prism"}) {
    INFO(name);
    CHECK(faults_found(load_level(source_path(folder + "/" + name + ".json")).value().level, folder)
              .empty());
  }
}

}  // namespace kasuri::testing
