#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "editor/document/layout.hpp"
#include "editor/document/selection.hpp"
#include "shared/level/settings.hpp"

// When objects enter a stage: what the timeline shows and drags.

namespace kasuri {

/// Which of the two an object's file has. With neither, it enters when the view reaches it.
enum class EntryBy { view, tick, scroll };

EntryBy entry_by(const Enter& enter);

/// Objects of one type that enter together. The ticks are those at the level's own scroll speed.
struct EntryGroup {
  int tick = 0;  ///< They are there after this tick.
  int last = 0;  ///< When the last member of their waves enters.
  std::vector<std::size_t> objects;
  std::optional<double> scroll;  ///< What they wait for, unless they go by the clock.
};

struct EntryLane {
  std::string type;
  std::vector<EntryGroup> groups;  ///< In order of time.
};

/// A lane for each type that has objects, in the palette's order but for the player's, last.
std::vector<EntryLane> entry_lanes(const Level& level, const Layout& layout);

/// Long enough for the scroll, every entry and a survival goal, with some room after.
int stage_ticks(const Settings& settings, const std::vector<EntryLane>& lanes);

/// The objects enter `by` ticks later. Each keeps the way that it says so. On a scrolling field
/// they move along with the view, so that they still appear at the same spot of it.
Level with_entries_moved(const Level& level, const Selection& objects, int by);

/// The same moments, said another way. By the view, they may become other moments.
Level with_entry_by(const Level& level, const Selection& objects, EntryBy by);

}  // namespace kasuri
