#pragma once

#include <string>
#include <vector>

#include "shared/level/fields.hpp"
#include "shared/level/level.hpp"

// What triggers and formulas name, and keeping them right when that is renamed or deleted.

namespace kasuri {

/// What the text at a place of the level could name. Within a trigger, phases and clips are those
/// of the objects that it is about.
std::vector<std::string> names_for(const Level& level, Named kind, const Place& place);

/// `after` has a group, an object, a phase, a hitbox or a clip under a new name. Triggers whose
/// name meant something before, and no longer does, take that one.
Level with_rename_followed(const Level& before, Level after, const std::string& new_name);

/// Where a counter is named: alone, in a formula, or in a text that shows it.
std::vector<Place> counter_mentions(const Level& level, const std::string& name);

/// Whether the trigger or action that has a mention at this place cannot do without it.
bool logic_needs(const Place& mention);

/// Without the triggers and actions that need these mentions, and triggers that are then empty.
Level without_logic_needing(const Level& level, const std::vector<Place>& mentions);

/// Weapons that it pays for go. Formulas outside triggers get the value that it started with.
Level without_counter(const Level& level, const std::string& name);

/// `level` with those counters of `from` that `user` names, unless it has them.
Level with_counters_for(Level level, const Level& user, const Value& from);

/// `Trigger 3`, or `The trigger "bomb"`.
std::string trigger_words(const Level& level, std::size_t index);

}  // namespace kasuri
