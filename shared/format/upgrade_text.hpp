#pragma once

#include <string>

#include "shared/format/level_file.hpp"
#include "shared/level/upgrade.hpp"

namespace kasuri {

/// The text of an upgraded level. Unless keys have moved, a file that is not in canonical form
/// keeps its own layout and comments. `file` is what `bytes` parsed to, and has a `format`.
std::string upgraded_text(std::string bytes, const LevelFile& file, const Upgraded& newest);

}  // namespace kasuri
