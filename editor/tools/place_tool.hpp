#pragma once

#include <vector>

#include "editor/tools/drag.hpp"

// The tools that add objects of the palette's type, and the eraser.

namespace kasuri {

/// What a click would place: one object, and in mirror mode its twin. They have no ids yet.
std::vector<Object> ghosts_at(const ToolContext& context, const ToolSettings& settings,
                              const std::string& type, const Pointer& pointer, Sketch& guides);

/// Null if the palette has no type picked.
std::unique_ptr<Drag> start_placing(const ToolContext& context, const ToolSettings& settings,
                                    const Pointer& press);

std::unique_ptr<Drag> start_erasing(const ToolContext& context, const Pointer& press);

}  // namespace kasuri
