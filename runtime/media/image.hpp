#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "shared/level/parts.hpp"
#include "shared/level/problem.hpp"

namespace kasuri {

/// Rows from the top, four bytes a pixel.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<Color> pixels;

  static Image filled(int width, int height, Color color);

  Color& at(int x, int y) { return pixels[index(x, y)]; }
  const Color& at(int x, int y) const { return pixels[index(x, y)]; }

  std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(width) +
           static_cast<std::size_t>(x);
  }
};

/// The size that decode_image() gives a PNG, JPEG, BMP or GIF, from its header alone. Refuses one
/// above limits::image_side. `file` is for messages.
Result<Vec2> measure_image(std::string_view bytes, const std::string& file);

/// With straight alpha, and turned as a JPEG's EXIF says. The size is checked before any memory is
/// taken. A failure names what the file really is, or what is wrong with it.
Result<Image> decode_image(std::string_view bytes, const std::string& file);

std::string encode_png(const Image& image);

}  // namespace kasuri
