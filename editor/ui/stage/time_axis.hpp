#pragma once

#include <cmath>

namespace kasuri::forms {

/// How ticks lie across the Stage panel.
struct TimeAxis {
  float left = 0;
  float right = 0;
  double first = 0;
  double per_pixel = 1;

  float x_of(double tick) const {
    return std::floor(left + static_cast<float>((tick - first) / per_pixel));
  }
  double tick_at(float x) const { return first + (x - left) * per_pixel; }

  /// The ticks that a drag snaps to.
  double grain(bool fine) const { return fine || per_pixel < 0.5 ? 1 : per_pixel < 3 ? 6 : 15; }
};

}  // namespace kasuri::forms
