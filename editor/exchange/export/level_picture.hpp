#pragma once

#include "editor/exchange/export/game_source.hpp"
#include "runtime/media/image.hpp"

namespace kasuri {

/// Each level's whole field with its objects where they are placed; a pack's side by side. A
/// picture that would be too large to open is drawn smaller, with a warning in `problems`.
/// The game and the problems must outlast the task.
Task<Result<Image>> picture_of_game(const GameSource& game, double scale, bool overlays,
                                    std::vector<Problem>& problems);

}  // namespace kasuri
