#pragma once

#include "editor/ui/editor.hpp"

namespace kasuri {

/// The popup that finds any command by its words.
std::unique_ptr<Feature> make_command_palette(Editor& editor);

}  // namespace kasuri
