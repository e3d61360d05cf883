#pragma once

#include <string>
#include <vector>

namespace kasuri {

/// Runs the editor in a window until it is closed, and returns the exit status.
int run_editor(const std::vector<std::string>& paths);

}  // namespace kasuri
