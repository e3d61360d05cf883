#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "runtime/scene/pictures.hpp"
#include "shared/format/bundle.hpp"

namespace kasuri {

/// Where the player reads a game from: the disk, or a bundle.
///
/// An exported game is a bundle with `game.kpack` or `game.json` at its top, and with
/// its fonts as `fonts/0`, `fonts/1` and so on, each ending in .otf or .ttf.
struct GameFiles {
  using Bundled = std::map<std::string, std::shared_ptr<const std::string>, std::less<>>;

  std::string start;              ///< The path of the level, pack or replay.
  std::optional<Bundled> bundle;  ///< Empty: paths are on the disk.

  Result<std::string> read(const std::string& path, std::size_t limit) const;

  /// Reads the files that a level or a pack in `folder` lists. Levels share them: with the bundle,
  /// or through `loader`.
  Assets assets(Assets assets, const std::string& folder, AssetLoader& loader) const;

  /// An exported game's own fonts, or else the system's.
  FontFiles fonts() const;
};

/// The exported game in a bundle, if there is one.
std::optional<GameFiles> exported_game(FileBundle bundle);

}  // namespace kasuri
