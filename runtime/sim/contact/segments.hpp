#pragma once

#include "runtime/sim/state/tick.hpp"

// Where a ball goes for the rest of a tick, among surfaces that may move and may hem it in.

namespace kasuri {

/// Sends a deflecting object another way from a time on. Past the limit of bounces in a tick, it
/// stays with the surface that it last met. `shift` takes it round the view.
void start_segment(const Tick& tick, Slot slot, double time, Vec2 motion, Vec2 shift = {});

/// Starts a segment at the ball's own velocity. A surface that it cannot outrun shoves it along.
void leave_surface(const Tick& tick, Slot slot, double time, const Surface& surface);

/// How much room a ball has between a surface that it meets and the one that it met before.
enum class Squeeze {
  none,
  fits_exactly,  ///< The gap is as wide as the ball, and does not close.
  gives_way      ///< The gap is closing on it, and this is the surface to leave through.
};

Squeeze squeeze_at(const Tick& tick, Slot slot, double time, const Surface& surface);

/// The way along a surface that a ball is going; up, or else left, if it is going neither.
Vec2 way_along(Vec2 velocity, Vec2 normal);

/// In a gap exactly as wide as itself, a ball turns to run along it.
void slide(const Tick& tick, Slot slot, double time, const Surface& surface);

}  // namespace kasuri
