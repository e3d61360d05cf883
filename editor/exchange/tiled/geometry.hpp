#pragma once

#include <cstdint>
#include <vector>

#include "editor/exchange/tiled/element.hpp"

// Where Tiled draws things.

namespace kasuri::tiled {

/// The grid of a map, in any of the five orientations.
class Grid {
 public:
  explicit Grid(const Element& map);

  bool is_orthogonal() const { return form_ == Form::orthogonal; }
  bool is_isometric() const { return form_ == Form::isometric; }
  bool is_hexagonal() const { return hexagonal_; }

  /// Whether it is drawn row by row, in the map's own order.
  bool has_rows() const { return is_orthogonal() || form_ == Form::oblique; }

  /// Whether project() makes a rectangle lean.
  bool slants() const { return is_isometric() || shear_ != Vec2{}; }

  /// Where Tiled's own origin lies on the field. A negative skew moves it.
  Vec2 origin() const { return origin_; }

  /// The box that a cell's tile stands in.
  Rect cell(std::int64_t x, std::int64_t y) const;

  /// The size of the whole map, if it is not infinite.
  Vec2 size() const;

  /// A position of an object, in pixels.
  Vec2 project(Vec2 position) const;

 private:
  enum class Form { orthogonal, isometric, staggered, oblique };

  Form form_ = Form::orthogonal;
  Vec2 cells_;
  Vec2 tile_;
  Vec2 shear_;  ///< Pixels across for each one down, and down for each one across.
  Vec2 origin_;
  double side_ = 0;
  bool hexagonal_ = false;
  bool staggers_x_ = false;
  bool staggers_even_ = false;
};

/// Something that is drawn.
struct Footprint {
  Vec2 center;
  Vec2 size;
  double rotation = 0;
};

/// Of a rectangle, an ellipse, a point, a polygon or a text. `grid` is null for a tile's shape.
Footprint shape_footprint(const Element& object, const Grid* grid);

/// `anchor` is the share of the width and of the height at which `position` lies.
Footprint anchored(Vec2 position, Vec2 size, double rotation, Vec2 anchor);

/// The size of the upright box around a turned one.
Vec2 turned_size(Vec2 size, double degrees);

/// Whether Tiled, which may save only six digits, could have made one of the other.
bool same_when_saved(double a, double b);
bool same_when_saved(Vec2 a, Vec2 b);

/// Without the noise of arithmetic: to a ten-thousandth.
double tidy(double number);
Vec2 tidy(Vec2 v);

}  // namespace kasuri::tiled
