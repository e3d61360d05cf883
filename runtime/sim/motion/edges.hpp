#pragma once

#include "runtime/sim/state/tick.hpp"

// Moving, and what happens at the edges of the view.

namespace kasuri {

Movers movers_of(Pool& pool);

/// Moves every object by its motion, and wraps those that go straight.
void move_all(const Tick& tick);

/// Removes what has left the view. It runs once the swept contacts have settled where things end.
void remove_leavers(const Tick& tick);

/// A position, held back by those of the kind's edges that are of one sort.
Vec2 clamped_to_view(const Stage& stage, const Kind& kind, double stretch, Vec2 at,
                     Edge sort = Edge::clamp);

/// Sets an actor's motion for this tick, less what edges that clamp hold it back by.
void set_out(const Tick& tick, Slot slot, Actor& actor, const Kind& kind, Vec2 motion);

/// Moves an actor that has just grown or changed back within the edges that clamp it. What it
/// carries is put in place by the end of the tick.
void keep_in_view(const Tick& tick, Slot slot);

struct EdgeImpact {
  double time = 0;
  Vec2 normal;  ///< Into the view.
  Edge edge = Edge::bounce;
};

/// The first edge that turns, stops or wraps a deflecting object on its segment.
std::optional<EdgeImpact> next_edge(const Tick& tick, Slot slot, const Segment& segment);

}  // namespace kasuri
