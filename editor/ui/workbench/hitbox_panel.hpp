#pragma once

#include "editor/ui/workbench/trace_tool.hpp"

namespace kasuri::workbench {

/// The workbench's right side: tracing, the frame's hitboxes, and the selected one's keys.
void draw_hitbox_panel(Bench& bench, TraceTool& tracing);

Icon shape_icon(ShapeKind kind);

}  // namespace kasuri::workbench
