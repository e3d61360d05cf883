#include "runtime/scene/art.hpp"

namespace kasuri {
namespace {

/// A bullet has a white heart and a dark rim, so that it reads on any background and in a crowd.
void paint_bullet(Easel& easel, const Figure& body, const Figure& heart, double glow) {
  easel.glow(body, glow, inks::light * 0.8);
  easel.fill(body.grown(0.1), Ink{0.2, 0, 0, 0.6});
  easel.fill(body, inks::paint);
  easel.glow(heart, 0.4, inks::white * 0.7);
  easel.fill(heart, inks::white);
}

void paint_option(Easel& easel) {
  easel.glow(Figure::disc({}, 0.6), 0.85, inks::light * 0.7);
  easel.plate(Figure::star(4, 1, 0.5), inks::silver, 0.12);
  easel.fill(Figure::disc({}, 0.55), inks::black);
  easel.fill(Figure::disc({}, 0.45), inks::paint);
  easel.glow(Figure::disc({}, 0.15), 0.35, inks::white);
}

void paint_shot(Easel& easel) {
  const Figure bolt = Figure::oval({}, {0.62, 1.1});
  easel.glow(bolt, 0.85, inks::light * 0.7);
  easel.fill(Figure::symmetric({{0.5, 0}, {0, 1.95}}), inks::light, inks::light * 0);
  easel.fill(bolt, inks::paint, inks::paint * 0.7);
  easel.fill(Figure::oval({0, -0.2}, {0.34, 0.76}), inks::white, inks::pale);
}

void paint_missile(Easel& easel) {
  easel.glow(Figure::symmetric({{0.2, 0.8}, {0, 1.2}}), 0.3, inks::heat * 1.1);
  easel.plate(Figure::symmetric({{0, -0.1}, {0.92, 0.66}, {0.92, 0.92}, {0, 0.66}}), inks::paint,
              0.1);
  easel.plate(Figure::slab({0, 0.14}, {0.42, 0.66}, 0.14), inks::silver, 0.12);
  easel.plate(Figure::symmetric({{0, -1}, {0.3, -0.76}, {0.42, -0.42}}), inks::paint, 0.1);
}

void paint_gem(Easel& easel) {
  const Figure gem = Figure::symmetric({{0.52, -0.8}, {0.98, -0.24}, {0, 0.98}});
  easel.glow(gem, 0.5, inks::light * 0.6);
  easel.plate(gem, {0.72, 0}, 0.06);
  easel.fill(Figure::symmetric({{0.4, -0.24}, {0, 0.92}}), inks::paint, {0.8, 0.2});
  easel.fill(Figure::symmetric({{0.5, -0.77}, {0.92, -0.26}}), {0.8, 0.25});
  easel.fill(Figure::symmetric({{0, -0.77}, {0.4, -0.26}}), {0.3, 0.75});
}

void paint_heart(Easel& easel) {
  const Figure heart = Figure::disc({0.45, -0.34}, 0.52)
                           .paired()
                           .joined(Figure::symmetric({{0, -0.3}, {0.84, 0}, {0, 0.94}}));
  easel.glow(heart, 0.5, inks::light * 0.6);
  easel.fill(heart.grown(0.06), inks::deep.lit(0.4));
  easel.fill(heart, {0.95, 0.16}, {0.7, 0});
  easel.fill(Figure::rod({-0.66, -0.36}, {-0.48, -0.56}, 0.1), inks::white * 0.8);
}

}  // namespace

void paint_small(Easel& easel, Art art) {
  switch (art) {
    case Art::option:
      return paint_option(easel);
    case Art::shot:
      return paint_shot(easel);
    case Art::orb:
      return paint_bullet(easel, Figure::disc({}, 0.92), Figure::disc({}, 0.5), 0.8);
    case Art::needle:
      return paint_bullet(easel, Figure::symmetric({{0, -1.15}, {0.7, 0.2}, {0, 1.1}}),
                          Figure::symmetric({{0, -0.7}, {0.28, 0.2}, {0, 0.7}}), 0.8);
    case Art::star:
      return paint_bullet(easel, Figure::star(5, 1, 0.48).grown(0.06), Figure::star(5, 0.55, 0.27),
                          0.65);
    case Art::missile:
      return paint_missile(easel);
    case Art::ball:
      easel.glow(Figure::disc({}, 1), 1, inks::light * 0.6);
      return easel.dome({}, {1, 1}, {0.62, 0.36});
    case Art::gem:
      return paint_gem(easel);
    case Art::heart:
      return paint_heart(easel);
    default:
      easel.fill(Figure::disc({}, 1), {0.9, 0.14});
      return easel.fill(Figure::disc({}, 0.86), inks::paint, {0.74, 0});
  }
}

}  // namespace kasuri
