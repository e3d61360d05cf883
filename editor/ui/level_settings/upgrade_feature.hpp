#pragma once

#include "editor/ui/feature.hpp"

namespace kasuri {

/// Upgrades a level to the newest rules: when asked, and when an edit uses a key that needs them.
std::unique_ptr<Feature> make_upgrade_feature(Editor& editor);

}  // namespace kasuri
