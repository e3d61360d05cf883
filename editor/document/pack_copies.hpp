#pragma once

#include <string>
#include <vector>

#include "shared/format/output.hpp"
#include "shared/format/pack_file.hpp"

namespace kasuri {

/// The absolute paths of the levels and other files that a pack in `from` names, which exist and
/// are not within the folder `to`.
std::vector<std::string> files_outside(const Pack& pack, const std::string& from,
                                       const std::string& to);

struct PackCopies {
  Pack pack;                      ///< It names the copies, by paths that still start at `from`.
  std::vector<OutputFile> files;  ///< Not written yet.
};

/// Copies in `to` of those files and of all that the levels among them use. They lie to one another
/// as the originals do, so no level is changed. Fails where another file is in the way.
Result<PackCopies> copy_pack_files(const Pack& pack, const std::string& from,
                                   const std::string& to);

}  // namespace kasuri
