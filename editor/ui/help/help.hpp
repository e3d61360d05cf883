#pragma once

#include "editor/ui/editor.hpp"

namespace kasuri {

/// The sheet of shortcuts, and the About box.
std::unique_ptr<Feature> make_help(Editor& editor);

}  // namespace kasuri
