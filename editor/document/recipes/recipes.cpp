#include "editor/document/recipes/recipes.hpp"

#include <array>

#include "editor/document/recipes/draft.hpp"
#include "shared/level/limits.hpp"

namespace kasuri {

std::span<const Recipe> all_recipes() {
  static constexpr auto all = std::to_array<Recipe>({
      {"Player", "Bomb", "Three, to clear bullets and hurt enemies", recipes::bomb},
      {"Player", "Power levels", "Dropped capsules widen the ship's shot", recipes::power_levels},
      {"Player", "Laser", "A beam for the ship, or for the selected enemy", recipes::laser},
      {"Player", "Brick power-ups", "Wide, multiball, slow, sticky, pierce and life",
       recipes::brick_power_ups},
      {"Score", "Extend", "An extra life at every so many points", recipes::extend},
      {"Score", "Combo multiplier", "Quick kills score up to eight times", recipes::combo},
      {"Score", "Formation drop", "A prize for wiping out the selected enemies",
       recipes::formation_drop},
      {"Score", "Bullets into items", "When the selected or toughest enemy dies",
       recipes::bullets_into_items},
      {"Stage", "Checkpoint", "At the selection, or in the longest stretch", recipes::checkpoint},
      {"Stage", "Difficulty choice", "Three capsules at the start set enemy fire",
       recipes::difficulty_choice},
      {"The selected enemy, or a new boss", "Mid-boss hold", "The scroll stops until it dies",
       recipes::mid_boss_hold},
      {"The selected enemy, or a new boss", "Spell card", "A named, timed phase with a bonus",
       recipes::spell_card},
      {"The selected enemy, or a new boss", "Core and turrets", "It opens when its two turrets die",
       recipes::core_and_turrets},
  });
  return all;
}

tl::expected<Level, std::string> with_recipe(const Level& level, const Selection& selection,
                                             const Recipe& recipe) {
  constexpr std::size_t most_added = 16;
  if (level.root["triggers"].items().size() + most_added > limits::triggers ||
      level.root["counters"].members().size() + most_added > limits::counters) {
    return tl::make_unexpected("The level has no room for more triggers or counters");
  }

  recipes::Draft draft(level, selection);
  std::string reason = recipe.add(draft);
  if (!reason.empty()) return tl::make_unexpected(std::move(reason));
  if (category_names(draft.level).size() > limits::categories) {
    return tl::make_unexpected("The level has no room for another category");
  }
  return std::move(draft.level);
}

}  // namespace kasuri
