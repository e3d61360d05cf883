#pragma once

#include <optional>
#include <vector>

#include "editor/ui/workbench/bench.hpp"

namespace kasuri::workbench {

/// The popup that ImGui::OpenPopup(id) opens, with every picture that a frame can show. It gives
/// the one that is clicked or, for `several`, the run that is dragged across.
std::optional<std::vector<Value>> pick_pictures(Bench& bench, const char* id, bool several);

}  // namespace kasuri::workbench
