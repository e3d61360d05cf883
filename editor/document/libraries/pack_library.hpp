#pragma once

#include <string>
#include <vector>

#include "shared/format/library_file.hpp"
#include "shared/format/output.hpp"

// A library for the levels of a game, and further levels that use it.

namespace kasuri {

/// What levels have alike, as far as each would play the same with it. For one level, that is all
/// of its types, categories, rows and counters. Their paths start from the library's folder.
Library library_of_alike(const std::vector<Level>& levels);

struct SharedGame {
  std::vector<OutputFile> files;     ///< The library first. None if there is nothing to share.
  std::vector<std::string> skipped;  ///< The levels that have errors or older rules.
  std::size_t types = 0;
};

/// The files of a new library at `path`, and of the levels as they use it. The levels use none yet.
SharedGame shared_game(const std::vector<std::string>& levels, const std::string& path);

/// A new level beside another, with its libraries, field and goals, and the objects that the player
/// steers or serves.
Level level_like(const Level& other);

}  // namespace kasuri
