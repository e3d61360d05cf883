#pragma once

#include <functional>
#include <string>
#include <vector>

#include "shared/format/output.hpp"

// Copies of images, sounds and patterns, in the "assets" of a level's folder. No file there is ever
// replaced, and one that holds the same already is used.

namespace kasuri {

/// Gives the path, from `folder`, of a copy of `file`. If it has to be written, it is added to
/// `copies`.
std::string place_copy(const std::string& file, std::string bytes, const std::string& folder,
                       std::vector<OutputFile>& copies);

/// The absolute paths of the files that a level in `from` uses, which exist and are not within the
/// folder `to`, sorted. Those of its libraries are left out.
std::vector<std::string> files_outside(const Level& level, const std::string& from,
                                       const std::string& to);

struct AssetCopies {
  Level level;                    ///< It names the copies.
  std::vector<OutputFile> files;  ///< Not written yet.
};

/// For a level whose paths start at `from`: copies in the folder `to` of the files that are
/// `wanted`, by their absolute paths. The paths still start at `from`, and one whose file cannot be
/// read stays.
AssetCopies copy_assets(const Level& level, const std::string& from, const std::string& to,
                        const std::function<bool(const std::string&)>& wanted);

}  // namespace kasuri
