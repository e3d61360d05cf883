#pragma once

#include "editor/ui/editor.hpp"

namespace kasuri {

/// The undo steps. A click goes back or forward to one.
Panel history_panel(Editor& editor);

}  // namespace kasuri
