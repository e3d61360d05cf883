#pragma once

#include <string>
#include <vector>

#include "shared/level/fields.hpp"
#include "shared/level/level.hpp"

// What a part starts as when a designer adds it: always something that is valid in this level, and
// that shows what the part does.

namespace kasuri {

/// A first value for a field of `owner`, which is a type's keys or the level's. A list gets one
/// item.
Value starter_for(const Level& level, const Value& owner, const Field& field);

/// One more item for a list that holds `items`.
Value starter_item(const Level& level, const Value& owner, const Field& list, const Value& items);

struct WeaponPreset {
  std::string name;
  std::string help;
  Value weapon;
  bool needs_lifetime = false;  ///< It fires when its owner ends.
};

/// A fan, a ring, a spiral and so on, pointing the way that this owner would shoot.
std::vector<WeaponPreset> weapon_presets(const Level& level, const Value& owner);

/// A field that scrolls this way: three views long unless it is longer than its view already. The
/// objects move so that the first view shows what it did. An empty direction ends the scrolling.
Level with_scrolling(const Level& level, const std::string& direction);

}  // namespace kasuri
