#pragma once

#include <optional>
#include <string>
#include <vector>

#include "editor/exchange/export/export.hpp"
#include "shared/format/assets.hpp"
#include "shared/format/pack_file.hpp"

namespace kasuri {

/// All that an export is made of, read and checked.
struct GameSource {
  struct Part {
    std::string path;
    Level level;
    Assets assets;
  };

  std::string title;
  std::optional<Pack> pack;
  std::string pack_folder;
  Assets pack_assets;  ///< The files of its face.
  std::vector<Part> levels;
  std::vector<Problem> problems;
  std::vector<std::string> outside;  ///< The real paths of files outside the project.
};

/// A file outside the project is not even read, unless the request allows it.
Task<GameSource> read_game_source(ExportRequest request);

/// The real paths of the files that go into an export of it, sorted.
std::vector<std::string> used_files(const GameSource& game, ExportTarget target);

}  // namespace kasuri
