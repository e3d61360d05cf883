#pragma once

#include <cstdint>

#include "runtime/game/hud_layout.hpp"
#include "runtime/scene/pictures.hpp"
#include "runtime/sim/world.hpp"

namespace kasuri {

void draw_hud_panels(DrawList& list, Pictures& pictures, const Face& face, const HudPlace& place);

/// The items of a pack's own HUD.
void draw_hud_items(DrawList& list, Pictures& pictures, const Stage& stage, const World& world,
                    const Face& face, const HudPlace& place, std::int64_t high_score);

}  // namespace kasuri
