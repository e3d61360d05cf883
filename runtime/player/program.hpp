#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/player/game_files.hpp"

namespace kasuri {

/// All that kasuri-player does. `args` are those after the program's name, and `built_in` is what
/// it plays when they name no file. Gives the exit status. On the web it returns at once, and the
/// browser calls for each frame.
int run_player(const std::vector<std::string>& args, std::optional<GameFiles> built_in);

}  // namespace kasuri
