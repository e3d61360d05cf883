#pragma once

#include <string>

#include "shared/geometry/vec2.hpp"

namespace kasuri::testing {

/// Drops a file on a window, as a file manager would: by the XDND protocol. It returns once the
/// window has taken it.
void drop_file(const std::string& display, unsigned long window, const std::string& path, Vec2 at);

}  // namespace kasuri::testing
