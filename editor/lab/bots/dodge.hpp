#pragma once

#include <vector>

#include "editor/lab/bots/threats.hpp"
#include "editor/lab/bots/wish.hpp"

namespace kasuri::bots {

using Places = std::array<Vec2, most_pilots>;

Places places_of(const std::vector<Pilot>& pilots);

/// The move, of length 1 at most, that comes nearest to a wish in so many ticks.
Vec2 move_towards(const Wish& wish, const std::vector<Pilot>& pilots, const Places& from,
                  int ticks);

/// The first moves of the best way among the threats, one for each stride that the skill keeps.
/// Empty when it is safe to go straight for the wish.
std::vector<Vec2> plan_dodge(const Wish& wish, const std::vector<Pilot>& pilots,
                             const std::vector<std::vector<Threat>>& threats, const Skill& skill);

/// Whether a pilot is hit even if it makes these moves, one for each stride from the first.
bool is_hit_despite(const std::vector<Vec2>& moves, const std::vector<Pilot>& pilots,
                    const std::vector<std::vector<Threat>>& threats, const Skill& skill);

/// Whether several bullets, or other round things, are about to pass close by.
bool is_hemmed_in(const std::vector<Pilot>& pilots,
                  const std::vector<std::vector<Threat>>& threats);

}  // namespace kasuri::bots
