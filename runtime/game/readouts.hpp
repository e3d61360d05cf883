#pragma once

#include "runtime/scene/pictures.hpp"
#include "runtime/sim/world.hpp"

// What the HUD shows of a level's logic. Each draws within a HudFrame of this size.

namespace kasuri {

/// The counters that are shown, and the player's charge, in rows that go up from the bottom left.
/// Gives the height that they take.
double draw_counters(DrawList& list, Pictures& pictures, const Stage& stage, const World& world,
                     Vec2 size);

/// A trigger's text, in a band across the view.
void draw_notice(DrawList& list, Pictures& pictures, const World& world, Vec2 size);

}  // namespace kasuri
