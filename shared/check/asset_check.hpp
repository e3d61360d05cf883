#pragma once

#include <vector>

#include <map>
#include <optional>
#include <string_view>
#include "shared/format/assets.hpp"
#include "shared/level/problem.hpp"

namespace kasuri {

struct Pattern;

/// Patterns by their paths, as a level writes them.
using ParsedPatterns = std::map<std::string_view, const Pattern*>;

/// The problems of a level's files: errors for patterns, and warnings for pictures and sounds.
std::vector<Problem> asset_problems(const Level& level, const Assets& assets,
                                    const ParsedPatterns& parsed = {});

/// The width and height that a PNG file says it has. Any other file gives nothing.
std::optional<Vec2> png_size(std::string_view bytes);

}  // namespace kasuri
