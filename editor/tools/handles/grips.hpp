#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "editor/document/tuning.hpp"
#include "editor/tools/pointer.hpp"
#include "editor/tools/view.hpp"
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

  /// Its body_bounds(), on the screen.
  Rect screen_bounds() const;
};

enum class GripKind { radius, width, height, offset, divider, velocity, point, bend, extend, step };

struct TuningGrip {
  GripKind kind = GripKind::radius;
  std::size_t index = 0;  ///< Of the hitbox, divider or path point.
  Vec2 screen;
  Vec2 root;  ///< What it stands for. It stands away from this to leave the object free to drag.

  bool same_as(const TuningGrip& other) const { return kind == other.kind && index == other.index; }
};

std::vector<TuningGrip> grips_of(const Shown& shown);

/// What a grip changes: a key of the type, or of the last phase to have set that key.
Place place_of(const Shown& shown, GripKind kind);

/// Such as "Radius".
std::string name_of(GripKind kind);

/// The grip's value now, such as "3.5 px".
std::string value_text(const Parts& parts, const TuningGrip& grip);

/// What else the grip can do.
std::string hint_of(GripKind kind);

Cursor cursor_of(GripKind kind);

/// A change to the value of the grip's key.
Retune dragged(const Shown& shown, const TuningGrip& grip, const Pointer& from, const Pointer& to);

/// A path with one more point, which is given from the path's start.
Value with_path_point(const Value& path, Vec2 to);

/// A path whose way to a point curves through `middle`.
Value with_path_bend(const Value& path, std::size_t point, Vec2 middle);

}  // namespace kasuri
