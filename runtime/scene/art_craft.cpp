#include "runtime/scene/art.hpp"
#include "shared/geometry/angle.hpp"

namespace kasuri {
namespace {

/// A lit eye in a dark socket.
void paint_core(Easel& easel, Vec2 at, double radius, Ink ink, Ink light) {
  easel.fill(Figure::disc(at, radius * 1.3), inks::black);
  easel.dome(at, {radius, radius}, ink);
  easel.glow(Figure::disc(at, radius * 0.2), radius * 2.2, light * 0.6);
}

void paint_ship(Easel& easel) {
  const Figure wings = Figure::symmetric(
      {{0, -0.42}, {0.3, -0.12}, {0.94, 0.46}, {0.96, 0.8}, {0.42, 0.62}, {0, 0.72}});
  easel.glow(wings, 0.27, inks::light * 0.35);
  easel.plate(Figure::rod({0.8, -0.1}, {0.8, 0.6}, 0.05).paired(), inks::silver, 0.04);
  easel.plate(wings, inks::paint);
  easel.fill(Figure::polygon({{0.56, 0.24}, {0.7, 0.36}, {0.7, 0.62}, {0.56, 0.57}}).paired(),
             inks::white.lit(0.92));

  easel.plate(Figure::slab({0.3, 0.52}, {0.125, 0.4}, 0.09).paired(), inks::metal);
  easel.fill(Figure::slab({0.3, 0.88}, {0.085, 0.05}, 0.04).paired(), inks::pale);
  easel.plate(Figure::symmetric(
                  {{0, -1}, {0.11, -0.76}, {0.23, -0.1}, {0.22, 0.5}, {0.1, 0.78}, {0, 0.82}}),
              {0.1, 0.86});
  easel.fill(Figure::slab({0, 0.46}, {0.045, 0.24}, 0.04), inks::paint);
  easel.fill(Figure::oval({0, -0.2}, {0.14, 0.33}), inks::black);
  easel.dome({0, -0.2}, {0.11, 0.29}, {0.7, 0});
}

void paint_drone(Easel& easel) {
  const Figure claws = Figure::polygon({{0.3, -0.5},
                                        {0.66, -0.86},
                                        {0.98, -0.3},
                                        {0.9, 0.36},
                                        {0.44, 0.98},
                                        {0.58, 0.2},
                                        {0.3, 0.1}})
                           .paired();
  easel.glow(claws, 0.26, inks::light * 0.3);
  easel.plate(Figure::slab({0, -0.15}, {0.7, 0.17}), inks::iron);
  easel.plate(claws, inks::paint, 0.09);
  easel.fill(Figure::rod({0.72, -0.42}, {0.76, 0.12}, 0.045).paired(), inks::deep.lit(0.6));

  easel.plate(Figure::rod({0.14, 0.3}, {0.14, 0.68}, 0.06).paired(), inks::silver, 0.04);
  easel.plate(Figure::symmetric({{0.22, -0.72}, {0.48, -0.3}, {0.44, 0.18}, {0.2, 0.5}}),
              inks::metal, 0.09);
  paint_core(easel, {0, -0.08}, 0.22, inks::amber, inks::heat);
}

void paint_fighter(Easel& easel) {
  const Figure wings = Figure::symmetric({{0, -0.5},
                                          {0.52, -0.72},
                                          {0.98, -0.2},
                                          {0.88, 0.66},
                                          {0.66, -0.02},
                                          {0.24, 0.16},
                                          {0, 0.3}});
  easel.glow(wings, 0.26, inks::light * 0.3);
  easel.glow(Figure::disc({0.2, -0.9}, 0.05).paired(), 0.3, inks::heat);
  easel.plate(wings, inks::paint, 0.08);
  easel.fill(Figure::polygon({{0.42, -0.5}, {0.52, -0.54}, {0.8, -0.2}, {0.68, -0.2}}).paired(),
             inks::black * 0.75);

  easel.plate(Figure::slab({0.2, -0.6}, {0.11, 0.32}, 0.07).paired(), inks::iron);
  easel.plate(Figure::symmetric({{0, -0.8}, {0.2, -0.5}, {0.26, 0.1}, {0.1, 0.72}, {0, 1}}),
              {0.15, 0.42});
  easel.fill(Figure::oval({0, 0.2}, {0.14, 0.3}), inks::black);
  easel.dome({0, 0.2}, {0.105, 0.255}, inks::paint);
}

void paint_saucer(Easel& easel) {
  const Figure hull = Figure::disc({}, 0.96);
  easel.glow(hull, 0.28, inks::light * 0.35);
  easel.plate(hull, inks::metal, 0.08);
  for (int i = 0; i < 8; ++i) {
    const Vec2 seam = direction(45 * i + 22.5);
    easel.fill(Figure::rod(seam * 0.6, seam * 0.94, 0.018), inks::black * 0.8);

    const Figure lamp = Figure::disc(direction(45 * i) * 0.77, 0.07);
    easel.glow(lamp, 0.16, inks::light);
    easel.fill(lamp, inks::pale);
  }
  easel.plate(Figure::disc({}, 0.58), inks::silver);
  paint_core(easel, {}, 0.37, inks::paint, inks::light * 0.6);
}

void paint_turret(Easel& easel) {
  const Figure base = Figure::symmetric({{0.46, -0.94}, {0.94, -0.46}, {0.94, 0.4}, {0.5, 0.84}});
  easel.glow(base, 0.24, inks::light * 0.25);
  easel.plate(base, inks::iron.lit(1.4), 0.09);
  for (const double y : {-0.58, 0.48}) {
    easel.plate(Figure::disc({0.6, y}, 0.08).paired(), inks::paint, 0.04);
  }
  easel.fill(Figure::disc({0, -0.08}, 0.66), inks::black);

  easel.plate(Figure::slab({0.19, 0.52}, {0.095, 0.44}, 0.03).paired(), inks::silver, 0.05);
  easel.plate(Figure::slab({0.19, 0.9}, {0.125, 0.09}, 0.03).paired(), inks::metal, 0.04);
  easel.plate(Figure::disc({0, -0.08}, 0.54), inks::paint, 0.11);
  paint_core(easel, {0, -0.08}, 0.19, inks::amber, inks::heat);
}

void paint_boss(Easel& easel) {
  constexpr double bevel = 0.03;
  const Figure wings = Figure::symmetric(
      {{0.2, -0.66}, {0.62, -0.8}, {0.98, -0.34}, {0.92, 0.2}, {0.56, 0.34}, {0.2, 0.5}});
  easel.glow(wings, 0.14, inks::light * 0.4);
  for (const double x : {0.14, 0.46}) {
    easel.glow(Figure::rod({x, -0.93}, {x, -0.8}, 0.03).paired(), 0.16, inks::heat);
    easel.plate(Figure::slab({x, -0.72}, {0.075, 0.19}, 0.03).paired(), inks::metal, bevel);
  }
  for (const double x : {0.42, 0.53}) {
    easel.plate(Figure::slab({x, 0.44}, {0.025, 0.26}).paired(), inks::silver, 0.02);
  }
  easel.plate(wings, inks::iron.lit(1.3), bevel);

  easel.plate(
      Figure::polygon({{0.34, -0.58}, {0.6, -0.68}, {0.8, -0.4}, {0.62, -0.2}, {0.36, -0.26}})
          .paired(),
      inks::paint, bevel);
  easel.plate(
      Figure::polygon(
          {{0.86, -0.5}, {0.99, -0.26}, {0.97, 0.4}, {0.76, 0.98}, {0.78, 0.3}, {0.68, -0.1}})
          .paired(),
      inks::paint, bevel);
  easel.fill(Figure::rod({0.87, -0.16}, {0.88, 0.32}, 0.014).paired(), inks::pale);
  easel.plate(Figure::slab({0.475, 0.1}, {0.13, 0.22}, 0.06).paired(), inks::metal, bevel);
  for (const double y : {-0.01, 0.09, 0.19}) {
    easel.fill(Figure::slab({0.475, y}, {0.075, 0.02}, 0.02).paired(), inks::amber);
  }

  easel.plate(
      Figure::symmetric(
          {{0.12, -0.82}, {0.32, -0.46}, {0.33, 0.3}, {0.2, 0.94}, {0.09, 0.62}, {0, 0.58}}),
      inks::metal, bevel);
  easel.plate(Figure::symmetric({{0.07, -0.72}, {0.21, -0.42}, {0, -0.3}}), inks::paint, bevel);
  easel.plate(Figure::polygon({{0.06, 0.4}, {0.26, 0.28}, {0.19, 0.7}}).paired(), inks::deep,
              bevel);
  easel.plate(Figure::disc({}, 0.27), inks::silver, bevel);
  paint_core(easel, {}, 0.17, inks::amber, inks::heat);
}

void paint_asteroid(Easel& easel) {
  const Figure rock = Figure::polygon({{-0.2, -0.92},
                                       {0.36, -0.86},
                                       {0.6, -0.56},
                                       {0.92, -0.26},
                                       {0.84, 0.36},
                                       {0.42, 0.84},
                                       {-0.08, 0.8},
                                       {-0.5, 0.84},
                                       {-0.9, 0.26},
                                       {-0.78, -0.12},
                                       {-0.76, -0.56}})
                          .grown(0.05);
  easel.plate(rock, {0.72, 0}, 0.2);
  for (const Rect crater :
       {Rect::around({0.28, 0.24}, {0.26, 0.26}), Rect::around({-0.32, -0.32}, {0.18, 0.18}),
        Rect::around({-0.4, 0.38}, {0.12, 0.12}), Rect::around({0.26, -0.46}, {0.1, 0.1})}) {
    const double radius = crater.size().x / 2;
    easel.fill(Figure::disc(crater.center() + Vec2{0.02, 0.04}, radius), {0.85, 0.04});
    easel.fill(Figure::disc(crater.center(), radius), {0.28}, {0.52});
  }
}

}  // namespace

void paint_craft(Easel& easel, Art art) {
  switch (art) {
    case Art::ship:
      return paint_ship(easel);
    case Art::drone:
      return paint_drone(easel);
    case Art::fighter:
      return paint_fighter(easel);
    case Art::saucer:
      return paint_saucer(easel);
    case Art::turret:
      return paint_turret(easel);
    case Art::boss:
      return paint_boss(easel);
    case Art::asteroid:
      return paint_asteroid(easel);
    default:
      return;
  }
}

}  // namespace kasuri
