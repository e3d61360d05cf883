#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "editor/exchange/art/animation.hpp"
#include "editor/exchange/aseprite/blend.hpp"

// The structure of an .aseprite file, by docs/ase-file-specs.md in Aseprite's sources. Its pixels
// stay packed, as views of the file's bytes.

namespace kasuri::sprites {

struct AseLayer {
  enum class Kind { image, group, tilemap };

  std::string name;
  Kind kind = Kind::image;
  bool shows = true;  ///< Not if it, or a group that it is in, is hidden or a reference.
  bool background = false;
  std::optional<std::size_t> group;
  BlendMode mode = BlendMode::normal;
  int opacity = 255;
  std::uint32_t tileset = 0;
};

/// Which bits of a tilemap's numbers say what.
struct TileBits {
  std::size_t bytes = 4;
  std::uint32_t tile = 0;
  std::uint32_t flip_x = 0;
  std::uint32_t flip_y = 0;
  std::uint32_t flip_diagonal = 0;
};

struct AseCel {
  Area area;  ///< A tilemap's size is in tiles.
  int opacity = 255;
  int z_index = 0;
  std::string_view data;
  bool packed = true;
  std::optional<TileBits> tiles;
};

struct AseTileset {
  int width = 0;  ///< Of a tile.
  int height = 0;
  std::uint32_t count = 0;
  bool first_is_empty = true;
  std::string_view data;  ///< All the tiles, one below the other.
};

struct AseFrame {
  int milliseconds = 0;
  std::array<Color, 256> palette;
  std::map<std::size_t, AseCel> cels;  ///< By layer. A linked one is a copy of its original.
};

struct AseFile {
  std::size_t pixel_bytes = 4;  ///< 4 for RGBA, 2 for grey with alpha, and 1 for an index.
  std::uint8_t clear_index = 0;
  bool isolates_groups = false;  ///< Each group is drawn alone, and then blended as one picture.
  std::vector<AseLayer> layers;
  std::map<std::uint32_t, AseTileset> tilesets;
  std::vector<AseFrame> frames;

  /// With all but its frames.
  Animation animation;
};

Result<AseFile> parse_aseprite(std::string_view bytes, const std::string& path);

}  // namespace kasuri::sprites
