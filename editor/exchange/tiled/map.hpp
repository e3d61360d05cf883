#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "editor/exchange/tiled/classes.hpp"
#include "editor/exchange/tiled/tileset.hpp"

// A Tiled map with its tilesets and templates read, its groups flattened and its tiles unpacked.
// Records keep the keys that Tiled's JSON gives them.

namespace kasuri::tiled {

struct Cell {
  std::int64_t x = 0;
  std::int64_t y = 0;
  Tile tile;
};

struct Template {
  std::string path;
  Element object;  ///< Null if its file is missing.
  Tile tile;
};

struct MapObject {
  Element data;  ///< With its template's keys under its own.
  Tile tile;
  const Template* base = nullptr;
};

struct MapLayer {
  Element data;
  std::string name;
  Vec2 offset;  ///< With those of its groups added,
  Color tint;   ///< and with their tints and opacities multiplied. A hidden layer is clear.
  std::vector<Value> properties;  ///< Those of each group around it, and then its own.
  std::vector<Cell> cells;        ///< In the order of drawing, as are the objects.
  std::vector<MapObject> objects;
};

struct Map {
  Element data;
  std::vector<MapLayer> layers;
  std::vector<std::unique_ptr<Tileset>> tilesets;
  std::vector<std::unique_ptr<Template>> templates;
};

Result<Map> parse_map(std::string bytes, const std::string& path, MapFiles& files, Classes& classes,
                      ImportNotes& notes);

Color multiplied(Color a, Color b);

/// A tint with the opacity of a layer or an object.
Color with_opacity(Color tint, const Element& owner);

}  // namespace kasuri::tiled
