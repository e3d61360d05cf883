#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "editor/system/disk.hpp"
#include "shared/level/value.hpp"

// A level does not name its pack, and a library does not name its levels, so they are looked for.

namespace kasuri {

/// The real paths of the levels of each pack that is in a folder or in the one above.
std::vector<std::vector<std::string>> packs_near(const std::string& folder);

/// The levels on the disk that use libraries. A file is read again only when it has changed.
class LevelSearch {
 public:
  struct Found {
    std::optional<FileStamp> stamp;
    Value own;                        ///< Its own root.
    std::set<std::string> libraries;  ///< Their real paths.
  };

  /// Looks at `levels`, at what is in `folders` or one folder down, and at the packs_near() those.
  void look(const std::set<std::string>& folders, const std::vector<std::string>& levels);

  /// By their real paths.
  const std::map<std::string, Found>& found() const { return found_; }

 private:
  std::map<std::string, Found> found_;
};

}  // namespace kasuri
