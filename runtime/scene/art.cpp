#include "runtime/scene/art.hpp"

#include <array>

#include "shared/geometry/hash.hpp"

namespace kasuri {
namespace {

/// In the order of Art.
constexpr std::array<ArtTraits, 25> art_traits{{
    {},                                   // automatic
    {},                                   // none
    {{56, 176, 255}, 1.25},               // ship
    {{255, 92, 104}, 1.25},               // drone
    {{255, 158, 58}, 1.25},               // fighter
    {{116, 226, 132}, 1.25},              // saucer
    {{244, 200, 74}, 1.25},               // turret
    {{188, 98, 255}, 1.125},              // boss
    {{168, 150, 136}, 1.125, 0.6},        // asteroid
    {{94, 234, 212}, 1.5, 4},             // option
    {{86, 208, 255}, 2},                  // shot
    {{255, 72, 158}, 1.75},               // orb
    {{255, 196, 64}, 2},                  // needle
    {{176, 128, 255}, 1.75, 5},           // star
    {{255, 104, 84}, 1.5},                // missile
    {{170, 222, 255}, 2},                 // ball
    {{56, 176, 255}, 1, 0, true},         // bar
    {{66, 165, 245}, 1, 0, true, true},   // brick
    {{158, 174, 200}, 1, 0, true, true},  // steel
    {{240, 68, 62}, 1, 0, true, true},    // bomb
    {{52, 199, 123}, 1, 0, true},         // capsule
    {{255, 208, 72}, 1.5},                // gem
    {{255, 82, 120}, 1.5},                // heart
    {{150, 170, 210}, 1.125},             // circle
    {{150, 170, 210}, 1, 0, true},        // box
}};
static_assert(art_traits.size() == static_cast<std::size_t>(Art::box) + 1);

/// Smooth noise that repeats every 1 in x and in y.
double tiling_noise(Vec2 p, int cells) {
  const auto corner = [cells](int x, int y) {
    const int index = (y % cells * cells + x % cells) * 64 + cells;
    return unit_interval(mix(7, static_cast<std::uint64_t>(index)));
  };
  const auto ease = [](double t) { return t * t * (3 - 2 * t); };

  const int x = static_cast<int>(p.x * cells);
  const int y = static_cast<int>(p.y * cells);
  const Vec2 left{corner(x, y), corner(x, y + 1)};
  const Vec2 right{corner(x + 1, y), corner(x + 1, y + 1)};
  const Vec2 across = lerp(left, right, ease(p.x * cells - x));
  return across.x + (across.y - across.x) * ease(p.y * cells - y);
}

Image paint_cloud() {
  constexpr int side = 192;
  Easel easel(side, side, {1, 1});
  easel.wash(easel.whole(), [](Vec2 p) {
    // The first and last texels are the same point, so that tiles meet with no seam.
    const Vec2 at = p * (0.5 * side / (side - 1)) + Vec2{1.5, 1.5};
    const Vec2 swirled = at + Vec2{tiling_noise(at, 4), tiling_noise(at, 5)} * 0.16;
    const double density = 0.5 * tiling_noise(swirled, 3) + 0.27 * tiling_noise(swirled, 7) +
                           0.15 * tiling_noise(swirled, 14) + 0.08 * tiling_noise(swirled, 31);
    const double thick = std::clamp((density - 0.3) * 2.1, 0.0, 1.0);
    return Ink{thick * thick, 0.16 * thick * thick * thick * thick, 0, 0};
  });
  return easel.image();
}

void paint_missing(Easel& easel) {
  const Figure card = Figure::slab({}, {0.94, 0.94}, 0.14);
  easel.fill(card, Ink{0.22, 0.02, 0, 0.85});
  easel.fill(card.outline(0.11), inks::paint);
  easel.fill(Figure::polygon({{-0.66, 0.6}, {-0.2, -0.1}, {0.1, 0.3}, {0.3, 0.1}, {0.66, 0.6}}),
             inks::deep);
  easel.fill(Figure::disc({0.42, -0.4}, 0.17), inks::deep);
  easel.fill(Figure::rod({-0.8, -0.8}, {0.8, 0.8}, 0.07), inks::pale);
}

}  // namespace

const ArtTraits& traits_of(Art art) {
  return art_traits[static_cast<std::size_t>(art)];
}

Image paint_art(Art art, int width, int height, int wear) {
  const ArtTraits& traits = traits_of(art);
  if (traits.keeps_shape) {
    const double shorter = std::min(width, height);
    const Vec2 half{width / shorter, height / shorter};
    Easel easel(width, height, half);
    paint_block(easel, art, half, wear);
    return easel.image();
  }

  Easel easel(width, height, {traits.margin, traits.margin});
  if (art <= Art::asteroid) {
    paint_craft(easel, art);
  } else {
    paint_small(easel, art);
  }
  return easel.image();
}

Image paint_decal(Decal decal) {
  if (decal == Decal::cloud) return paint_cloud();

  const int side = decal == Decal::spark ? 16 : 64;
  Easel easel(side, side, {1, 1});
  switch (decal) {
    case Decal::glow:
      easel.glow(Figure::disc({}, 0), 1, {1, 0, 0, 0});
      easel.glow(Figure::disc({}, 0), 0.45, {0, 0.6, 0, 0});
      break;
    case Decal::spark:
      easel.glow(Figure::disc({}, 0.2), 0.8, {1, 0, 0, 0});
      easel.glow(Figure::disc({}, 0.1), 0.5, {0, 0.7, 0, 0});
      break;
    case Decal::flame:
      easel.glow(Figure::symmetric({{0.3, -0.62}, {0, 0.6}}), 0.38, {1, 0, 0, 0});
      easel.glow(Figure::symmetric({{0.14, -0.62}, {0, 0.1}}), 0.3, {0, 0.9, 0, 0});
      break;
    case Decal::fade:
      easel.wash(easel.whole(), [](Vec2 p) { return Ink{1} * ((1 - p.y) * (1 - p.y) / 4); });
      break;
    case Decal::missing:
    case Decal::cloud:
      paint_missing(easel);
      break;
  }
  return easel.image();
}

}  // namespace kasuri
