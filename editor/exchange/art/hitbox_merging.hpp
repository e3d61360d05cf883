#pragma once

#include "shared/level/value.hpp"

namespace kasuri::sprites {

/// A list of hitboxes as the level has it, and as the file gave it.
struct TunedList {
  Value now;
  Value imported;

  bool is_tuned() const { return now != imported; }
};

/// The list once the file gives `fresh`. Hitboxes are matched by name. One whose shape is still the
/// file's follows it, and keeps its other keys; one that was deleted stays so; any other is only
/// moved by `shift`.
Value merged_hitboxes(const TunedList& list, const Value& fresh, Vec2 shift);

}  // namespace kasuri::sprites
