#pragma once

#include <string>
#include <vector>

#include "shared/format/pack_file.hpp"

namespace kasuri {

/// Warnings about a pack's face: files that are missing or have trouble noted, and counters that
/// are not among `counters`, those of all its levels. The rest are in PackFile::problems.
std::vector<Problem> face_problems(const Pack& pack, const Assets& assets,
                                   const std::vector<std::string>& counters);

/// Adds those of a level's own counters that `counters` lacks.
void add_counters_of(const Level& level, std::vector<std::string>& counters);

}  // namespace kasuri
