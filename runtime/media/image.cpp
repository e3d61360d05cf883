#include "runtime/media/image.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <memory>

#define STBI_NO_STDIO
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

#include "shared/level/limits.hpp"

namespace kasuri {
namespace {

const stbi_uc* stb_bytes(std::string_view bytes) {
  return reinterpret_cast<const stbi_uc*>(bytes.data());
}

int stb_count(std::string_view bytes) {
  return static_cast<int>(std::min(bytes.size(), limits::file_bytes));
}

/// stb refuses a PNG that is vast without saying how large, so its header is read here.
std::optional<Vec2> declared_size(std::string_view bytes) {
  if (bytes.size() >= 24 && bytes.starts_with("\x89PNG") && bytes.substr(12, 4) == "IHDR") {
    const auto word = [bytes](std::size_t at) {
      double value = 0;
      for (const char byte : bytes.substr(at, 4)) {
        value = value * 256 + static_cast<unsigned char>(byte);
      }
      return value;
    };
    return Vec2{word(16), word(20)};
  }

  int width = 0;
  int height = 0;
  if (stbi_info_from_memory(stb_bytes(bytes), stb_count(bytes), &width, &height, nullptr) == 0) {
    return std::nullopt;
  }
  return Vec2{static_cast<double>(width), std::abs(static_cast<double>(height))};
}

}  // namespace

Image Image::filled(int width, int height, Color color) {
  Image image{width, height, {}};
  image.pixels.assign(image.index(0, height), color);
  return image;
}

Result<Vec2> measure_image(std::string_view bytes, const std::string& file) {
  const std::optional<Vec2> size = declared_size(bytes);
  if (!size || size->x < 1 || size->y < 1) {
    return failure("bad-image", file, "this is not a PNG, JPEG, BMP or GIF image");
  }
  if (std::max(size->x, size->y) > limits::image_side) {
    return failure("image-too-large", file,
                   fmt::format("the image is {:.0f} x {:.0f} pixels, but a side can be {} at most",
                               size->x, size->y, limits::image_side));
  }
  return *size;
}

Result<Image> decode_image(std::string_view bytes, const std::string& file) {
  if (const auto size = measure_image(bytes, file); !size) return tl::unexpected(size.error());

  int width = 0;
  int height = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
      stbi_load_from_memory(stb_bytes(bytes), stb_count(bytes), &width, &height, nullptr, 4),
      stbi_image_free);
  if (!decoded) return failure("bad-image", file, "the image is damaged or cut off");

  Image image = Image::filled(width, height, {});
  std::memcpy(static_cast<void*>(image.pixels.data()), decoded.get(),
              image.pixels.size() * sizeof(Color));
  return image;
}

std::string encode_png(const Image& image) {
  std::string png;
  const auto append = [](void* out, void* data, int size) {
    static_cast<std::string*>(out)->append(static_cast<const char*>(data),
                                           static_cast<std::size_t>(size));
  };
  stbi_write_png_to_func(append, &png, image.width, image.height, 4, image.pixels.data(), 0);
  return png;
}

}  // namespace kasuri
