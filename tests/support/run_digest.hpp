#pragma once

#include <cmath>
#include <cstdint>

#include "runtime/sim/body.hpp"
#include "runtime/sim/step.hpp"
#include "tests/support/random_level.hpp"

namespace kasuri::testing {

/// One hash of a restless player's whole run: of every tick's world, and of every event.
inline std::uint64_t run_digest(const Stage& stage, std::uint64_t seed, int ticks,
                                Vectors vectors = Vectors::fastest) {
  World world = start(stage, {seed});
  Stepper stepper(vectors);
  std::uint64_t digest = hash_of(world);
  const auto add = [&](double number) {
    digest = mix(digest, static_cast<std::uint64_t>(std::llround(number * 4096)));
  };

  while (!world.over() && world.tick < ticks) {
    const Events& events = stepper.step(stage, world, restless_input(seed, world.tick));
    digest = mix(digest, hash_of(world));
    for (const Event& event : events.list) {
      digest = mix(mix(mix(digest, event.who), event.other), static_cast<Key>(event.kind));
      add(event.time);
      if (const Detail* detail = events.detail(event)) {
        add(detail->who_at.x);
        add(detail->other_at.y);
        add(detail->velocity_out.x);
        add(detail->angle);
        add(detail->zone);
      }
    }
  }
  return digest;
}

}  // namespace kasuri::testing
