#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/player/game_files.hpp"
#include "runtime/replay/replay.hpp"

namespace kasuri {

/// What the player was asked to play: a level, the levels of a pack, or a replay.
struct Playlist {
  struct Entry {
    std::string path;
    std::string name;
    std::shared_ptr<const Stage> stage;
  };

  std::string title;
  std::string author;
  std::optional<int> lives;
  std::vector<Entry> levels;  ///< Never empty.
  std::optional<Replay> replay;

  std::vector<Problem> warnings;   ///< Pictures and sounds that are missing.
  std::vector<std::string> files;  ///< All on the disk that it was read from.
};

/// Reads every level at once, so that a game never breaks off halfway. Fails with every error.
tl::expected<Playlist, std::vector<Problem>> load_playlist(const GameFiles& files);

}  // namespace kasuri
