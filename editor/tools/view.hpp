#pragma once

#include "shared/geometry/vec2.hpp"

namespace kasuri {

/// How the field maps onto the canvas.
struct View {
  Vec2 center;      ///< The point of the field that is in the middle of the canvas.
  double zoom = 1;  ///< Screen pixels to one of the field's.
  Rect screen;      ///< The canvas, in the window's pixels.

  friend bool operator==(const View&, const View&) = default;

  Vec2 to_screen(Vec2 at) const { return screen.center() + (at - center) * zoom; }
  Vec2 to_field(Vec2 point) const { return center + (point - screen.center()) / zoom; }
  Rect to_screen(Rect area) const { return {to_screen(area.min), to_screen(area.max)}; }

  /// The part of the field that shows.
  Rect visible() const { return {to_field(screen.min), to_field(screen.max)}; }
};

/// At another zoom, within limits, with the field unmoved under a point of the screen.
View zoomed(View view, double zoom, Vec2 point);

/// Showing all of an area, with a margin in screen pixels.
View fitted(View view, Rect area, double margin, double max_zoom = 8);

}  // namespace kasuri
