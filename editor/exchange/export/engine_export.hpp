#pragma once

#include <string>
#include <vector>

#include "editor/exchange/export/game_source.hpp"
#include "editor/system/task.hpp"
#include "shared/format/output.hpp"

namespace kasuri {

/// A level's hitboxes for another engine, in the form that the request asks for. Godot's files have
/// paths within their folder. What it is given must outlast the task.
Task<Result<std::vector<OutputFile>>> engine_files(const GameSource& game,
                                                   const ExportRequest& request,
                                                   std::vector<Problem>& warnings);

}  // namespace kasuri
