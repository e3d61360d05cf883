#include "runtime/stage/design/design.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/stage/check.hpp"
#include "shared/check/validate.hpp"
#include "shared/format/level_file.hpp"
#include "shared/level/starter.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/slices.hpp"

namespace kasuri {
namespace {

using Codes = std::vector<std::string>;

Value json_value(const std::string& text) {
  const Result<JsonFile> file = parse_json(text, "test");
  REQUIRE(file);
  return file->value;
}

Level changed(const Level& level, const char* pointer, const std::string& json) {
  return with_effective_value(level, *Place::from_pointer(pointer), json_value(json));
}

Level placed(const Level& level, const char* type, Vec2 at, const std::string& overrides = "{}") {
  const Value own = json_value(overrides);
  const Object object{fmt::format("o{}", level.objects.size()), type, at,
                      own.members().empty() ? Value() : own};
  return {level.root, level.objects.appended({object})};
}

/// A ship, a drone, a bar, a ball and a brick, in that order.
Level sound_level() {
  Level level = placed(starter_level(), "ship", {240, 540});
  level = placed(placed(level, "drone", {120, 60}), "bar", {240, 600});
  return placed(placed(level, "ball", {240, 400}), "brick", {240, 200});
}

Codes codes_of(const Level& level) {
  const std::vector<Problem> errors = validate(level);
  INFO((errors.empty() ? "" : errors.front().message));
  REQUIRE(errors.empty());

  Codes codes;
  for (const Problem& problem : design_problems(compile_valid(level, {}))) {
    codes.push_back(problem.code);
  }
  return codes;
}

/// The level has this one warning, at this place, and its fix mends it.
void check_warning_and_fix(const Level& level, const std::string& code,
                           const std::string& pointer) {
  REQUIRE(codes_of(level) == Codes{code});
  const Problem problem = design_problems(compile_valid(level, {})).front();
  CHECK(problem.severity == Severity::warning);
  CHECK(problem.place.pointer() == pointer);
  REQUIRE(problem.fix);
  CHECK(codes_of(with_changes(level, problem.fix->changes)).empty());
}

/// The brick of a level with no ship, with steel all round but for a gap above it.
Level ringed_brick(double gap) {
  Level level = sound_level();
  for (const Vec2 at :
       {Vec2{208, 200}, {272, 200}, {240, 216}, {224 - gap / 2, 184}, {256 + gap / 2, 184}}) {
    level = placed(level, "steel", at);
  }
  return {level.root, level.objects.without({0})};
}

}  // namespace

TEST_CASE("the starter level has no warning, empty or with one of each type") {
  CHECK(codes_of(starter_level()).empty());
  Level level = placed(placed(sound_level(), "steel", {100, 200}), "gem", {300, 100});
  level = changed(level, "/types/ship/options", R"([{"type": "option"}])");
  CHECK(codes_of(level).empty());
  CHECK(codes_of(with_classic_shooter(level)).empty());
}

TEST_CASE("a ball can tunnel through a classic paddle above 19 px a tick") {
  Level level =
      changed(with_classic_paddle(sound_level()), "/types/bar/hitboxes", R"([{"box": [60, 10]}])");
  CHECK(codes_of(changed(level, "/objects/3/velocity", "[4, 19]")) == Codes{"can-stick"});
  CHECK(codes_of(changed(level, "/objects/3/velocity", "[4, 20]")) ==
        Codes{"can-tunnel", "can-stick"});
  check_warning_and_fix(level, "can-stick", "/collisions/3/detect");
}

TEST_CASE("a fast bullet can tunnel under overlap, and not under swept") {
  const Level level = changed(sound_level(), "/types/drone/weapons/0/speed", "30");
  CHECK(codes_of(level).empty());
  check_warning_and_fix(changed(level, "/collisions/1/detect", "\"overlap\""), "can-tunnel",
                        "/collisions/1/detect");
}

TEST_CASE("bullets that no row names are harmless") {
  const Level level = without_value(sound_level(), Place() / "collisions" / 1);
  check_warning_and_fix(level, "unchecked-category", "/types/orb/category");
  CHECK(codes_of(changed(sound_level(), "/collisions/1/effect", "\"graze\"")) ==
        Codes{"unchecked-category"});
}

TEST_CASE("objects that a row brings together must not start overlapping") {
  check_warning_and_fix(placed(sound_level(), "drone", {245, 530}), "starts-overlapping",
                        "/objects/5");
  CHECK(
      codes_of(placed(sound_level(), "drone", {245, 530}, R"({"enter": {"tick": 300}})")).empty());
  CHECK(codes_of(placed(sound_level(), "brick", {245, 200})).empty());
}

TEST_CASE("an object outside the field is a problem unless it comes in") {
  check_warning_and_fix(placed(sound_level(), "drone", {240, -100}), "outside-field", "/objects/5");
  CHECK(codes_of(placed(sound_level(), "drone", {240, -100}, R"({"velocity": [1, -1]})")) ==
        Codes{"outside-field"});
  CHECK(codes_of(placed(sound_level(), "drone", {240, -100}, R"({"velocity": [0, 1]})")).empty());
  CHECK(codes_of(placed(sound_level(), "drone", {-90, 90},
                        R"({"path": {"points": [{"to": [300, 0]}]}})"))
            .empty());
}

TEST_CASE("an object whose turn comes after the win never enters") {
  const Level level = changed(sound_level(), "/win", R"({"survive": 600})");
  CHECK(codes_of(placed(level, "drone", {300, 60}, R"({"enter": {"tick": 700}})")) ==
        Codes{"never-enters"});
  CHECK(codes_of(placed(level, "drone", {300, 60}, R"({"enter": {"tick": 500}})")).empty());
}

TEST_CASE("a hitbox far from its picture is pointed out") {
  check_warning_and_fix(changed(sound_level(), "/types/ship/hitboxes/0/offset", "[60, 0]"),
                        "hitbox-off-picture", "/types/ship/hitboxes/0");
  check_warning_and_fix(changed(sound_level(), "/objects/1/hitboxes/0/radius", "50"),
                        "hitbox-off-picture", "/objects/1/hitboxes/0");
}

TEST_CASE("a block is walled in when no gap is as wide as the ball") {
  check_warning_and_fix(ringed_brick(0), "walled-in", "/objects/3");
  CHECK(codes_of(ringed_brick(6)) == Codes{"walled-in"});
  CHECK(codes_of(ringed_brick(11)).empty());
}

TEST_CASE("a check that would take long gives up, says so, and accuses nothing") {
  const std::string vast_wall = R"({"invulnerable": true, "required": false, "size": [400, 100],
                                    "hitboxes": [{"box": [400, 100]}]})";
  Level level = sound_level();
  for (int i = 0; i < 500; ++i) {
    level = placed(level, "brick", {240, 300}, vast_wall);
  }
  CHECK(codes_of(level) == Codes{"partly-checked"});
}

TEST_CASE("a win cannot be reached while something that must go cannot be hurt") {
  check_warning_and_fix(placed(sound_level(), "brick", {100, 200}, R"({"invulnerable": true})"),
                        "unreachable-win", "/objects/5");
  CHECK(codes_of(placed(starter_level(), "brick", {100, 200})) == Codes{"unreachable-win"});
  CHECK(codes_of(placed(sound_level(), "drone", {300, 60},
                        R"({"invulnerable": true, "velocity": [0, 1]})"))
            .empty());
}

TEST_CASE("a check can pause between its parts, and finds the same") {
  const Level level = placed(sound_level(), "drone", {240, -100});
  const Assets assets;
  LevelCheck checking(level, assets);
  CHECK(testing::pauses_of(checking) >= 6);

  const std::vector<Problem> problems = checking.finish();
  REQUIRE(problems.size() == 1);
  CHECK(problems[0].code == "outside-field");
}

TEST_CASE("a great many warnings of one kind are cut short") {
  Level level = sound_level();
  for (int index = 0; index < 200; ++index) {
    level = placed(level, "brick", {1000.0 + 40 * index, 0});
  }
  CHECK(codes_of(level).size() == 50);
}

}  // namespace kasuri
