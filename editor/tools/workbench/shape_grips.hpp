#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "editor/document/hitbox_edits.hpp"
#include "editor/tools/pointer.hpp"
#include "editor/tools/view.hpp"

// Where the grips of a hitbox on the workbench are, and what dragging each one does.

namespace kasuri::workbench {

/// The corners of a picture's pixels, from the object's centre.
struct PixelGrid {
  Vec2 origin;
  Vec2 step{1, 1};

  /// For a picture of this size that has so many texels. Texels that are much finer than the
  /// field's pixels are too fine to snap to.
  static PixelGrid of(Vec2 size, Vec2 texels);

  /// A grid so fine that it only keeps numbers short.
  static PixelGrid fine() { return {{}, {0.1, 0.1}}; }

  /// With the pixels' centres, and the middles of their sides, too.
  PixelGrid halved() const { return {origin, step / 2}; }

  Vec2 point(Vec2 at) const { return origin + motion(at - origin); }
  Vec2 motion(Vec2 by) const;

  /// To half a pixel, and never less.
  double radius(double wanted) const;
};

struct ShapeGrip {
  /// `side` is a place on a polygon's side, where a new point can go.
  enum class Kind { body, radius, extent, point, side, turn };

  Kind kind = Kind::body;
  Vec2 at;                ///< From the object's centre.
  std::size_t index = 0;  ///< Of the point, or of the first point of the side.
  Vec2 way;               ///< For `extent`: which sides of the box move, as -1, 0 or 1.

  friend bool operator==(const ShapeGrip&, const ShapeGrip&) = default;
};

/// The grips that show. `pixel` is the length of one of the interface's pixels on the bench.
std::vector<ShapeGrip> grips_of_hitbox(const Value& hitbox, double pixel);

/// The nearest of those within reach, or else the place on the outline that the pointer can take.
std::optional<ShapeGrip> grip_at(const Value& hitbox, Vec2 at, double pixel);

/// A polygon's corners, or a capsule's ends, with a `point` or a `side` dragged to a place.
std::vector<Vec2> dragged_corners(const Value& hitbox, const ShapeGrip& grip, Vec2 to);

/// What a `turn` grip turns a hitbox about, and how far.
struct GripTurn {
  Vec2 pivot;
  double degrees = 0;
};

GripTurn turn_of(const Value& hitbox, const Pointer& from, const Pointer& to);

/// Nothing where a polygon would cross itself.
std::optional<Value> dragged_shape(const Value& hitbox, const ShapeGrip& grip,
                                   const PixelGrid& grid, const Pointer& from, const Pointer& to);

/// The circle, box or capsule that a drag draws. Nothing while it has no size.
std::optional<Value> drawn_shape(ShapeKind kind, const PixelGrid& grid, Vec2 from,
                                 const Pointer& to);

}  // namespace kasuri::workbench
