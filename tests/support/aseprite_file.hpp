#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "shared/level/parts.hpp"

// Writes .aseprite files, a chunk at a time, by Aseprite's specification.

namespace kasuri::testing {

/// Little-endian numbers of `size` bytes each.
std::string little_endian(int size, std::initializer_list<std::int64_t> numbers);

/// A zlib stream that holds the bytes as they are.
std::string stored_zlib(std::string_view bytes);

struct AsepriteLayer {
  std::string name = "Layer";
  int flags = 1;  ///< 1 is visible, 8 a background and 64 a reference.
  int kind = 0;   ///< 1 is a group, and 2 a tilemap of tileset 0.
  int level = 0;
  int blend_mode = 0;
  int opacity = 255;
};

struct AsepriteCel {
  int layer = 0;
  int x = 0;
  int y = 0;
  int opacity = 255;
  int z_index = 0;
};

struct AsepriteTag {
  std::string name;
  int from = 0;
  int to = 0;
  int direction = 0;
  int repeat = 0;
};

struct AsepriteSliceKey {
  int frame = 0;
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

/// Each call adds a chunk to the last frame.
class AsepriteFile {
 public:
  AsepriteFile(int width, int height, int depth = 32)
      : width_(width), height_(height), depth_(depth) {}

  int flags = 1;  ///< 1: layers have opacity. 2: groups are blended as one picture.
  int clear_index = 0;

  AsepriteFile& frame(int milliseconds = 100);
  AsepriteFile& chunk(int kind, std::string_view data);
  AsepriteFile& layer(const AsepriteLayer& layer = {});

  /// `kind` is 0 for raw, 1 for linked, 2 for packed and 3 for a tilemap; `data` is what follows.
  AsepriteFile& cel(const AsepriteCel& cel, int kind, std::string_view data);

  /// A packed cel, of pixels in the file's depth or, for RGBA, of colours.
  AsepriteFile& pixels(const AsepriteCel& cel, int width, int height, std::string_view bytes);
  AsepriteFile& picture(const AsepriteCel& cel, int width, const std::vector<Color>& colors);

  AsepriteFile& palette(const std::vector<Color>& colors);
  AsepriteFile& tags(const std::vector<AsepriteTag>& tags);
  AsepriteFile& slice(std::string_view name, const std::vector<AsepriteSliceKey>& keys);

  std::string bytes() const;

 private:
  struct Frame {
    int milliseconds = 0;
    std::vector<std::string> chunks;
  };

  int width_;
  int height_;
  int depth_;
  std::vector<Frame> frames_;
};

/// A figure of 48 by 48 pixels whose sword goes through half a circle in 8 frames of 100 ms, under
/// the tag "swing". It has no slices.
AsepriteFile sword_swing();

}  // namespace kasuri::testing
