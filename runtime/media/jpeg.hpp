#pragma once

#include <string_view>

namespace kasuri {

/// How a photograph's stored pixels are turned to show it upright: its rows and columns are
/// swapped first, and then it is mirrored.
struct PhotoTurn {
  bool swaps = false;
  bool mirrors_x = false;
  bool mirrors_y = false;

  bool operator==(const PhotoTurn&) const = default;
};

/// What a JPEG file's EXIF orientation asks for. No turn for any other file.
PhotoTurn exif_turn(std::string_view file);

/// Why a JPEG file must not be given to stb, such as "is damaged"; empty if it may. stb_image 2.27
/// writes past the end of a Huffman table that claims too many codes.
std::string_view jpeg_trouble(std::string_view file);

}  // namespace kasuri
