#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "editor/exchange/import/notes.hpp"
#include "shared/level/parts.hpp"

// A Tiled map with its tilesets and templates read, its groups flattened and its tiles unpacked.
// Records keep the keys that Tiled's JSON gives them.

namespace kasuri {

namespace tiled {

// The top four bits of a gid.
constexpr std::uint32_t flipped_x = 0x80000000U;
constexpr std::uint32_t flipped_y = 0x40000000U;
constexpr std::uint32_t flipped_diagonally = 0x20000000U;  ///< On a hexagonal map: 60 degrees.
constexpr std::uint32_t turned_120 = 0x10000000U;
constexpr std::uint32_t flag_bits = 0xf0000000U;

struct Tileset {
  Value data;
  std::string folder;                    ///< Where its paths start.
  std::map<std::uint32_t, Value> tiles;  ///< Those that have anything of their own.

  /// Null for a tile that has nothing of its own.
  const Value& tile(std::uint32_t id) const;
};

struct Tile {
  const Tileset* set = nullptr;  ///< Null for no tile.
  std::uint32_t id = 0;
  std::uint32_t flags = 0;
};

struct Cell {
  std::int64_t x = 0;
  std::int64_t y = 0;
  Tile tile;
};

struct MapObject {
  Value data;  ///< With its template's keys and properties under its own.
  Tile tile;
  std::string template_path;
};

struct MapLayer {
  Value data;
  Vec2 offset;  ///< With those of its groups added,
  Color tint;   ///< and with their tints and opacities multiplied. A hidden layer is clear.
  std::vector<Value> properties;  ///< Those of each group around it, and then its own.
  std::vector<Cell> cells;        ///< In the order of drawing, as are the objects.
  std::vector<MapObject> objects;
};

struct Map {
  Value data;
  std::vector<MapLayer> layers;
  std::vector<std::unique_ptr<Tileset>> tilesets;
};

/// Reads the files that a map refers to, within one budget for all of them.
class MapFiles {
 public:
  /// A file that is only there gzipped serves too.
  Result<std::string> read(const std::string& path);

 private:
  std::size_t bytes_ = 0;
};

Result<Map> parse_map(std::string bytes, const std::string& path, MapFiles& files,
                      ImportNotes& notes);

/// From "#rrggbb" or "#aarrggbb", with or without its "#".
std::optional<Color> parse_tiled_color(std::string_view text);

Color multiplied(Color a, Color b);

/// An object's or a tile's class, under either of its names.
const std::string& class_of(const Value& record);

}  // namespace tiled
}  // namespace kasuri
