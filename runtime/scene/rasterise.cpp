#include "runtime/scene/rasterise.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

// This follows the fragment shader of runtime/platform/shaders.cpp step for step.

namespace kasuri {
namespace {

/// Premultiplied, from 0 to 1.
struct Light {
  double r = 0;
  double g = 0;
  double b = 0;
  double a = 0;

  static Light of(Color c) {
    return Light{1.0 * c.r, 1.0 * c.g, 1.0 * c.b, 1.0 * c.a} * (1 / 255.0);
  }
  static Light solid(Color c) { return of({c.r, c.g, c.b, 255}); }

  Light operator*(double k) const { return {r * k, g * k, b * k, a * k}; }
  Light operator+(Light o) const { return {r + o.r, g + o.g, b + o.b, a + o.a}; }
};

double saturated(double value) {
  return std::clamp(value, 0.0, 1.0);
}

Color to_pixel(Light light) {
  const auto byte = [](double v) {
    return static_cast<std::uint8_t>(std::lrint(saturated(v) * 255));
  };
  return {byte(light.r), byte(light.g), byte(light.b), byte(light.a)};
}

double dash_cover(const Dashes& dashes, double along, double unit) {
  const double period = dashes.period * unit;
  const double at = along - period * std::floor(along / period);
  const double first = std::min(at, dashes.first_end * unit - at);
  const double second = std::min(at - dashes.second_start * unit, dashes.second_end * unit - at);
  return saturated(0.5 + std::max({first, second, at - period}));
}

double triangle_cover(const Quad& quad, Vec2 p) {
  const Vec2 from_tip = p - Vec2{quad.a, -quad.half_height};
  const Vec2 left = with_length({2 * quad.half_height, quad.half_width + quad.a}, 1);
  const Vec2 right = with_length({-2 * quad.half_height, quad.half_width - quad.a}, 1);
  return saturated(0.5 + quad.b +
                   std::min({dot(from_tip, left), dot(from_tip, right), quad.half_height - p.y}));
}

double shape_cover(const Quad& quad, Vec2 p) {
  if (quad.form == QuadForm::triangle) return triangle_cover(quad, p);

  const Dashes& dashes = line_dashes[static_cast<std::size_t>(quad.style)];
  const bool dashed = quad.style != LineStyle::solid;
  double unit = std::max(quad.b, 1.2F);

  if (quad.form == QuadForm::line) {
    const double cover = saturated(0.5 + quad.half_height - std::abs(p.y)) *
                         saturated(0.5 + quad.half_width - std::abs(p.x));
    return dashed ? cover * dash_cover(dashes, p.x + quad.half_width + quad.d, unit) : cover;
  }

  const Vec2 q{std::abs(p.x) - quad.half_width + quad.a, std::abs(p.y) - quad.half_height + quad.a};
  const double distance =
      length({std::max(q.x, 0.0), std::max(q.y, 0.0)}) + std::min(std::max(q.x, q.y), 0.0) - quad.a;
  double outline = quad.b > 0 ? saturated(0.5 + distance + quad.b) : 0;
  if (dashed && outline > 0) {
    double along = q.x > q.y ? p.y + quad.half_height : p.x + quad.half_width;
    if (quad.a >= std::max(quad.half_width, quad.half_height) - 0.01F) {
      const double round = 2 * std::numbers::pi * quad.a;
      unit = round / (dashes.period * std::max(3.0, std::floor(round / (dashes.period * unit))));
      along = std::atan2(p.y, p.x) * quad.a;
    }
    outline *= 0.2 + 0.8 * dash_cover(dashes, along, unit);
  }
  return saturated(0.5 - distance) * std::max<double>(outline, quad.c);
}

double texel_along(double share, double from, double to, double pixels, bool sharp) {
  double texel = from + (to - from) * share;
  if (sharp) {
    const double seam = std::floor(texel + 0.5);
    const double steepness = std::max(pixels / std::abs(to - from), 1.0);
    texel = seam + std::clamp((texel - seam) * steepness, -0.5, 0.5);
  }
  const double middle = (from + to) / 2;
  const double reach = std::max(std::abs(to - from) / 2 - 0.5, 0.0);
  return std::clamp(texel, middle - reach, middle + reach);
}

Light picture_light(const Quad& quad, Vec2 p, const Image& page) {
  const Vec2 share{0.5 + p.x / (2 * quad.half_width), 0.5 + p.y / (2 * quad.half_height)};
  if (share.x < 0 || share.x >= 1 || share.y < 0 || share.y >= 1) return {};

  const bool sharp = quad.form == QuadForm::pixels;
  const double u = texel_along(share.x, quad.a, quad.c, 2 * quad.half_width, sharp) - 0.5;
  const double v = texel_along(share.y, quad.b, quad.d, 2 * quad.half_height, sharp) - 0.5;
  const int x = std::clamp(static_cast<int>(u), 0, page.width - 1);
  const int y = std::clamp(static_cast<int>(v), 0, page.height - 1);
  const auto row = [&](int down) {
    return Light::of(page.at(x, down)) * (1 - (u - x)) +
           Light::of(page.at(std::min(x + 1, page.width - 1), down)) * (u - x);
  };
  const Light texel = row(y) * (1 - (v - y)) + row(std::min(y + 1, page.height - 1)) * (v - y);

  const Light tint = Light::solid(quad.color);
  Light light{texel.r * tint.r, texel.g * tint.g, texel.b * tint.b, 0};
  if (quad.form == QuadForm::art) {
    light = tint * texel.r + Light::solid({}) * texel.g + Light::solid(flame_color) * texel.b;
  }
  light = {saturated(light.r), saturated(light.g), saturated(light.b), texel.a};

  const double flash = quad.flash / 255.0;
  return light * (1 - flash) + Light::solid({}) * (texel.a * flash);
}

void rasterise_quad(Image& image, const Quad& quad, const Pictures& pictures) {
  const double reach_x =
      std::abs(quad.cos) * quad.half_width + std::abs(quad.sin) * quad.half_height;
  const double reach_y =
      std::abs(quad.sin) * quad.half_width + std::abs(quad.cos) * quad.half_height;
  const auto bound = [](double at, int size) {
    return static_cast<int>(std::clamp(at, 0.0, static_cast<double>(size)));
  };
  const int left = bound(quad.x - reach_x - 1, image.width);
  const int right = bound(quad.x + reach_x + 2, image.width);
  const int bottom = bound(quad.y + reach_y + 2, image.height);
  const Image* page = quad.is_picture() ? &pictures.pages()[quad.page].texels : nullptr;

  for (int y = bound(quad.y - reach_y - 1, image.height); y < bottom; ++y) {
    for (int x = left; x < right; ++x) {
      const Vec2 away{x + 0.5 - quad.x, y + 0.5 - quad.y};
      const Vec2 p{dot(away, {quad.cos, quad.sin}), dot(away, {-quad.sin, quad.cos})};
      const Light light = (page != nullptr ? picture_light(quad, p, *page)
                                           : Light::solid(quad.color) * shape_cover(quad, p)) *
                          (quad.color.a / 255.0);
      if (light.r + light.g + light.b + light.a <= 0) continue;

      Color& pixel = image.at(x, y);
      pixel = to_pixel(light + Light::of(pixel) * (1 - light.a));
    }
  }
}

}  // namespace

Image rasterise(const DrawList& list, const Pictures& pictures, Color clear) {
  Image image = Image::filled(static_cast<int>(std::lround(list.size.x)),
                              static_cast<int>(std::lround(list.size.y)),
                              to_pixel(Light::solid(clear) * (clear.a / 255.0)));
  for (const Quad& quad : list.quads) {
    rasterise_quad(image, quad, pictures);
  }

  // Glow is light with no body; over nothing, it needs enough alpha to be seen.
  for (Color& pixel : image.pixels) {
    const std::uint8_t alpha = std::max({pixel.r, pixel.g, pixel.b, pixel.a});
    if (alpha > 0 && alpha < 255) pixel = to_pixel(Light::of(pixel) * (255.0 / alpha));
    pixel.a = alpha;
  }
  return image;
}

}  // namespace kasuri
