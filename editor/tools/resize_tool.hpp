#pragma once

#include "editor/tools/drag.hpp"

// Resizing by the corners of a frame around the selection. The frame stands off from the objects,
// so that its grips are never those of a hitbox. `bounds` is around the selected pictures.

namespace kasuri {

/// The corner under the pointer, as the signs of its x and y.
std::optional<Vec2> resize_corner_at(const ToolContext& context, Rect bounds, Vec2 screen);

void draw_resize_frame(const ToolContext& context, Rect bounds, std::optional<Vec2> hot_corner,
                       Sketch& sketch);

std::unique_ptr<Drag> start_resizing(const ToolContext& context, Rect bounds, Vec2 corner,
                                     const Pointer& press);

}  // namespace kasuri
