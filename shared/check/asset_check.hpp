#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "shared/format/assets.hpp"
#include "shared/level/problem.hpp"

namespace kasuri {

struct Pattern;
struct Reference;

/// Patterns by their paths, as a level writes them.
using ParsedPatterns = std::map<std::string_view, const Pattern*>;

/// The problems of a level's files: errors for patterns, and warnings for pictures and sounds.
/// It decodes none of those, but reports the troubles that a MediaCheck has noted in `assets`.
std::vector<Problem> asset_problems(const Level& level, const Assets& assets,
                                    const ParsedPatterns& parsed = {});

/// Adds those of one file.
void check_asset(const Reference& use, const Asset& asset, const ParsedPatterns& parsed,
                 std::vector<Problem>& problems);

}  // namespace kasuri
