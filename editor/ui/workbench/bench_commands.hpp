#pragma once

#include <functional>
#include <vector>

#include "editor/ui/workbench/clip_panel.hpp"
#include "editor/ui/workbench/trace_tool.hpp"

namespace kasuri::workbench {

/// The commands for hitboxes, keys, frames and clips. They work only while `shows` holds.
std::vector<Command> bench_commands(Bench& bench, TraceTool& tracing, ClipPanel& clips,
                                    const std::function<bool()>& shows);

}  // namespace kasuri::workbench
