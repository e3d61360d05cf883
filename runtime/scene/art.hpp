#pragma once

#include "runtime/scene/easel.hpp"
#include "runtime/scene/pictures.hpp"

// The built-in art. Each painter fills the square from -1 to 1, or, where it takes `half`, the box
// of that half size, whose shorter side is 1.

namespace kasuri {

struct ArtTraits {
  Color color;
  double margin = 1;         ///< How much larger than the object its picture is, for glow.
  double spin = 0;           ///< In degrees a tick.
  bool keeps_shape = false;  ///< Its details stay in proportion on a box of any shape.
  bool wears = false;        ///< It shows damage.
};

const ArtTraits& traits_of(Art art);

/// `width` and `height` take in the margin.
Image paint_art(Art art, int width, int height, int wear);
Image paint_decal(Decal decal);

/// Ships and enemies.
void paint_craft(Easel& easel, Art art);

/// Bullets, balls and trinkets.
void paint_small(Easel& easel, Art art);

/// Whatever keeps its shape.
void paint_block(Easel& easel, Art art, Vec2 half, int wear);

namespace inks {
constexpr Ink paint{0.92, 0.04};
constexpr Ink deep{0.5, 0.02};
constexpr Ink pale{0.45, 0.55};
constexpr Ink white{0, 1};
constexpr Ink silver{0.14, 0.72};
constexpr Ink metal{0.12, 0.3};
constexpr Ink iron{0.1, 0.13};
constexpr Ink black{0.05, 0.02};
constexpr Ink amber{0, 0.15, 1};
constexpr Ink light{0.8, 0.03, 0, 0.25};
constexpr Ink heat{0, 0.08, 0.9, 0.2};
}  // namespace inks

}  // namespace kasuri
