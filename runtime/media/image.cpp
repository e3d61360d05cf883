#include "runtime/media/image.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <utility>

#define STBI_NO_STDIO
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

#include "runtime/media/jpeg.hpp"
#include "shared/format/contents.hpp"
#include "shared/level/limits.hpp"

namespace kasuri {
namespace {

/// A run of stb's decoder. That makes up the pixels that a JPEG, BMP or GIF file lacks, so it is
/// fed through callbacks, which show whether it read past the end.
class Decoding {
 public:
  explicit Decoding(std::string_view bytes) : bytes_(bytes), rest_(bytes) {
    const stbi_io_callbacks callbacks{read, skip, at_end};
    pixels_.reset(stbi_load_from_callbacks(&callbacks, this, &width_, &height_, nullptr, 4));
    if (!pixels_ && stbi_failure_reason() != nullptr) reason_ = stbi_failure_reason();
  }

  Result<Image> image(const std::string& file) const {
    // A PNG that decodes is whole, even without its last checksum.
    const bool is_whole = !ran_out_ || png_size(bytes_);
    if (!pixels_ || !is_whole || width_ < 1 || height_ < 1) {
      return failure("bad-image", file, trouble());
    }

    Image image = Image::filled(width_, height_, {});
    std::memcpy(static_cast<void*>(image.pixels.data()), pixels_.get(),
                image.pixels.size() * sizeof(Color));
    return image;
  }

  std::string trouble() const {
    const Contents contents = contents_of(bytes_);
    if (contents.use != FileKind::image) return not_a_file_of(FileKind::image, bytes_);

    std::string_view cause = "is damaged";
    if (reason_ == "BMP RLE") {
      cause = "is compressed with RLE, which cannot be read; save it as PNG";
    } else if (reason_ == "only 8-bit") {
      cause = "has more than 8 bits a sample, which cannot be read; save it as PNG";
    } else if (contents.extension == ".bmp" && bytes_.size() > 26 && bytes_[14] == 12) {
      cause = "is damaged, or has OS/2's header and a palette too small to read; save it as PNG";
    } else if (ran_out_ || reason_ == "outofdata") {
      cause = "is cut off";
    }
    return fmt::format("the file is {} that {}", contents.name, cause);
  }

 private:
  static int read(void* user, char* out, int size) {
    auto& self = *static_cast<Decoding*>(user);
    const auto count = static_cast<int>(self.rest_.copy(out, static_cast<std::size_t>(size)));
    self.ran_out_ |= count == 0;
    skip(user, count);
    return count;
  }

  static void skip(void* user, int count) {
    std::string_view& rest = static_cast<Decoding*>(user)->rest_;
    rest.remove_prefix(std::min(rest.size(), static_cast<std::size_t>(count)));
  }

  static int at_end(void* user) { return static_cast<Decoding*>(user)->rest_.empty() ? 1 : 0; }

  std::string_view bytes_;
  std::string_view rest_;
  std::string_view reason_;
  bool ran_out_ = false;
  int width_ = 0;
  int height_ = 0;
  std::unique_ptr<stbi_uc, void (*)(void*)> pixels_{nullptr, stbi_image_free};
};

/// stb refuses a PNG that is vast without saying how large, so it is not asked about those.
std::optional<Vec2> declared_size(std::string_view bytes) {
  if (const std::optional<Vec2> size = png_size(bytes)) return size;

  int width = 0;
  int height = 0;
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto count = static_cast<int>(std::min(bytes.size(), limits::file_bytes));
  if (stbi_info_from_memory(data, count, &width, &height, nullptr) == 0) return std::nullopt;

  if (exif_turn(bytes).swaps) std::swap(width, height);
  return Vec2{static_cast<double>(width), std::abs(static_cast<double>(height))};
}

Image turned_upright(Image stored, PhotoTurn turn) {
  if (turn == PhotoTurn()) return stored;

  Image image = turn.swaps ? Image::filled(stored.height, stored.width, {}) : stored;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const int across = turn.mirrors_x ? image.width - 1 - x : x;
      const int down = turn.mirrors_y ? image.height - 1 - y : y;
      image.at(x, y) = turn.swaps ? stored.at(down, across) : stored.at(across, down);
    }
  }
  return image;
}

}  // namespace

Image Image::filled(int width, int height, Color color) {
  Image image{width, height, {}};
  image.pixels.assign(image.index(0, height), color);
  return image;
}

Result<Vec2> measure_image(std::string_view bytes, const std::string& file) {
  if (const std::string_view cause = jpeg_trouble(bytes); !cause.empty()) {
    return failure("bad-image", file, fmt::format("the file is a JPEG image that {}", cause));
  }

  const std::optional<Vec2> size = declared_size(bytes);
  if (!size || size->x < 1 || size->y < 1) {
    return failure("bad-image", file, Decoding(bytes).trouble());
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

  return Decoding(bytes).image(file).map(
      [&](Image stored) { return turned_upright(std::move(stored), exif_turn(bytes)); });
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
