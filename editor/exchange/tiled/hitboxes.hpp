#pragma once

#include <vector>

#include "shared/level/parts.hpp"

// How hitboxes follow what Tiled does to a picture. Unlike a level, it can stretch one unevenly.

namespace kasuri::tiled {

/// A stretch, a turn or a projection about the origin, by what it makes of a step along each axis.
struct Transform {
  Vec2 across{1, 0};
  Vec2 down{0, 1};

  static Transform stretch(Vec2 by) { return {{by.x, 0}, {0, by.y}}; }
  static Transform turn(double degrees) {
    return {rotated({1, 0}, degrees), rotated({0, 1}, degrees)};
  }

  Vec2 operator()(Vec2 point) const { return across * point.x + down * point.y; }
  Transform then(const Transform& next) const { return {next(across), next(down)}; }
};

enum class Circles { follow, stay_round };

/// A hitbox keeps its kind of shape if that is right to half a pixel. Otherwise it becomes a
/// polygon, which follows a curve to a quarter of a pixel.
Hitbox transformed(Hitbox hitbox, const Transform& by, Circles circles = Circles::follow);

/// The corners of a hitbox, or points along its curves, without its offset. They are close enough
/// together for it to be shown so many times larger.
std::vector<Vec2> corners_of(const Hitbox& hitbox, double zoom = 1);

/// Whether rules 1 have its shape: a circle, or an upright box.
bool is_of_rules_1(const Hitbox& hitbox);

/// As a level has them.
Value hitbox_value(const Hitbox& hitbox);
Value hitboxes_value(const std::vector<Hitbox>& hitboxes);

/// A record's `hitboxes`, stretched; and its `clips` too, if any frame has some. `parts` are the
/// record's.
Value stretched_keys(const Value& record, const Parts& parts, Vec2 stretch, Circles circles);

}  // namespace kasuri::tiled
