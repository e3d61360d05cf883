#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "shared/level/problem.hpp"

// Where the player keeps text between runs: files on a desktop, and the browser's storage on the
// web, where a path is only a key. Others who play the same game use it at the same time.

namespace kasuri {

/// Nothing when there is none.
Result<std::optional<std::string>> stored_text(const std::string& path);

/// A file of runs never takes the room that another file needs.
Result<void> store_text(const std::string& path, const std::string& text);

/// Gives the user a file to pass on: in `folder` on a desktop, and as a download on the web. The
/// result tells them where it is.
Result<std::string> hand_over_file(const std::string& folder, const std::string& name,
                                   const std::string& text);

/// Renames what is stored, to a path that is not in use.
Result<void> move_stored(const std::string& from, const std::string& to);

/// Sorted.
std::vector<std::string> stored_names(const std::string& folder);

/// Does `work` while other players wait for their turn at this folder.
void take_turn_at(const std::string& folder, const std::function<void()>& work);

}  // namespace kasuri
