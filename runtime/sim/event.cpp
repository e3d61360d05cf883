#include "runtime/sim/event.hpp"

namespace kasuri {

std::string_view name_of(EventKind kind) {
  constexpr std::string_view names[] = {"damage", "bounce", "break",     "collect",   "graze",
                                        "notify", "fire",   "wall",      "destroyed", "explode",
                                        "launch", "phase",  "life_lost", "respawn"};
  return names[static_cast<std::size_t>(kind)];
}

}  // namespace kasuri
