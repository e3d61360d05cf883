#pragma once

#include <string>
#include <vector>

#include "editor/exchange/export/game_source.hpp"
#include "editor/system/task.hpp"

namespace kasuri {

/// Writes a level's hitboxes for another engine, in the form that the request asks for, and gives
/// their path. What it is given must outlast the task.
Task<Result<std::string>> write_for_engine(const GameSource& game, const ExportRequest& request,
                                           std::vector<Problem>& warnings);

}  // namespace kasuri
