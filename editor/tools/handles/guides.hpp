#pragma once

#include "editor/tools/handles/grips.hpp"
#include "editor/tools/sketch.hpp"

// What the canvas shows of an object's parts, beneath their grips.

namespace kasuri {

/// Each zone's fraction, centred on the height `y`, and in two rows where one is too tight.
void sketch_zone_fractions(Sketch& sketch, const std::vector<Zone>& zones, Rect bar, double y,
                           double ui_scale);

/// The path, with its waits and speeds, and the members of the wave.
void sketch_journey(Sketch& sketch, const Shown& shown);

}  // namespace kasuri
