#pragma once

#include "editor/exchange/export/game_source.hpp"
#include "shared/format/bundle.hpp"

namespace kasuri {

/// The file in a bundle that has the licences of its fonts.
inline constexpr const char* font_notices_name = "font-notices.txt";

/// The game as a player reads it: its levels, the files that they use, and fonts that are cut down
/// to its text. Files are renamed, so that nothing tells of the designer's folders.
/// The game must outlast the task.
Task<Result<FileBundle>> bundle_game(const GameSource& game);

}  // namespace kasuri
