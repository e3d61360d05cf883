#pragma once

#include "shared/level/parts.hpp"

namespace kasuri::sprites {

/// In the order of Aseprite's numbers.
enum class BlendMode {
  normal,
  multiply,
  screen,
  overlay,
  darken,
  lighten,
  color_dodge,
  color_burn,
  hard_light,
  soft_light,
  difference,
  exclusion,
  hue,
  saturation,
  color,
  luminosity,
  addition,
  subtract,
  divide
};

/// The product of two shares of 255, rounded as Aseprite does. `a` may be negative.
constexpr int times(int a, int b) {
  const int biased = a * b + 128;
  return (biased + (biased >> 8)) >> 8;
}

/// A pixel drawn over another, with Aseprite's rounding at each step. `opacity` is up to 255.
Color blended(Color below, Color above, BlendMode mode, int opacity);

}  // namespace kasuri::sprites
