#pragma once

#include "runtime/sim/tick.hpp"

// Moving, and what happens at the edges of the view.

namespace kasuri {

Movers movers_of(Pool& pool);

/// Moves every object by its motion, and wraps those that go straight.
void move_all(const Tick& tick);

/// Removes what has left the view. It runs once the swept contacts have settled where things end.
void remove_leavers(const Tick& tick);

/// A position, held back by those of the kind's edges that clamp.
Vec2 clamped_to_view(const Stage& stage, const Kind& kind, double stretch, Vec2 at);

struct EdgeMeeting {
  double time = 0;
  Vec2 normal;  ///< Into the view.
  Edge edge = Edge::bounce;
};

/// The first edge that turns, stops or wraps a deflecting object on its leg.
std::optional<EdgeMeeting> next_edge(const Tick& tick, Slot slot, const Leg& leg);

}  // namespace kasuri
