#pragma once

#include <string>
#include <vector>

#include "editor/exchange/export/game_source.hpp"

namespace kasuri {

/// Writes a level's hitboxes for another engine, in the form that the request asks for.
Result<void> write_engine_export(const GameSource& game, const ExportRequest& request,
                                 std::vector<Problem>& warnings);

}  // namespace kasuri
