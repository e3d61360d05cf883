#include "runtime/sim/outlook.hpp"

#include "runtime/sim/state/state.hpp"

namespace kasuri {

std::vector<WaitingBlast> waiting_blasts(const World& world) {
  std::vector<WaitingBlast> blasts;
  blasts.reserve(world.state->blasts.size());
  for (const Blast& blast : world.state->blasts) {
    blasts.push_back({blast.kind, blast.due, blast.at});
  }
  return blasts;
}

double speed_factor(const World& world, std::uint32_t category, Key key) {
  const Pool& pool = world.state->pools[category];
  for (const Actor& actor : pool.actors) {
    if (pool.instances[actor.index].key == key) return actor.boosts.speed.factor;
  }
  return 1;
}

}  // namespace kasuri
