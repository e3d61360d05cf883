#pragma once

#include "editor/ui/editor.hpp"

namespace kasuri {

/// The level's problems, each with a way to its place and, if it has one, its fix.
Panel problems_panel(Editor& editor);

}  // namespace kasuri
