#pragma once

#include <optional>
#include <string>

#include "runtime/player/game_files.hpp"

namespace kasuri {

/// The exported game that a file ends with, if it does.
std::optional<GameFiles> bundled_game(const std::string& path);

}  // namespace kasuri
