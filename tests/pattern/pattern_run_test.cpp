#include "shared/pattern/pattern_run.hpp"

#include "shared/level/limits.hpp"
#include "shared/pattern/pattern.hpp"
#include "tests/support/catch.hpp"
#include "volley.hpp"

using namespace kasuri;
using namespace kasuri::testing;

namespace {

const std::string plain_shot = "<fire><bullet/></fire>";

struct LoneWeapon {
  explicit LoneWeapon(const std::string& text) : pattern(parse_pattern(text, "a.xml").value()) {
    start_pattern(run, *pattern);
  }

  PatternStatus play(int ticks = 1, std::uint64_t key = 0) {
    PatternStatus status = PatternStatus::running;
    for (int i = 0; i < ticks && status == PatternStatus::running; ++i) {
      std::size_t steps = limits::pattern_steps_per_tick;
      status = play_pattern(run, *pattern, {.key = key}, steps, shots).status;
    }
    return status;
  }

  std::shared_ptr<const Pattern> pattern;
  PatternRun run;
  PatternShots shots;
};

}  // namespace

TEST_CASE("an action that calls itself or repeats without waiting is stopped") {
  CHECK(LoneWeapon(bulletml("<actionRef label='top'/>")).play() == PatternStatus::ran_away);
  CHECK(LoneWeapon(bulletml("<actionRef label='top'/><vanish/>")).play() ==
        PatternStatus::too_deep);
  CHECK(LoneWeapon(bulletml("<repeat><times>1e9</times><action><wait>0</wait></action></repeat>"))
            .play() == PatternStatus::ran_away);
}

TEST_CASE("an action that ends by calling itself runs for ever in the same memory") {
  LoneWeapon weapon(bulletml("<actionRef label='again'><param>0</param></actionRef>",
                             "<action label='again'><fire><speed>$1</speed><bullet/></fire>"
                             "<wait>1</wait><actionRef label='again'><param>$1+1</param>"
                             "</actionRef></action>"));
  weapon.play(2);
  const std::size_t bytes = weapon.run.bytes();

  CHECK(weapon.play(5000) == PatternStatus::running);
  CHECK(weapon.shots.list.back().speed == 5001);
  CHECK(weapon.run.bytes() == bytes);
}

TEST_CASE("a change starts on the next tick, and ends after its term") {
  LoneWeapon weapon(bulletml("<changeSpeed><speed>8</speed><term>4</term></changeSpeed>"));
  weapon.play();
  CHECK(weapon.run.motion.speed == 0);
  weapon.play();
  CHECK(weapon.run.motion.speed == 2);
  CHECK(weapon.play(3) == PatternStatus::finished);
  CHECK(weapon.run.motion.speed == 8);
}

TEST_CASE("a turn goes the shorter way, however often its runner has gone round") {
  LoneWeapon weapon(
      bulletml("<changeDirection><direction "
               "type='absolute'>350</direction><term>1</term></changeDirection>"));
  weapon.run.motion.direction = 3 * 360 + 10;
  weapon.play(2);
  CHECK(weapon.run.motion.direction == 3 * 360 - 10);
}

TEST_CASE("a horizontal pattern accelerates along turned axes") {
  LoneWeapon weapon(
      "<bulletml type='horizontal'><action label='top'><accel><horizontal>2</horizontal>"
      "<vertical>3</vertical><term>1</term></accel></action></bulletml>");
  weapon.play(2);
  CHECK(weapon.run.motion.velocity() == Vec2{3, -2});
}

TEST_CASE("after vanish the rest of the tick still runs, and then the weapon ends") {
  LoneWeapon weapon(bulletml("<vanish/>" + plain_shot + "<wait>1</wait>" + plain_shot));
  CHECK(weapon.play() == PatternStatus::vanished);
  CHECK(weapon.play() == PatternStatus::finished);
  CHECK(weapon.shots.list.size() == 1);
}

TEST_CASE("each $rand is a new draw that depends only on the key") {
  const auto speeds = [](std::uint64_t key) {
    LoneWeapon weapon(
        bulletml("<repeat><times>2</times><action><fire><speed>$rand</speed><bullet/></fire></"
                 "action></repeat>"));
    weapon.play(1, key);
    return Vec2{weapon.shots.list[0].speed, weapon.shots.list[1].speed};
  };
  CHECK(speeds(1) == speeds(1));
  CHECK(speeds(1) != speeds(2));
  CHECK(speeds(1).x != speeds(1).y);
}

TEST_CASE("a run whose pattern was edited finishes") {
  LoneWeapon weapon(bulletml("<action><action><wait>1</wait>" + plain_shot + "</action></action>"));
  weapon.play();
  weapon.pattern = parse_pattern(bulletml(""), "a.xml").value();
  CHECK(weapon.play() == PatternStatus::finished);
}
