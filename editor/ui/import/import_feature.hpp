#pragma once

#include <memory>

#include "editor/ui/editor.hpp"

namespace kasuri {

/// File > Import, and the same for a file that is dropped on the window or opened.
std::unique_ptr<Feature> make_import_feature(Editor& editor);

}  // namespace kasuri
