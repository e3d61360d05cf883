#pragma once

#include <memory>

#include "editor/ui/editor.hpp"

namespace kasuri {

/// The commands that take up and make libraries, and opening one.
std::unique_ptr<Feature> make_library_feature(Editor& editor);

/// For the level's settings: the libraries that it uses.
void draw_libraries(Editor& editor);

}  // namespace kasuri
