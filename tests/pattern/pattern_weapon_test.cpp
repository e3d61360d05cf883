#include "runtime/replay/replay_file.hpp"
#include "runtime/sim/body.hpp"
#include "tests/support/catch.hpp"
#include "volley.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

const std::string aimed_shot = "<fire><bullet/></fire>";
const std::string random_spray = bulletml(
    "<repeat><times>50</times><action><fire><direction>$rand * 90</direction><bullet><action>"
    "<changeSpeed><speed>$rand * 3</speed><term>20</term></changeSpeed></action></bullet></fire>"
    "<wait>1</wait></action></repeat>");

Stage with_type_key(const Stage& stage, const char* type, const char* key, const Value& value) {
  return compile(with_value(stage.level, Place() / "types" / type / key, value), stage.assets)
      .value();
}

World played_for(const Stage& stage, World world, int ticks) {
  Stepper stepper;
  for (int i = 0; i < ticks; ++i) {
    stepper.step(stage, world);
  }
  return world;
}

}  // namespace

TEST_CASE("a pattern aims at the player, and straight down when there is none") {
  CHECK(shots_in(stage_around(bulletml(aimed_shot), {.target = Vec2{340, 120}})).at(0).direction ==
        90);
  CHECK(shots_in(stage_around(bulletml(aimed_shot))).at(0).direction == 180);
}

TEST_CASE("turn turns a pattern's directions and accelerations, and leaves its aim true") {
  const Stage stage = stage_around(
      bulletml("<fire><direction type='absolute'>180</direction><speed>0</speed><bullet><action>"
               "<accel><vertical>2</vertical><term>1</term></accel></action></bullet></fire>" +
               aimed_shot),
      {.target = Vec2{240, 20}}, Value::record({{"turn", 90}}));
  CHECK(shots_in(stage).at(0).direction == 270);
  CHECK(shots_in(stage).at(1).direction == 0);
  CHECK(bodies(stage, played_for(stage, start(stage), 9)).at(2).velocity == Vec2{-2, 0});
}

TEST_CASE("an owner that stands still faces a turned pattern's down") {
  const std::string text =
      bulletml("<fire><direction type='relative'>0</direction><bullet/></fire>");
  CHECK(shots_in(stage_around(text, {}, Value::record({{"turn", 90}}))).at(0).direction == 270);
}

TEST_CASE("the player's pattern pauses while fire is not held") {
  const Stage stage =
      with_type_key(stage_around(bulletml("<repeat><times>99</times><action>" + aimed_shot +
                                          "<wait>10</wait></action></repeat>")),
                    "owner", "control", Value::record());
  World world = start(stage);
  Stepper stepper;
  std::vector<int> shots;
  while (world.tick < 50) {
    const bool fire = world.tick == 0 || world.tick == 40;
    if (!stepper.step(stage, world, {.fire = fire}).list.empty()) shots.push_back(world.tick);
  }
  CHECK(shots == std::vector{1, 41});
}

TEST_CASE("a pattern runs once, or with loop again as soon as its last wait is over") {
  const std::string text = bulletml(aimed_shot + "<wait>10</wait>");
  CHECK(shots_in(stage_around(text)).size() == 1);

  const auto shots = shots_in(stage_around(text, {}, Value::record({{"loop", true}})));
  REQUIRE(shots.size() == 10);
  CHECK(shots[1].tick == 11);
}

TEST_CASE("a top action steers its owner, unless something else does") {
  const Stage stage =
      stage_around(bulletml("<changeSpeed><speed>2</speed><term>1</term></changeSpeed>"));
  const auto owner_after = [](const Stage& one) {
    return find_body(one, played_for(one, start(one), 11), key_of("owner")).value().at;
  };
  CHECK(owner_after(stage) == Vec2{240, 140});
  CHECK(owner_after(with_type_key(stage, "owner", "homing", Value::record())) == Vec2{240, 120});
}

TEST_CASE("a bullet that has bounced measures relative directions from its new heading") {
  const Stage stage = stage_around(
      bulletml("<fire><direction type='absolute'>90</direction><speed>10</speed><bullet><action>"
               "<wait>30</wait><fire><direction type='relative'>0</direction><bullet/></fire>"
               "</action></bullet></fire>"));
  CHECK(shots_in(with_type_key(stage, "bullet", "edge", "bounce")).at(1).direction == 270);
}

TEST_CASE("$rand follows the seed, and a copy of the world in mid-pattern plays on exactly") {
  const Stage stage = stage_around(random_spray);
  const std::uint64_t whole = hash_of(played_for(stage, start(stage, {.seed = 1}), 60));
  const World midway = played_for(stage, start(stage, {.seed = 1}), 25);

  CHECK(hash_of(played_for(stage, midway, 35)) == whole);
  CHECK(bodies(stage, played_for(stage, start(stage, {.seed = 2}), 25)).back().velocity !=
        bodies(stage, midway).back().velocity);
}

TEST_CASE("a pattern that never waits stops play with a message that names the weapon") {
  const Stage stage = stage_around(bulletml("<actionRef label='top'/>"));
  const World world = played_for(stage, start(stage), 1);
  CHECK(world.fault.find("types.owner.weapons[0]") != std::string::npos);
  CHECK(world.fault.find("with no wait") != std::string::npos);
}

TEST_CASE("a replay carries its pattern, in whatever encoding") {
  const Stage stage = stage_around("<!-- \x92\x65\x96\x8b -->" + random_spray);
  InputLog inputs;
  inputs.append({}, 60);

  const auto replay = parse_replay(write_replay(record(stage, {}, inputs)), "a.kreplay");
  REQUIRE(replay);
  CHECK(verify(*replay).value().passed);
}
