#pragma once

#include "editor/ui/editor.hpp"

namespace kasuri::forms {

/// The Stage panel: when objects enter, and the level as it is at any time.
std::unique_ptr<Feature> make_stage_timeline(Editor& editor);

}  // namespace kasuri::forms
