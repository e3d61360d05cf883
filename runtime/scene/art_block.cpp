#include <array>
#include <cmath>

#include "runtime/scene/art.hpp"

namespace kasuri {
namespace {

/// Inset a little, so that neighbours in a wall stand apart.
Figure block_body(Vec2 half, double corner) {
  return Figure::slab({}, half - Vec2{0.08, 0.08}, corner);
}

void add_gloss(Easel& easel, Vec2 half, double inset, double corner) {
  const Vec2 size{half.x - inset, (half.y - inset) * 0.45};
  easel.fill(Figure::slab({0, inset - half.y + size.y}, size, corner), inks::white * 0.3,
             inks::white * 0.03);
}

/// Each step of wear adds a crack, and keeps those before it.
void add_cracks(Easel& easel, Vec2 half, int wear) {
  using Crack = std::array<Vec2, 5>;
  constexpr std::array<Crack, Pictures::most_wear> cracks{{
      {{{-0.2, -1}, {-0.32, -0.45}, {-0.08, -0.1}, {-0.2, 0.25}, {-0.08, 0.55}}},
      {{{0.55, 1}, {0.4, 0.45}, {0.56, 0.05}, {0.26, -0.2}, {-0.08, -0.1}}},
      {{{-1, 0.1}, {-0.72, 0.4}, {-0.52, 0.05}, {-0.2, 0.25}, {-0.36, 1}}},
  }};

  const Figure body = block_body(half, 0.2);
  easel.fill(body, inks::black * (0.11 * wear));
  for (std::size_t i = 0; i < static_cast<std::size_t>(wear); ++i) {
    for (std::size_t j = 1; j < cracks[i].size(); ++j) {
      const Vec2 from = scaled(cracks[i][j - 1], half);
      const Vec2 to = scaled(cracks[i][j], half);
      const double width = 0.085 - 0.011 * static_cast<double>(j);
      const Vec2 lip{0.06, 0.06};
      easel.fill(Figure::rod(from + lip, to + lip, width).within(body), inks::pale * 0.45);
      easel.fill(Figure::rod(from, to, width).within(body), inks::black);
    }
  }
}

void paint_steel(Easel& easel, Vec2 half) {
  const Figure body = block_body(half, 0.12);
  easel.plate(body, {0.7, 0.06}, 0.18);
  easel.wash(body.bounds, [&](Vec2 p) {
    const double along = (p.x + 0.7 * p.y) / half.x;
    const double sheen = std::exp(-22 * (along + 0.2) * (along + 0.2));
    return Ink{0, 0.24, 0, 0} * (sheen * easel.coverage(body.distance(p) + 0.18));
  });
  for (const double y : {0.5 - half.y, half.y - 0.5}) {
    easel.plate(Figure::disc({half.x - 0.5, y}, 0.11).paired(), inks::silver, 0.07);
  }
}

void paint_bomb(Easel& easel, Vec2 half) {
  const Figure body = block_body(half, 0.22);
  easel.plate(body, {0.8, 0}, 0.16);
  easel.wash(body.bounds, [&](Vec2 p) {
    const double stripe = std::abs(std::remainder(p.x + p.y, 0.9)) - 0.22;
    return inks::black * (0.62 * easel.coverage(std::max(stripe * 0.7, body.distance(p) + 0.18)));
  });
  easel.glow(Figure::disc({}, 0.3), 0.7, inks::heat);
  easel.plate(Figure::star(8, 0.76, 0.42), inks::amber, 0.06);
  easel.fill(Figure::disc({}, 0.24), {0, 0.85, 0.5});
}

void paint_bar(Easel& easel, Vec2 half) {
  const Figure body = Figure::slab({}, half - Vec2{0.04, 0.04}, 0.8);
  easel.plate(body, inks::silver.lit(0.9), 0.2);

  // The caps and the light run along whichever side is longer.
  const Vec2 along = half.x >= half.y ? Vec2{1, 0} : Vec2{0, 1};
  const double reach = std::max(half.x, half.y);
  const double cap = std::min(1.7, reach * 0.4);
  for (const double side : {-1.0, 1.0}) {
    const Figure end = Figure::slab(along * (side * reach), Vec2{1, 1} + along * (cap - 1));
    easel.plate(body.within(end), inks::paint, 0.2);
  }

  const Vec2 tip = along * std::max(reach - cap - 0.8, 0.0);
  easel.fill(Figure::rod(-tip, tip, 0.3), inks::black);
  easel.fill(Figure::rod(-tip, tip, 0.17), {0.85, 0.35});
  add_gloss(easel, half, 0.24, 0.5);
}

void paint_capsule(Easel& easel, Vec2 half) {
  const Figure body = Figure::slab({}, half - Vec2{0.05, 0.05}, 1);
  easel.fill(body, inks::pale, {0.7, 0.25});
  easel.fill(body.grown(-0.15), {0.85, 0}, {0.5, 0});
  add_gloss(easel, half, 0.3, 0.6);
}

}  // namespace

void paint_block(Easel& easel, Art art, Vec2 half, int wear) {
  switch (art) {
    case Art::bar:
      return paint_bar(easel, half);
    case Art::capsule:
      return paint_capsule(easel, half);
    case Art::brick:
      easel.plate(block_body(half, 0.24), inks::paint, 0.17);
      add_gloss(easel, half, 0.27, 0.14);
      break;
    case Art::steel:
      paint_steel(easel, half);
      break;
    case Art::bomb:
      paint_bomb(easel, half);
      break;
    default:
      easel.fill(Figure::slab({}, half), {0.9, 0.14});
      return easel.fill(Figure::slab({}, half - Vec2{0.12, 0.12}), inks::paint, {0.74, 0});
  }
  add_cracks(easel, half, wear);
}

}  // namespace kasuri
