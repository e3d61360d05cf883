#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "editor/ui/lab/lab_widgets.hpp"

namespace kasuri {

/// Where the ticks and the lanes of a run's timeline lie on the screen.
struct Lanes {
  ImVec2 min;  ///< Of the ruler and the lanes, without their names.
  ImVec2 max;
  float top = 0;  ///< Of the first lane.
  double from = 0;
  double span = 1;
  std::vector<MarkKind> kinds;
  std::size_t count = 0;  ///< Those of `kinds`, and then those of the stage's logic.

  float inset() const { return ui::px(8); }
  float length() const { return std::max(max.x - min.x - 2 * inset(), 1.0F); }
  float height() const { return (max.y - top) / static_cast<float>(count); }
  float x_of(double tick) const {
    return std::round(min.x + inset() + static_cast<float>((tick - from) / span) * length());
  }
  double tick_at(float x) const { return from + (x - min.x - inset()) / length() * span; }

  float top_of(std::size_t lane) const {
    return std::round(top + static_cast<float>(lane) * height());
  }
  float middle_of(std::size_t lane) const {
    return std::round(top + (static_cast<float>(lane) + 0.5F) * height());
  }
  float y_of(MarkKind kind) const {
    return middle_of(static_cast<std::size_t>(std::ranges::find(kinds, kind) - kinds.begin()));
  }
};

}  // namespace kasuri
