#pragma once

#include "runtime/sim/state/tick.hpp"

// The scroll, and when placed objects enter.

namespace kasuri {

/// How far the view has travelled by the world's clock.
double travelled_by_now(const Stage& stage, const World& world);

/// Whether the view has travelled so far, but for rounding.
bool has_travelled(const Stage& stage, double travelled, double distance);

/// From the next tick on.
void set_scroll_speed(const Tick& tick, double speed);

/// Brings in the placed objects whose turn has come.
void enter_the_due(const Tick& tick);

/// Whether the turn of a placement has come, even if its `if` then kept it out.
bool has_had_turn(const Stage& stage, const World& world, const Placement& placement);

/// Whether a placement has been in play.
bool has_entered(const Stage& stage, const World& world, const Placement& placement);

/// Whether `win.clear` waits for some object that is yet to enter.
bool is_any_to_come(const Tick& tick);

/// Brings in one whose turn has come, unless its `if` keeps it out.
void take_turn(const Tick& tick, std::uint32_t placement);

}  // namespace kasuri
