#include <fmt/core.h>

#include "tests/support/catch.hpp"
#include "tests/support/skip.hpp"
#include "trial_level.hpp"

namespace kasuri::testing {

namespace {

/// Thousands of type `a` in one spot, and thousands of `b` in another.
Level crowds(const std::string& a, const std::string& b, const std::string& rows, int thousands) {
  const char* wave = "'wave': {'count': 1000, 'every': 0}";
  Layout layout(fmt::format(
      "'types': {{'a': {{'category': 'a', {0}, {1}}}, 'b': {{'category': 'b', {0}, {2}}}, "
      "'c': {{'category': 'b'}}}}, 'collisions': [{3}]",
      wave, a, b, rows));
  for (int i = 0; i < thousands; ++i) {
    layout.add(fmt::format("a{}", i), "a", {100, 100}).add(fmt::format("b{}", i), "b", {300, 300});
  }
  return layout.level();
}

/// Where the level is blamed, if its start or first tick is too much work.
std::string blamed_for_work(const Level& level) {
  Match match(level);
  match.stepper.step(match.stage, match.world);
  INFO(match.world.fault);
  CHECK(match.world.fault.find("steps of work") != std::string::npos);
  return match.world.fault_place.text();
}

}  // namespace

TEST_CASE("a tick of too many bounces stops play, and the message names the row") {
  CHECK(blamed_for_work(crowds("'velocity': [3, 4]", "'score': 1",
                               "{'who': 'a', 'hits': ['b'], 'effect': 'notify'}, "
                               "{'who': 'a', 'hits': ['a'], 'effect': 'bounce'}",
                               2)) == "collisions[1]");
}

TEST_CASE("a tick of too many searches stops play, and the message names the key") {
  CHECK(blamed_for_work(crowds("'lifetime': 1, 'drops': [{'type': 'c', 'if_free': true}]",
                               "'score': 1", "", 8)) == "types.a.drops");
  CHECK(blamed_for_work(crowds("'serve': {}", "'zones': [{}]",
                               "{'who': 'a', 'hits': ['b'], 'effect': 'bounce'}", 8)) ==
        "types.a.serve");
}

TEST_CASE("work is counted alike by the portable and the fastest code", "[.avx2]") {
  if (!testing::has_avx2_or_skip()) return;

  for (const char* detect : {"swept", "overlap"}) {
    Layout layout(fmt::format(
        "'types': {{'a': {{'category': 'a', 'edge': 'wrap', 'size': [4, 4]}}, "
        "'b': {{'category': 'b', 'edge': 'bounce', 'size': [9, 9]}}}}, "
        "'collisions': [{{'who': 'a', 'hits': ['a', 'b'], 'effect': 'notify', 'detect': '{}'}}]",
        detect));
    for (int i = 0; i < 900; ++i) {
      layout.add_moving(fmt::format("o{}", i), i % 9 == 0 ? "b" : "a",
                        {i * 37 % 397 * 1.0, i * 53 % 389 * 1.0}, {i % 7 - 3.0, i % 11 - 5.0});
    }

    Match match(layout);
    World twin = match.world;
    Stepper portable(Vectors::portable);
    for (int tick = 0; tick < 20; ++tick) {
      match.stepper.step(match.stage, match.world);
      portable.step(match.stage, twin);
      REQUIRE(portable.work() == match.stepper.work());
    }
  }
}

}  // namespace kasuri::testing
