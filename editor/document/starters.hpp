#pragma once

#include <string>
#include <utility>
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

/// The level with a new type of bullet, if it has none that this owner could well fire.
Level with_bullet_for(const Level& level, const Value& owner);

/// The level with a type for this owner's beams, and its name.
std::pair<Level, std::string> with_beam_type_for(const Level& level, const Value& owner);

/// By its category's name.
bool is_bullet(const Value& owner);

/// A gift of another power, with an amount that suits it.
Value with_power(const Value& gift, const std::string& power);

/// A fan, a ring, a spiral and so on, pointing the way that this owner would shoot.
std::vector<WeaponPreset> weapon_presets(const Level& level, const Value& owner);

/// A field that scrolls this way: three views long unless it is longer than its view already. The
/// objects move so that the first view shows what it did. An empty direction ends the scrolling,
/// and the whole field is then in view. Length that holds no object is dropped when it is no longer
/// scrolled along. A stage that is laid out along its scroll is turned as a whole instead.
Level with_scrolling(const Level& level, const std::string& direction);

}  // namespace kasuri
