#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "shared/format/files_read.hpp"
#include "shared/level/fields.hpp"
#include "shared/level/problem.hpp"

namespace kasuri {

struct Asset {
  FileKind kind = FileKind::none;
  std::shared_ptr<const std::string> bytes;  ///< Null when the file could not be read.
  std::string trouble;                       ///< Why not, or why it cannot be decoded.
};

/// The files that a level uses, by their paths as the level writes them.
using Assets = std::map<std::string, Asset, std::less<>>;

/// The paths that a level uses, with nothing read yet.
Assets list_assets(const Level& level);

/// Reads them from the level's folder. One that cannot be read is listed with its trouble.
Assets load_assets(const Level& level, const std::string& folder);

/// Loads the files of several levels. One that an earlier level still holds is shared with it, and
/// is not read again, so a loader is for one pass over a pack.
class AssetLoader {
 public:
  Assets load(const Level& level, const std::string& folder);

  /// Reads files that have been listed.
  Assets load(Assets assets, const std::string& folder);

 private:
  std::map<std::string, std::weak_ptr<const std::string>> held_;  ///< By file_identity().
};

/// Adds every file that a level names, the sources of its art included.
void add_named_files(FilesRead& read, const Level& level, const std::string& folder);

/// The level with its paths rewritten for a file in another folder.
Level moved_to_folder(const Level& level, const std::string& from, const std::string& to);

}  // namespace kasuri
