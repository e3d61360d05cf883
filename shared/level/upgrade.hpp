#pragma once

#include <vector>

#include <string>
#include "shared/level/level.hpp"

// Raising a level to the newest format and rules.

namespace kasuri {

/// Where a level has a key that its format does not know, but a newer one does.
std::vector<Place> newer_keys(const Level& level);

/// The changes that raise a level's `format` and `rules`; none if both are the newest. Each of its
/// newer_keys() then takes effect, and hitboxes and muzzles turn with their pictures.
std::vector<Change> version_changes(const Level& level);

/// The hitboxes and weapons of a rules 1 level that newer rules would turn, and that are not
/// `upright` yet.
std::vector<Place> parts_to_keep_upright(const Level& level);

/// Tells the designer of one of those.
std::string upright_words(const Place& part);

/// The version_changes(), and those that keep each hitbox and muzzle where it was.
std::vector<Change> upgrade_changes(const Level& level);

/// A key of the user's own that an upgrade has put out of the way.
struct MovedKey {
  Place from;
  Place to;

  /// For the designer.
  std::string words() const;
};

struct Upgraded {
  Level level;
  std::vector<MovedKey> moved;
  std::vector<Place> upright;  ///< The hitboxes and weapons that have been made so.
};

/// The level with the newest format and rules. Its newer_keys() were written before they had a
/// meaning, so they are taken for the user's own, and move into the nearest `meta`. Those
/// that are `meant` stay, and take effect.
Upgraded upgraded(const Level& level, const std::vector<Place>& meant = {});

}  // namespace kasuri
