#pragma once

#include "editor/lab/explain.hpp"

namespace kasuri {

/// A close look at two hitboxes, as wide as the panel.
void draw_finding_diagram(const Finding& finding, const Settings& settings);

}  // namespace kasuri
