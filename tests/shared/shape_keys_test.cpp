#include "shared/check/validate.hpp"
#include "shared/format/level_file.hpp"
#include "shared/level/pose.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_level.hpp"

namespace kasuri::testing {

namespace {

Level level_of_one_type(const std::string& keys,
                        const std::string& versions = "'format': 2, 'rules': 2") {
  Dice dice(0);
  return level_from_blanks(
      dice, "{" + versions + ", 'field': {'size': [9, 9]}, 'types': {'a': {'category': 'a', " +
                keys + "}}, 'objects': []}");
}

std::string problems_told(const Level& level) {
  std::string text;
  for (const Problem& problem : validate(level)) {
    text += problem.message;
  }
  return text;
}

std::string hitbox_problems(const std::string& keys) {
  return problems_told(level_of_one_type("'hitboxes': [{" + keys + "}]"));
}

}  // namespace

TEST_CASE("a hitbox has the keys of exactly one shape") {
  CHECK(hitbox_problems("'capsule': [[0, 0], [1, 1]], 'radius': 2").empty());
  CHECK(hitbox_problems("'capsule': [[0, 0], [1, 1]]") ==
        R"(types.a.hitboxes[0] must have "radius")");
  CHECK(hitbox_problems("'capsule': [[0, 0]], 'radius': 2") ==
        "types.a.hitboxes[0].capsule has 1 entry, but needs 2");
  CHECK(hitbox_problems("'box': [1, 1], 'polygon': [[0, 0], [1, 0], [0, 1]]") ==
        R"(types.a.hitboxes[0] must have "box" or "polygon", but has both)");
}

TEST_CASE("a polygon that crosses itself is an error that names the sides") {
  CHECK(hitbox_problems("'polygon': [[0, 0], [8, 8], [8, 0], [0, 8]]") ==
        "types.a.hitboxes[0].polygon crosses itself: the side from [0, 0] to [8, 8] meets the side "
        "from [8, 0] to [0, 8]");
  CHECK(hitbox_problems("'polygon': [[0, 0], [1, 1], [2, 2]]") ==
        "types.a.hitboxes[0].polygon has no area: all its points lie on one line");
  CHECK(hitbox_problems("'polygon': [[0, 0], [0, 8], [8, 8], [0, 0]]").empty());
}

TEST_CASE("a clip that is named must exist") {
  CHECK(problems_told(level_of_one_type(
            "'clips': {'swing': {'frames': [{}]}}, 'clip_for': {'fire': 'swnig'}")) ==
        R"(types.a.clip_for.fire is "swnig", but there is no such clip; did you mean "swing"?)");
}

TEST_CASE("in format 1 the keys of shapes have no effect, and under rules 1 nothing turns") {
  const std::string keys = "'rotation': 90, 'hitboxes': [{'box': [8, 2], 'offset': [4, 0]";
  const Parts old =
      parts_of(level_of_one_type(keys + ", 'angle': 30}], 'spin': 2", "'format': 1"), "a");
  CHECK(posed(old, old.hitboxes[0], {.age = 5}) == Shape::box({4, 0}, {8, 2}));

  const Parts turned = parts_of(level_of_one_type(keys + "}]"), "a");
  CHECK(posed(turned, turned.hitboxes[0], {}).bounds() == Rect{{-1, 0}, {1, 8}});
}

TEST_CASE("a level with every shape and clips is saved without loss") {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    const std::string text = write_level(random_shaped_level(seed));
    const Level read = parse_level(text, "a").value().level;
    CHECK(write_level(read) == text);
    CHECK_FALSE(has_errors(validate(read)));
  }
}

}  // namespace kasuri::testing
