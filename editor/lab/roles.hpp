#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runtime/sim/body.hpp"

// What objects are to the player. There is no genre switch, so this is read from their parts and
// from the collision table.

namespace kasuri {

inline bool is_controlled(const Stage& stage, std::uint32_t kind) {
  return kind != no_index && stage.kinds[kind].parts.control.has_value();
}

/// The categories of a kind's hitboxes.
CategoryMask hitbox_categories(const Kind& kind);

/// The categories that rows with this effect bring together with any of `categories`, whichever
/// side looks for the other.
CategoryMask met_by(const Stage& stage, CategoryMask categories, Effect effect);

/// The categories that `categories` bounce off, by `bounce` or `break`.
CategoryMask bounces_off(const Stage& stage, CategoryMask categories);

/// Whether the player must keep a kind from being hit.
bool is_mortal_pilot(const Kind& kind);

/// The categories of hitbox that can hurt what the player controls.
CategoryMask harmful_categories(const Stage& stage);

/// Calls `visit` with the slot of each object of each pool that has hitboxes of these categories.
template <class Visit>
void for_each_slot(const Stage& stage, const World& world, CategoryMask categories, Visit visit) {
  for (std::uint32_t pool = 0; pool < world.pools.size(); ++pool) {
    if ((stage.categories[pool].hitbox_categories & categories) == 0) continue;
    for (std::uint32_t index = 0; index < world.pools[pool].size(); ++index) {
      visit(Slot{pool, index});
    }
  }
}

/// As body_at(), but with its velocity within the view, which is what two objects can be compared
/// by.
Body body_in_view(const Stage& stage, const World& world, Slot slot);

/// In simulation order within each category.
std::vector<Body> controlled_bodies(const Stage& stage, const World& world);
std::vector<Body> ball_bodies(const Stage& stage, const World& world);

/// Puts all that the player controls in its grace time until this tick.
void shelter(const Stage& stage, World& world, int until);

/// Where the level keeps one key of a live object: in its phase, its overrides or its type.
Place place_of_part(const Stage& stage, Key key, std::uint32_t kind, std::string_view part);

}  // namespace kasuri
