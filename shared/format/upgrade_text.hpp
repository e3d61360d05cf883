#pragma once

#include <string>

#include "shared/format/level_file.hpp"

namespace kasuri {

/// A level's file with the newest `format` and `rules`, and all else as its author wrote it,
/// comments too. `bytes` are those that `file` was read from, and must have a `format`.
std::string with_newest_versions(std::string bytes, const LevelFile& file);

}  // namespace kasuri
