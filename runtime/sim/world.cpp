#include "runtime/sim/world.hpp"

namespace kasuri {

std::string_view name_of(Outcome outcome) {
  switch (outcome) {
    case Outcome::won:
      return "won";
    case Outcome::lost:
      return "lost";
    case Outcome::playing:
      break;
  }
  return "playing";
}

std::size_t World::object_count() const {
  std::size_t count = 0;
  for (const Pool& pool : pools) {
    count += pool.size();
  }
  return count;
}

std::size_t World::bytes() const {
  std::size_t total = sizeof(World) + (grazed.size() + passing.size()) * sizeof(Meeting) +
                      blasts.size() * sizeof(Blast);
  for (const Pool& pool : pools) {
    total += sizeof(Pool) + pool.size() * (4 * sizeof(float) + sizeof(Facts)) +
             pool.actors.size() * sizeof(Actor);
  }
  for (const Rig& rig : rigs) {
    total += sizeof(Rig) + rig.run.bytes();
    for (const GunState& gun : rig.guns) {
      total += sizeof(GunState) + gun.run.bytes();
    }
  }
  return total;
}

}  // namespace kasuri
