#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/game/dressing.hpp"
#include "runtime/player/game_files.hpp"
#include "runtime/replay/replay.hpp"

namespace kasuri {

/// What the player was asked to play: a level, the levels of a pack, or a replay.
struct Playlist {
  struct Entry {
    std::string path;
    std::string name;
    std::shared_ptr<const Stage> stage;
    std::string listed_as;  ///< In its pack.
  };

  std::string title;
  std::string author;
  std::optional<int> lives;
  std::vector<Entry> levels;  ///< Never empty.
  std::optional<Replay> replay;
  std::shared_ptr<const Face> face = plain_face();

  std::vector<Problem> warnings;   ///< Such as pictures and sounds that are missing.
  std::vector<std::string> files;  ///< All on the disk that it was read from.
};

/// Reads every level at once, so that a game never breaks off halfway. Fails with every error.
tl::expected<Playlist, std::vector<Problem>> load_playlist(const GameFiles& files);

}  // namespace kasuri
