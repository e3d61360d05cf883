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

TEST_CASE("a win that comes before many objects is one warning, with a fix") {
  Level level = changed(sound_level(), "/win", R"({"survive": 600})");
  for (int i = 0; i < 60; ++i) {
    level = placed(level, "drone", {300, 60}, R"({"enter": {"tick": 700}})");
  }
  CHECK(codes_of(level) == Codes{"never-enters"});
  check_warning_and_fix(level, "never-enters", "/win/survive");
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

TEST_CASE("tunnelling goes by how thick a hitbox is as it lies in play") {
  Level level = changed(sound_level(), "/collisions/1/detect", "\"overlap\"");
  level = changed(level, "/types/drone/weapons/0/speed", "30");
  level = changed(changed(level, "/types/orb/size", "[40, 40]"), "/types/orb/hitboxes",
                  R"([{"capsule": [[0, -19], [0, 19]], "radius": 1}])");
  CHECK(codes_of(level) == Codes{"can-tunnel"});
  CHECK(codes_of(changed(level, "/types/orb/face", "true")).empty());

  // Its bounds are 40 px each way, but neither arm is more than 2 px thick.
  level = changed(
      level, "/types/orb/hitboxes",
      R"([{"polygon": [[-20, -20], [-18, -20], [-18, 18], [20, 18], [20, 20], [-20, 20]]}])");
  CHECK(codes_of(level) == Codes{"can-tunnel"});

  level = changed(level, "/types/orb/hitboxes", R"([{"box": [40, 40]}])");
  CHECK(codes_of(level).empty());
  const std::string thin = R"({"frames": [{}, {"hitboxes": [{"radius": 1}]}]})";
  CHECK(codes_of(changed(level, "/types/orb/clips", R"({"a": )" + thin + "}")) ==
        Codes{"can-tunnel"});
  CHECK(codes_of(changed(level, "/types/orb/clips",
                         R"({"a": {"frames": [{}]}, "unplayed": )" + thin + "}"))
            .empty());
}

TEST_CASE("the tip of a thin arm that spins fast can tunnel") {
  Level level = changed(sound_level(), "/collisions/1/detect", "\"overlap\"");
  level = changed(level, "/types/drone/weapons/0/speed", "0.1");
  level =
      changed(changed(level, "/types/ship/control/speed", "0.1"), "/types/orb/size", "[100, 2]");
  level = changed(level, "/types/orb/hitboxes", R"([{"box": [100, 2]}])");
  CHECK(codes_of(changed(level, "/types/orb/spin", "1")).empty());
  CHECK(codes_of(changed(level, "/types/orb/spin", "30")) == Codes{"can-tunnel"});
}

TEST_CASE("objects start overlapping by their true shapes and headings") {
  const auto beside_ship = [](const std::string& keys) {
    return codes_of(
        placed(sound_level(), "drone", {240, 500}, R"({"size": [100, 100], )" + keys + "}"));
  };
  const std::string needle = R"("hitboxes": [{"box": [100, 2]}])";
  CHECK(beside_ship(needle).empty());
  CHECK(beside_ship(needle + R"(, "rotation": 90)") == Codes{"starts-overlapping"});
  CHECK(beside_ship(needle + R"(, "face": true, "velocity": [1, 0])") ==
        Codes{"starts-overlapping"});
  CHECK(
      beside_ship(R"("hitboxes": [{"polygon": [[-50, 50], [0, -50], [50, 50], [0, 0]]}])").empty());
}

TEST_CASE("a hitbox of any shape, on any frame, is held against its picture") {
  const std::string hitbox = GENERATE(
      R"({"polygon": [[60, 0], [70, 0], [60, 9]]})", R"({"polygon": [[0, -90], [9, 9], [-9, 9]]})",
      R"({"capsule": [[-80, 0], [80, 0]], "radius": 2})", R"({"box": [200, 2], "angle": 45})");
  INFO(hitbox);
  check_warning_and_fix(changed(sound_level(), "/types/drone/clips",
                                R"({"a": {"frames": [{}, {"hitboxes": [)" + hitbox + "]}]}}"),
                        "hitbox-off-picture", "/types/drone/clips/a/frames/1/hitboxes/0");
}

TEST_CASE("a hitbox that turns with its picture stays on it") {
  const Level level = placed(
      sound_level(), "drone", {300, 200},
      R"({"size": [100, 8], "rotation": 90, "hitboxes": [{"radius": 4, "offset": [45, 0]}]})");
  CHECK(codes_of(level).empty());
}

TEST_CASE("a category that only a frame has is pointed out on that frame") {
  const Level level =
      changed(sound_level(), "/types/drone/clips",
              R"({"a": {"frames": [{}, {"hitboxes": [{"radius": 4, "category": "sword"}]}]}})");
  REQUIRE(codes_of(level) == Codes{"unchecked-category"});
  CHECK(design_problems(compile_valid(level, {})).front().place.pointer() ==
        "/types/drone/clips/a/frames/1/hitboxes/0/category");
}

TEST_CASE("a wall that spins, or opens on some frame, walls nothing in") {
  CHECK(codes_of(changed(ringed_brick(0), "/types/steel/spin", "2")).empty());
  CHECK(codes_of(changed(ringed_brick(0), "/types/steel/clips",
                         R"({"a": {"frames": [{}, {"hitboxes": []}]}})"))
            .empty());
}

TEST_CASE("a weak spot on one frame is enough for a win") {
  const Level level = placed(sound_level(), "brick", {100, 200},
                             R"({"hitboxes": [{"box": [32, 16], "vulnerability": 0}]})");
  CHECK(codes_of(level) == Codes{"unreachable-win"});
  CHECK(codes_of(changed(level, "/objects/5/clips",
                         R"({"a": {"frames": [{}, {"hitboxes": [{"radius": 4}]}]}})"))
            .empty());
}

TEST_CASE("a frame must be within its image") {
  // As much of a PNG of 32 by 16 pixels as the check reads.
  const auto png =
      std::make_shared<const std::string>("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x20\0\0\0\x10", 24);
  const auto places_for = [&](const std::string& frame) {
    Level level =
        changed(sound_level(), "/types/drone/sprite", R"({"image": "a.png", "columns": 2})");
    level = changed(level, "/types/drone/clips", R"({"a": {"frames": [{}, )" + frame + "]}}");
    std::string places;
    for (const Problem& problem : check(level, {{"a.png", {FileKind::image, png}}})) {
      places += problem.code + " " + problem.place.after(4).text();
    }
    return places;
  };
  CHECK(places_for(R"({"region": [16, 0, 16, 16]}, {"cell": 1})").empty());
  CHECK(places_for(R"({"region": [17, 0, 16, 16]})") == "frame-off-image frames[1].region");
  CHECK(places_for(R"({"cell": 2})") == "frame-off-image frames[1].cell");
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
