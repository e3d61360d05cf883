#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/stage/stage.hpp"
#include "shared/format/face.hpp"

namespace kasuri {

/// What a command was given to play: a level, or the levels of a pack.
struct PackStages {
  struct Entry {
    std::string file;
    Stage stage;
  };

  bool is_pack = false;
  std::vector<Entry> levels;       ///< Never empty. A level that a pack has twice is here once.
  std::vector<std::size_t> order;  ///< Into `levels`, as the pack lists them.
  std::optional<int> lives;
  std::vector<MenuSetting> menu;
  std::vector<std::string> carry;
};

/// Fails with the errors of every level.
tl::expected<PackStages, std::vector<Problem>> load_stages(const std::string& path);

}  // namespace kasuri
