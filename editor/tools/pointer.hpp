#pragma once

#include "shared/geometry/vec2.hpp"

namespace kasuri {

/// The mouse over the canvas.
struct Pointer {
  Vec2 at;      ///< On the field.
  Vec2 screen;  ///< In the window's pixels.
  bool shift = false;
  bool ctrl = false;
  bool alt = false;
  bool twice = false;  ///< This press is the second of a double click.

  friend bool operator==(const Pointer&, const Pointer&) = default;
};

/// The shape that the mouse pointer should take.
enum class Cursor { arrow, hand, move, resize_x, resize_y, resize_rising, resize_falling };

}  // namespace kasuri
