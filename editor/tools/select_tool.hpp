#pragma once

#include "editor/tools/drag.hpp"

namespace kasuri {

/// On an object, selects and moves; elsewhere, draws a marquee.
std::unique_ptr<Drag> start_selecting(const ToolContext& context, const Pointer& press);

}  // namespace kasuri
