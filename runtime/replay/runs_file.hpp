#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "runtime/replay/replay.hpp"

// The file in which a playtester hands their runs to the designer.

namespace kasuri {

constexpr const char* runs_extension = ".kruns";

/// What a game calls one of its levels, whichever version of it that is.
struct LevelName {
  std::string text;
  int number = 1;  ///< Among the game's levels of this name.

  friend bool operator==(const LevelName&, const LevelName&) = default;
};

struct RunsFile {
  /// One version of a level.
  struct Played {
    std::string id;  ///< A hash of the rest.
    LevelName name;
    Level level;
    Assets patterns;
  };

  /// One try at one level, to its end or as far as it got.
  struct Run {
    std::string id;         ///< Drawn at random as it began.
    std::size_t level = 0;  ///< Into `levels`.
    Start start;
    InputLog inputs;
    Ending ending;
  };

  std::vector<Played> levels;
  std::vector<Run> runs;
};

Result<RunsFile> parse_runs(std::string bytes, const std::string& file);
Result<RunsFile> load_runs(const std::string& path);

/// The parts of such a file. A game keeps them as they are, and never reads them back into runs.
Value played_level_value(const LevelName& name, const Stage& stage);
Value played_run_value(const std::string& id, const Value& played_level, const Start& start,
                       const InputLog& inputs, const Ending& ending);
Value runs_value(std::vector<Value> played_levels, std::vector<Value> played_runs);

}  // namespace kasuri
