#pragma once

#include "runtime/sim/state/tick.hpp"

// The narrow phase: whether, when and how two objects touch.

namespace kasuri {

/// Shapes that overlap by less than this only touch. It is well above the rounding of positions.
constexpr double contact_slop = 0.01;

/// Where an object is at a time within the tick, and how it moves then.
Vec2 position_at(const Tick& tick, Slot slot, double time);
Vec2 current_motion(const Tick& tick, Slot slot);

/// To where an object that wrapped on this tick would be without that. Zero for any other.
Vec2 way_back(const Tick& tick, Slot slot);

/// The first contact under a swept row, from a time on.
std::optional<Touch> swept_touch(const Tick& tick, const Rule& rule, Slot who, Slot other,
                                 double from);

/// The same over a whole tick, for two that are known to start it apart, and that do not bounce. It
/// does not look on the other side of an edge that wraps.
std::optional<Touch> coming_touch(const Tick& tick, const Rule& rule, Slot who, Slot other);

/// The contact under an `overlap` or a `center` row.
std::optional<Touch> final_touch(const Tick& tick, const Rule& rule, Slot who, Slot other);

}  // namespace kasuri
