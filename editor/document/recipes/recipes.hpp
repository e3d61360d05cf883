#pragma once

#include <span>
#include <string>
#include <string_view>
#include <tl/expected.hpp>

#include "editor/document/selection.hpp"
#include "shared/level/level.hpp"

// Whole mechanics, each added in one step as ordinary counters, triggers, types and rows.

namespace kasuri {

namespace recipes {
class Draft;
}

struct Recipe {
  std::string_view section;
  std::string_view title;
  std::string_view help;

  /// Returns why it cannot apply, or else an empty text.
  std::string (*add)(recipes::Draft& draft);
};

std::span<const Recipe> all_recipes();

/// The level with a recipe that is fitted to it and to the selection, or why there can be none.
/// Objects keep their indices.
tl::expected<Level, std::string> with_recipe(const Level& level, const Selection& selection,
                                             const Recipe& recipe);

}  // namespace kasuri
