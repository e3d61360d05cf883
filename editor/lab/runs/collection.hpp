#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "runtime/replay/run_log.hpp"
#include "runtime/replay/runs_file.hpp"

// The runs that playtesters have sent, and which levels they are of.

namespace kasuri {

/// A version of a level as people played it. Its stage has no pictures or sounds.
struct PlayedLevel {
  LevelName name;
  SharedStage stage;
  std::uint64_t hash = 0;  ///< Its play_hash().
};

using PlayedLevels = std::vector<std::shared_ptr<const PlayedLevel>>;

struct PlayerRun {
  std::string id;
  std::string file;
  std::shared_ptr<const PlayedLevel> level;
  RunLog log;
  Ending ending;
};

using PlayerRuns = std::vector<std::shared_ptr<const PlayerRun>>;

class RunCollection {
 public:
  /// Takes in all of a file or none of it, and gives how many of its runs are new. A run that is
  /// here already counts once, as far as either file has it.
  Result<std::size_t> add(RunsFile file, const std::string& path);

  /// Those that some run is of.
  const PlayedLevels& levels() const { return levels_; }
  const PlayerRuns& runs() const { return runs_; }
  PlayerRuns runs_of(const PlayedLevels& levels) const;

 private:
  PlayedLevels levels_;
  PlayerRuns runs_;
  std::map<std::string, std::shared_ptr<const PlayedLevel>> levels_by_id_;
  std::map<std::string, std::size_t> runs_by_id_;
};

/// For a folder, the files of runs in it. Any other path stands for itself.
std::vector<std::string> runs_files_at(const std::string& path);

/// A level as the designer has it.
struct DesignedLevel {
  /// `path` names it if it has no name.
  DesignedLevel(Level value, const Assets& assets, const std::string& path);

  Level level;
  std::string name;
  std::uint64_t hash = 0;
};

/// Above 0 if the two may be versions of one level, and the higher the surer. Levels have no ids,
/// so it goes by whether they play alike, by their names, and by the objects that they share.
double kinship(const PlayedLevel& played, const DesignedLevel& designed);

/// Those that have the name of its nearest kin.
PlayedLevels played_versions(const PlayedLevels& played, const DesignedLevel& designed);

/// With the pictures and sounds among `assets` that have the file names of its own.
SharedStage dressed_stage(const PlayedLevel& played, const Assets& assets);

}  // namespace kasuri
