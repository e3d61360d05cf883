#pragma once

#include <optional>

#include "runtime/media/draw_list.hpp"
#include "shared/format/face.hpp"

// Where a pack's own HUD goes. Its units are those of HudItem, and start at the view's top left.

namespace kasuri {

/// A view of any size in pixels, in a HUD's units.
Vec2 hud_view_size(Vec2 view);

/// A layout on a target.
struct HudPlace {
  Lens lens;
  Vec2 view;

  Rect pixels_of(Rect box) const { return {lens.to_target(box.min), lens.to_target(box.max)}; }
};

/// For a view that covers these pixels of a target. A small view gets a HUD that is large for it,
/// so that it can be read. Nothing if the panels then leave the target or the items run into one
/// another: the built-in HUD stands in.
std::optional<HudPlace> place_hud(const HudLayout& layout, Rect view, Vec2 target, double ui_scale);

/// The pixels of a target that a view of this size should cover, so that the panels fit beside it.
/// Where they would leave too little, it takes all the room.
Rect view_beside_panels(const HudLayout& layout, Vec2 view, Vec2 target, double ui_scale);

}  // namespace kasuri
