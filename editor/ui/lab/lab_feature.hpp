#pragma once

#include "editor/ui/editor.hpp"

namespace kasuri {

/// The playtest and the hitbox lab.
std::unique_ptr<Feature> make_lab_feature(Editor& editor);

}  // namespace kasuri
