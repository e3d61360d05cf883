#pragma once

#include <optional>

#include "editor/tools/live.hpp"
#include "shared/level/place.hpp"

namespace kasuri {

/// What other panels ask of the lab. They set a member; the lab acts on it in its next frame, and
/// clears it.
struct LabRequests {
  /// Opens a sweep of this number, such as /types/ship/hitboxes/0/radius. It may be a default that
  /// the file leaves out.
  std::optional<Place> sweep;

  /// Starts a playtest with the stage as it is after this tick.
  std::optional<int> play_from;

  /// The other way round: the lab keeps this set while something that was spawned in play is
  /// picked. With nothing selected, the inspector shows its type, and the handles are on it.
  std::optional<Spawned> spawned;
};

}  // namespace kasuri
