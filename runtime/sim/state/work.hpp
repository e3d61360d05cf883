#pragma once

#include <cstdint>

#include "runtime/sim/state/tick.hpp"
#include "shared/level/limits.hpp"

// A small level can ask for billions of steps in one tick: a thousand balls in one spot, or a crowd
// that homes on a crowd. So whatever grows faster than the number of objects is counted, and play
// stops at a limit. The count is the same on every system, which a clock would not be.

namespace kasuri {

/// What things count as. A step takes about a nanosecond.
namespace steps {

constexpr std::uint64_t look = 2;       ///< At one object of a pool, in a search.
constexpr std::uint64_t side_test = 4;  ///< Of one point against one side of an outline.
constexpr std::uint64_t filing = 8;
constexpr std::uint64_t hitbox_test = 32;
constexpr std::uint64_t object = 32;  ///< Moving one, and all else that each needs on every tick.
constexpr std::uint64_t tick = 1600;  ///< Even of an empty world.

/// Storing something of about 100 bytes, such as an event or a tracked pair. That takes far less
/// time than it counts for. The high count makes the limit on work also keep a tick's memory to
/// about 100 MB.
constexpr std::uint64_t record = 400;

}  // namespace steps

inline bool is_overworked(const Tick& tick) {
  return tick.scratch.work > limits::steps_per_tick;
}

/// Stops play, blaming a row, or a key of a kind's type. A flattened loop must not take these in.
[[gnu::noinline]] void blame_row(const Tick& tick, std::size_t row);
[[gnu::noinline]] void blame_key(const Tick& tick, const Kind& kind, const char* key);
[[gnu::noinline]] void blame_place(const Tick& tick, const Place& place);

/// What asked for an action: a key of a kind's type, or a place such as a trigger's action. It
/// takes the blame if a limit is met.
class Asker {
 public:
  Asker(const Kind& kind, const char* key) : kind_(&kind), key_(key) {}
  Asker(const Place& place) : place_(&place) {}

  Place place() const;

 private:
  const Kind* kind_ = nullptr;
  const char* key_ = nullptr;
  const Place* place_ = nullptr;
};

/// Counts work that a row asks for. False if it must not be done, because play has stopped.
inline bool afford(const Tick& tick, std::size_t row, std::uint64_t work) {
  tick.scratch.work += work;
  if (is_overworked(tick)) blame_row(tick, row);
  return !is_overworked(tick);
}

inline bool afford(const Tick& tick, Asker asker, std::uint64_t work) {
  tick.scratch.work += work;
  if (is_overworked(tick) && tick.world.fault.empty()) blame_place(tick, asker.place());
  return !is_overworked(tick);
}

/// The same for a key of a kind's type.
inline bool afford(const Tick& tick, const Kind& kind, const char* key, std::uint64_t work) {
  tick.scratch.work += work;
  if (is_overworked(tick)) blame_key(tick, kind, key);
  return !is_overworked(tick);
}

}  // namespace kasuri
