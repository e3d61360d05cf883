#include "runtime/sim/probe.hpp"

#include "runtime/sim/state/state.hpp"

namespace kasuri {

void shelter(const Stage& stage, World& world, int until) {
  for (std::size_t category = 0; category < stage.categories.size(); ++category) {
    if (!stage.categories[category].controlled) continue;

    Pool& pool = world.state->pools[category];
    for (Actor& actor : pool.actors) {
      if (stage.kinds[pool.instances[actor.index].kind].parts.control) {
        actor.grace_until = actor.life = until;
      }
    }
  }
}

void spare_lives(World& world, bool on) {
  world.state->spares_lives = on;
}

void move_bodies(const Stage& stage, World& world, CategoryMask categories,
                 const std::function<Vec2(const Body&)>& to) {
  for (std::uint32_t category = 0; category < stage.categories.size(); ++category) {
    Pool& pool = world.state->pools[category];
    std::size_t index = 0;
    for_each_body(stage, world, {categories & category_bit(category)}, [&](const Body& body) {
      const Vec2 at = to(body);
      pool.x[index] = static_cast<float>(at.x);
      pool.y[index++] = static_cast<float>(at.y);
    });
  }
}

void turn_back(World& world, double share) {
  world.state->early = share;
}

}  // namespace kasuri
