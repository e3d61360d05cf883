#pragma once

#include <string>
#include <vector>

#include "editor/system/task.hpp"
#include "shared/format/output.hpp"

namespace kasuri {

/// Writes a level as a Tiled map in JSON at `path`. The pictures and other files that the map needs
/// go into a folder beside it, NAME_files. `folder` is the level's own. Importing the map gives the
/// level back, with the edits that were made in Tiled.
Result<void> export_tiled(const Level& level, const std::string& folder, const std::string& path);

/// Those files, unwritten, with the map last. It pauses between types and runs of objects.
Task<Result<std::vector<OutputFile>>> tiled_files(Level level, std::string folder,
                                                  std::string path);

}  // namespace kasuri
