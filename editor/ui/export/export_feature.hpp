#pragma once

#include <memory>

#include "editor/ui/editor.hpp"

namespace kasuri {

/// File > Export, and the command that repeats it.
std::unique_ptr<Feature> make_export_feature(Editor& editor);

}  // namespace kasuri
