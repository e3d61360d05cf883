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

/// Whether the player must keep a kind from being hit.
bool is_mortal_pilot(const Kind& kind);

/// The categories of hitbox that can hurt what the player controls.
CategoryMask harmful_categories(const Stage& stage);

/// In simulation order within each category.
std::vector<Body> controlled_bodies(const Stage& stage, const World& world);
std::vector<Body> ball_bodies(const Stage& stage, const World& world);

/// Where the level keeps one key of a live object: in its phase, its overrides or its type.
Place place_of_part(const Stage& stage, Key key, std::uint32_t kind, std::string_view part);

/// The same for one of its hitboxes, by number.
Place place_of_hitbox(const Stage& stage, Key key, std::uint32_t kind, std::size_t number);

}  // namespace kasuri
