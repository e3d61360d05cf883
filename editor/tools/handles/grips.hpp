#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "editor/document/tuning.hpp"
#include "editor/tools/pointer.hpp"
#include "editor/tools/view.hpp"
#include "runtime/scene/family.hpp"
#include "shared/level/pose.hpp"

// Where the grips of an object are, and what dragging each one does.

namespace kasuri {

/// An object as the canvas shows it.
struct Shown {
  Parts parts;
  Pose pose;  ///< On the field: in a playtest, as it is now.
  Vec2 home;  ///< Where it is placed, and its path starts.
  View view;
  double ui_scale = 1;
  bool placed = true;     ///< False for what was spawned in play, which has only a type.
  std::size_t phase = 0;  ///< How many of its phases have begun.
  bool playing = false;
  std::vector<Relative> family;
  std::vector<Place> changes;  ///< As in Live.

  /// Its body_bounds() on the screen, which are as if it were level.
  Rect screen_bounds() const;

  /// Where a point of those is on the screen, once turned as its body is.
  Vec2 tilted(Vec2 screen) const;
};

/// Those up to `offset` are on a hitbox, and those from `joint` on a child.
enum class GripKind {
  radius,
  width,
  height,
  size,
  angle,
  corner,
  offset,
  divider,
  velocity,
  point,
  bend,
  extend,
  step,
  joint,
  pivot,
  turn
};

struct TuningGrip {
  GripKind kind = GripKind::radius;
  std::size_t index = 0;  ///< Of the frame's hitbox, the divider or the path point.
  Vec2 screen;
  Vec2 root;  ///< What it stands for. It stands away from this to leave the object free to drag.
  std::size_t corner = 0;  ///< Of a polygon, or the end of a capsule.

  bool same_as(const TuningGrip& other) const {
    return kind == other.kind && index == other.index && corner == other.corner;
  }
};

std::vector<TuningGrip> grips_of(const Shown& shown);

/// What a grip changes: a key or a hitbox of the type, or of the last phase to have set that key.
/// For a child, it is the entry within its Relative::owner. For a key that a `change` action has
/// given, it is that action's, from the root of the level.
Place place_of(const Shown& shown, const TuningGrip& grip);

/// Such as "Radius".
std::string name_of(GripKind kind);

/// The grip's value now, such as "3.5 px".
std::string value_text(const Shown& shown, const TuningGrip& grip);

/// What else the grip can do.
std::string hint_of(GripKind kind);

Cursor cursor_of(GripKind kind);

/// A change to the value at the grip's place; none where the pointer asks for what cannot be.
Retune dragged(const Shown& shown, const TuningGrip& grip, const Pointer& from, const Pointer& to);

Vec2 on_steps(Vec2 v, double step);

/// Such as "3, 4".
std::string pair_text(Vec2 pair, std::string_view between);

/// A path with one more point, which is given from the path's start.
Value with_path_point(const Value& path, Vec2 to);

/// A path whose way to a point curves through `middle`.
Value with_path_bend(const Value& path, std::size_t point, Vec2 middle);

}  // namespace kasuri
