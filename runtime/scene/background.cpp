#include "runtime/scene/background.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "shared/geometry/angle.hpp"
#include "shared/geometry/hash.hpp"

namespace kasuri {
namespace {

Rect common_part(Rect a, Rect b) {
  return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
          {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
}

/// Visits the cells of a grid that meet `area`, unless there are too many to tell apart.
template <class Visit>
void each_cell(Rect area, Vec2 origin, Vec2 size, Visit visit) {
  constexpr double most_cells = 40'000;
  const Vec2 first{std::floor((area.min.x - origin.x) / size.x),
                   std::floor((area.min.y - origin.y) / size.y)};
  const Vec2 count{std::ceil((area.max.x - origin.x) / size.x) - first.x,
                   std::ceil((area.max.y - origin.y) / size.y) - first.y};
  if (!(count.x * count.y <= most_cells)) return;

  for (int row = 0; row < count.y; ++row) {
    for (int column = 0; column < count.x; ++column) {
      const Vec2 cell{first.x + column, first.y + row};
      visit(Rect{{}, size}.moved(origin + scaled(cell, size)), cell);
    }
  }
}

void draw_tiles(DrawList& list, const Patch& patch, Rect area, Vec2 origin, Vec2 size, Color tint) {
  each_cell(area, origin, size, [&](Rect tile, Vec2) {
    const Rect shown = common_part(tile, area);
    Patch part = patch;
    part.x += static_cast<float>((shown.min.x - tile.min.x) / size.x * patch.width);
    part.y += static_cast<float>((shown.min.y - tile.min.y) / size.y * patch.height);
    part.width *= static_cast<float>(shown.size().x / size.x);
    part.height *= static_cast<float>(shown.size().y / size.y);

    // Tiles meet on whole pixels, so that none is covered twice or missed.
    const auto snapped = [&list](Vec2 at) {
      const Vec2 pixel = list.lens.to_target(at);
      return list.lens.to_field({std::round(pixel.x), std::round(pixel.y)});
    };
    const Rect box{snapped(shown.min), snapped(shown.max)};
    if (box.size().x > 0 && box.size().y > 0)
      draw_patch(list, part, box.center(), box.size(), tint);
  });
}

/// The background's own hue, at full brightness.
Color brightened(Color color) {
  const int peak = std::max({color.r, color.g, color.b});
  if (peak == 0) return {110, 130, 255};

  const auto channel = [peak](int value) { return static_cast<std::uint8_t>(value * 255 / peak); };
  return {channel(color.r), channel(color.g), channel(color.b)};
}

/// What all of a backdrop's layers share.
struct Sky {
  DrawList& list;
  Pictures& pictures;
  Rect area;
  Vec2 camera;
  Vec2 drift;
  double tick;

  Vec2 origin(double parallax) const { return camera * (1 - parallax) + drift * parallax; }

  void clouds(double parallax, double size, Color tint) const {
    draw_tiles(list, pictures.decal(Decal::cloud), area, origin(parallax), {size, size}, tint);
  }

  void stars(double parallax, double spacing, double size, double brightness) const {
    constexpr std::array<Color, 4> hues{
        {{170, 196, 255}, {220, 228, 255}, {150, 176, 255}, {255, 214, 170}}};
    if (spacing * list.lens.zoom < 10) return;

    const Patch spark = pictures.decal(Decal::spark);
    each_cell(area, origin(parallax), {spacing, spacing}, [&](Rect box, Vec2 cell) {
      const auto whole = [](double n) { return static_cast<std::uint64_t>(std::llround(n)); };
      const std::uint64_t hash = mix(mix(whole(spacing), whole(cell.x)), whole(cell.y));
      const auto draw = [hash](std::uint64_t which) { return unit_interval(mix(hash, which)); };

      const Vec2 at = box.min + Vec2{draw(0), draw(1)} * spacing;
      const double side = std::max(size * (0.6 + 0.6 * draw(2)), 2 / list.lens.zoom);
      if (!area.grown(-side / 4).contains(at)) return;

      const double twinkle = 0.8 + 0.2 * sine(tick * (1 + 3 * draw(3)) + 360 * draw(4));
      draw_patch(list, spark, at, {side, side},
                 faded(hues[hash % hues.size()], brightness * twinkle * (0.4 + 0.6 * draw(5))));
    });
  }

  void starfield() const {
    stars(0.15, 38, 3, 0.5);
    stars(0.35, 74, 4, 0.65);
    stars(0.7, 150, 5.4, 0.75);
  }

  void grid(double spacing, Color color) const {
    if (spacing * list.lens.zoom < 6) return;

    const double line = 1 / list.lens.zoom;
    each_cell({area.min, {area.max.x, area.min.y + line}}, {0, area.min.y}, {spacing, spacing},
              [&](Rect box, Vec2) {
                const Rect upright{{box.min.x, area.min.y}, {box.min.x + line, area.max.y}};
                fill_box(list, common_part(upright, area), color);
              });
    each_cell({area.min, {area.min.x + line, area.max.y}}, {area.min.x, 0}, {spacing, spacing},
              [&](Rect box, Vec2) {
                const Rect level{{area.min.x, box.min.y}, {area.max.x, box.min.y + line}};
                fill_box(list, common_part(level, area), color);
              });
  }
};

}  // namespace

void draw_background(DrawList& list, Pictures& pictures, const Assets& assets,
                     const Background& background, Rect area, Vec2 camera, double tick,
                     Vec2 drift) {
  if (!area.overlaps(list.visible())) return;

  area = common_part(area, list.visible());
  fill_box(list, area, background.color);

  const Sky sky{list, pictures, area, camera, drift, tick};
  const Color hue = brightened(background.color);
  switch (background.art) {
    case Backdrop::stars:
      sky.clouds(0.1, 900, faded(hue, 0.13));
      sky.starfield();
      break;
    case Backdrop::nebula:
      sky.clouds(0.1, 820, faded(blend(hue, {40, 90, 255}, 0.25), 0.3));
      sky.clouds(0.22, 1130, faded(blend({hue.b, hue.r, hue.g}, {230, 50, 190}, 0.6), 0.24));
      sky.starfield();
      break;
    case Backdrop::grid:
      sky.clouds(0.1, 1100, faded(hue, 0.12));
      sky.grid(20, faded(hue, 0.05));
      sky.grid(80, faded(hue, 0.09));
      break;
    case Backdrop::plain:
      break;
  }

  for (const Layer& layer : background.layers) {
    const std::optional<Patch> image = pictures.image(assets, layer.image);
    if (!image) {
      draw_tiles(list, pictures.decal(Decal::missing), area, {}, {96, 96}, {255, 64, 200, 20});
      continue;
    }

    const Vec2 size = Vec2{image->width, image->height} * layer.scale;
    const int halvings = std::ilogb(std::clamp(1 / (layer.scale * list.lens.zoom), 1.0, 4096.0));
    draw_tiles(list, *pictures.image(assets, layer.image, halvings), area,
               camera * (1 - layer.parallax) + layer.velocity * tick, size, layer.tint);
  }
}

}  // namespace kasuri
