#include <cmath>

#include "fuzz.hpp"
#include "runtime/sim/body.hpp"
#include "runtime/sim/step.hpp"

namespace kasuri::fuzz {
namespace {

Input wandering_input(int tick) {
  return {.x = static_cast<std::int8_t>(tick / 12 % 2 == 0 ? Input::full : -Input::full),
          .y = static_cast<std::int8_t>(tick % 50 - 30),
          .fire = tick % 20 != 0,
          .focus = tick % 30 > 20,
          .bomb = tick % 40 == 9,
          .special = tick % 50 < 25};
}

}  // namespace

bool play(const Stage& stage) {
  // A crowded level plays fewer ticks, so that the time goes into many inputs.
  constexpr std::uint64_t work = 500'000;
  constexpr std::size_t crowd = 6000;
  constexpr int longest = 120;
  constexpr int rewound = 4;

  Stepper stepper;
  World world = start(stage);
  const auto is_light = [&](const World& one) {
    return stepper.work() <= work / 2 && one.object_count() <= crowd;
  };
  for (std::uint64_t done = 0; done < work && world.tick < longest && !world.over();) {
    stepper.step(stage, world, wandering_input(world.tick));
    done += stepper.work();
    if (!is_light(world)) return false;
  }

  World copy = world;
  for (World* one : {&world, &copy}) {
    for (int tick = 0; tick < rewound; ++tick) {
      stepper.step(stage, *one, wandering_input(one->tick));
      if (!is_light(*one)) return false;
    }
  }
  require(hash_of(world) == hash_of(copy), "a copy of a world plays on as the world does");

  for (const Body& body : bodies(stage, world)) {
    require(std::isfinite(body.at.x + body.at.y), "every position is finite");
  }
  return true;
}

}  // namespace kasuri::fuzz
