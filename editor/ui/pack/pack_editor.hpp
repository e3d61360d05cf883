#pragma once

#include "editor/ui/editor.hpp"

namespace kasuri::forms {

/// The dialog that puts levels in a pack, and its commands.
std::unique_ptr<Feature> make_pack_editor(Editor& editor);

}  // namespace kasuri::forms
