#include "editor/exchange/aseprite/blend.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>

// The modes are those of the W3C's "Compositing and Blending", with three more.

namespace kasuri::sprites {
namespace {

Color clamped_color(int red, int green, int blue, int alpha) {
  const auto byte = [](int value) { return static_cast<std::uint8_t>(std::clamp(value, 0, 255)); };
  return {byte(red), byte(green), byte(blue), byte(alpha)};
}

/// One share of 255 divided by another, and no more than 255.
int quotient(int a, int b) {
  if (a == 0) return 0;
  return a >= b ? 255 : (a * 255 + b / 2) / b;
}

int screened(int below, int above) {
  return below + above - times(below, above);
}

int hard_lit(int base, int light) {
  return light < 128 ? times(base, 2 * light) : screened(base, 2 * light - 255);
}

int soft_lit(int base, int light) {
  const double b = base / 255.0;
  const double l = light / 255.0;
  const double brightest = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : std::sqrt(b);
  const double lit = l <= 0.5 ? b - (1 - 2 * l) * b * (1 - b) : b + (2 * l - 1) * (brightest - b);
  return static_cast<int>(std::floor(lit * 255 + 0.5));
}

int mixed_channel(int below, int above, BlendMode mode) {
  switch (mode) {
    case BlendMode::multiply:
      return times(below, above);
    case BlendMode::screen:
      return screened(below, above);
    case BlendMode::overlay:
      return hard_lit(above, below);
    case BlendMode::darken:
      return std::min(below, above);
    case BlendMode::lighten:
      return std::max(below, above);
    case BlendMode::color_dodge:
      return quotient(below, 255 - above);
    case BlendMode::color_burn:
      return 255 - quotient(255 - below, above);
    case BlendMode::hard_light:
      return hard_lit(below, above);
    case BlendMode::soft_light:
      return soft_lit(below, above);
    case BlendMode::difference:
      return std::abs(below - above);
    case BlendMode::exclusion:
      return below + above - 2 * times(below, above);
    case BlendMode::addition:
      return below + above;
    case BlendMode::subtract:
      return below - above;
    case BlendMode::divide:
      return quotient(below, above);
    default:
      return above;
  }
}

/// Red, green and blue, from 0 to 1.
using Shares = std::array<double, 3>;

Shares shares_of(Color color) {
  return {color.r / 255.0, color.g / 255.0, color.b / 255.0};
}

double luminosity_of(const Shares& color) {
  return 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2];
}

double saturation_of(const Shares& color) {
  return std::ranges::max(color) - std::ranges::min(color);
}

Shares with_luminosity(Shares color, double wanted) {
  const double gain = wanted - luminosity_of(color);
  for (double& channel : color) {
    channel += gain;
  }

  // A channel that has left the range is brought back by pulling all three toward their grey.
  const double grey = luminosity_of(color);
  const auto [least, most] = std::ranges::minmax(color);
  for (double& channel : color) {
    if (least < 0 && grey > least) channel = grey + (channel - grey) * grey / (grey - least);
    if (most > 1 && most > grey) channel = grey + (channel - grey) * (1 - grey) / (most - grey);
  }
  return color;
}

Shares with_saturation(const Shares& color, double wanted) {
  const auto [least, most] = std::ranges::minmax(color);
  Shares result{};
  for (std::size_t i = 0; i < 3 && most > least; ++i) {
    result[i] = color[i] == most ? wanted : (color[i] - least) * wanted / (most - least);
  }

  // Where green ties with a neighbour for the least, Aseprite leaves the first of the two as it
  // was.
  if (color[1] == least && color[0] == least) {
    result[0] = least;
  } else if (color[1] == least && color[2] == least) {
    result[1] = least;
  }
  return result;
}

/// The colour that a mode gives where both pixels are opaque, with the alpha of the upper one.
Color mixed_color(Color below, Color above, BlendMode mode) {
  if (mode < BlendMode::hue || mode > BlendMode::luminosity) {
    return clamped_color(mixed_channel(below.r, above.r, mode),
                         mixed_channel(below.g, above.g, mode),
                         mixed_channel(below.b, above.b, mode), above.a);
  }

  const Shares lower = shares_of(below);
  const Shares upper = shares_of(above);
  Shares color = mode == BlendMode::color ? upper : lower;
  if (mode == BlendMode::hue) color = with_saturation(upper, saturation_of(lower));
  if (mode == BlendMode::saturation) color = with_saturation(lower, saturation_of(upper));
  color = with_luminosity(color, luminosity_of(mode == BlendMode::luminosity ? upper : lower));

  const auto level = [&](std::size_t i) { return static_cast<int>(255 * color[i]); };
  return clamped_color(level(0), level(1), level(2), above.a);
}

Color laid_over(Color below, Color above, int opacity) {
  const int cover = times(above.a, opacity);
  if (below.a == 0) return clamped_color(above.r, above.g, above.b, cover);

  const int alpha = cover + below.a - times(below.a, cover);
  const auto channel = [&](int from, int to) { return from + (to - from) * cover / alpha; };
  return clamped_color(channel(below.r, above.r), channel(below.g, above.g),
                       channel(below.b, above.b), alpha);
}

Color part_way(Color from, Color to, int share) {
  const auto channel = [&](int a, int b) { return a + times(b - a, share); };
  return clamped_color(channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b),
                       channel(from.a, to.a));
}

}  // namespace

Color blended(Color below, Color above, BlendMode mode, int opacity) {
  const Color plain = laid_over(below, above, opacity);
  if (mode == BlendMode::normal || below.a == 0) return plain;

  // A mode counts for less where the pixel below is partly clear.
  const Color mixed = laid_over(below, mixed_color(below, above, mode), opacity);
  return part_way(part_way(plain, mixed, below.a), mixed, times(below.a, times(above.a, opacity)));
}

}  // namespace kasuri::sprites
