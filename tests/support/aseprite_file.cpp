#include "tests/support/aseprite_file.hpp"

#include <cmath>
#include <numbers>

namespace kasuri::testing {
namespace {

std::string aseprite_string(std::string_view text) {
  return little_endian(2, {std::ssize(text)}).append(text);
}

std::string zero_bytes(std::size_t count) {
  return std::string(count, '\0');
}

std::string rgba_bytes(Color color) {
  return little_endian(1, {color.r, color.g, color.b, color.a});
}

}  // namespace

std::string little_endian(int size, std::initializer_list<std::int64_t> numbers) {
  std::string bytes;
  for (const std::int64_t number : numbers) {
    for (int i = 0; i < size; ++i) {
      bytes += static_cast<char>(number >> (8 * i));
    }
  }
  return bytes;
}

std::string stored_zlib(std::string_view bytes) {
  std::int64_t sum = 1;
  std::int64_t sum_of_sums = 0;
  for (const char byte : bytes) {
    sum = (sum + static_cast<unsigned char>(byte)) % 65521;
    sum_of_sums = (sum_of_sums + sum) % 65521;
  }

  std::string stream = "\x78\x01";
  do {
    const std::string_view block = bytes.substr(0, 0xffff);
    bytes.remove_prefix(block.size());
    stream += little_endian(1, {bytes.empty() ? 1 : 0});
    stream += little_endian(2, {std::ssize(block), ~std::ssize(block)}).append(block);
  } while (!bytes.empty());
  return stream + little_endian(1, {sum_of_sums >> 8, sum_of_sums, sum >> 8, sum});
}

AsepriteFile& AsepriteFile::frame(int milliseconds) {
  frames_.push_back({milliseconds, {}});
  return *this;
}

AsepriteFile& AsepriteFile::chunk(int kind, std::string_view data) {
  frames_.back().chunks.push_back(little_endian(4, {std::ssize(data) + 6}) +
                                  little_endian(2, {kind}).append(data));
  return *this;
}

AsepriteFile& AsepriteFile::layer(const AsepriteLayer& layer) {
  return chunk(0x2004,
               little_endian(2, {layer.flags, layer.kind, layer.level, 0, 0, layer.blend_mode}) +
                   little_endian(4, {layer.opacity}) + aseprite_string(layer.name) +
                   zero_bytes(layer.kind == 2 ? 4 : 0));
}

AsepriteFile& AsepriteFile::cel(const AsepriteCel& cel, int kind, std::string_view data) {
  return chunk(0x2005, little_endian(2, {cel.layer, cel.x, cel.y}) +
                           little_endian(1, {cel.opacity}) + little_endian(2, {kind, cel.z_index}) +
                           zero_bytes(5).append(data));
}

AsepriteFile& AsepriteFile::pixels(const AsepriteCel& cel, int width, int height,
                                   std::string_view bytes) {
  return this->cel(cel, 2, little_endian(2, {width, height}) + stored_zlib(bytes));
}

AsepriteFile& AsepriteFile::picture(const AsepriteCel& cel, int width,
                                    const std::vector<Color>& colors) {
  std::string bytes;
  for (const Color color : colors) {
    bytes += rgba_bytes(color);
  }
  return pixels(cel, width, static_cast<int>(colors.size()) / width, bytes);
}

AsepriteFile& AsepriteFile::palette(const std::vector<Color>& colors) {
  std::string data = little_endian(4, {std::ssize(colors), 0, std::ssize(colors) - 1, 0, 0});
  for (const Color color : colors) {
    data += zero_bytes(2) + rgba_bytes(color);
  }
  return chunk(0x2019, data);
}

AsepriteFile& AsepriteFile::tags(const std::vector<AsepriteTag>& tags) {
  std::string data = little_endian(2, {std::ssize(tags)}) + zero_bytes(8);
  for (const AsepriteTag& tag : tags) {
    data += little_endian(2, {tag.from, tag.to}) + little_endian(1, {tag.direction});
    data += little_endian(2, {tag.repeat}) + zero_bytes(10) + aseprite_string(tag.name);
  }
  return chunk(0x2018, data);
}

AsepriteFile& AsepriteFile::slice(std::string_view name,
                                  const std::vector<AsepriteSliceKey>& keys) {
  std::string data = little_endian(4, {std::ssize(keys), 0, 0}) + aseprite_string(name);
  for (const AsepriteSliceKey& key : keys) {
    data += little_endian(4, {key.frame, key.x, key.y, key.width, key.height});
  }
  return chunk(0x2022, data);
}

std::string AsepriteFile::bytes() const {
  std::string body;
  for (const Frame& frame : frames_) {
    std::string chunks;
    for (const std::string& chunk : frame.chunks) {
      chunks += chunk;
    }
    body += little_endian(4, {std::ssize(chunks) + 16});
    body += little_endian(2, {0xf1fa, std::ssize(frame.chunks), frame.milliseconds, 0});
    body += little_endian(4, {std::ssize(frame.chunks)}) + chunks;
  }

  std::string header = little_endian(4, {std::ssize(body) + 128}) +
                       little_endian(2, {0xa5e0, std::ssize(frames_), width_, height_, depth_}) +
                       little_endian(4, {flags}) + little_endian(2, {100}) +
                       little_endian(4, {0, 0, clear_index});
  header.resize(128);
  return header + body;
}

AsepriteFile sword_swing() {
  constexpr int side = 48;
  constexpr int frames = 8;
  constexpr Vec2 hand{24, 24};

  AsepriteFile file(side, side);
  for (int frame = 0; frame < frames; ++frame) {
    const double angle = std::numbers::pi * (frame / (frames - 1.0) - 0.5);
    const Vec2 blade{std::cos(angle), std::sin(angle)};

    std::vector<Color> colors;
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        const Vec2 from_hand = Vec2{x + 0.5, y + 0.5} - hand;
        const double along = dot(from_hand, blade);
        const bool in_blade = along > 0 && along < 22 && std::abs(cross(from_hand, blade)) < 2;
        const bool in_body =
            (x >= 14 && x < 25 && y >= 18 && y < 40) || length(from_hand - Vec2{-4.5, -10}) < 5;
        const Color behind = in_body ? Color{70, 110, 200, 255} : Color{0, 0, 0, 0};
        colors.push_back(in_blade ? Color{225, 230, 240, 255} : behind);
      }
    }

    file.frame();
    if (frame == 0) file.layer().tags({{"swing", 0, frames - 1}});
    file.picture({}, side, colors);
  }
  return file;
}

}  // namespace kasuri::testing
