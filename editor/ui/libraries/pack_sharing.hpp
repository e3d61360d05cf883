#pragma once

#include <functional>
#include <string>
#include <vector>

#include "editor/ui/editor.hpp"

// The library of a pack. Each function takes the absolute paths of the pack's levels.

namespace kasuri {

/// Whether any of them uses a library.
bool levels_share(const Editor& editor, const std::vector<std::string>& levels);

/// Saves those that are open. Unless they share already, it then writes what they have alike into a
/// new library in `folder`, has them use it, and logs what came of it. `next` runs after that.
void share_between_levels(Editor& editor, const std::vector<std::string>& levels,
                          const std::string& folder, const std::function<void()>& next = {});

/// A new level for `folder`, like one of them that uses a library; or else the starter.
Level level_for_pack(const Editor& editor, const std::vector<std::string>& levels,
                     const std::string& folder);

}  // namespace kasuri
