#pragma once

#include "runtime/scene/pictures.hpp"
#include "shared/level/settings.hpp"

namespace kasuri {

/// Covers `area` of the field with the backdrop and its layers, as they are at `tick` with the
/// view's top left at `camera`. The backdrop has also moved by `drift`. For editing, give the whole
/// field and leave the rest.
void draw_background(DrawList& list, Pictures& pictures, const Assets& assets,
                     const Background& background, Rect area, Vec2 camera = {}, double tick = 0,
                     Vec2 drift = {});

}  // namespace kasuri
