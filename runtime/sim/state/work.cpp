#include "runtime/sim/state/work.hpp"

#include <fmt/core.h>

#include "runtime/sim/state/roster.hpp"

namespace kasuri {

namespace {

void blame(const Tick& tick, const Place& place, const char* cause) {
  tick.run_away(place, fmt::format("takes a tick past the limit of {} steps of work: {}",
                                   limits::steps_per_tick, cause));
}

}  // namespace

void blame_row(const Tick& tick, std::size_t row) {
  if (!tick.world.fault.empty()) return;
  blame(tick, Place() / "collisions" / row, "too many hitboxes meet or bounce at once");
}

void blame_key(const Tick& tick, const Kind& kind, const char* key) {
  if (!tick.world.fault.empty()) return;
  blame_place(tick, place_in_type(kind, key));
}

void blame_place(const Tick& tick, const Place& place) {
  blame(tick, place, "too many objects use it at once");
}

Place Asker::place() const {
  return place_ != nullptr ? *place_ : place_in_type(*kind_, key_);
}

}  // namespace kasuri
