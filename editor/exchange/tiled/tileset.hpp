#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "editor/exchange/tiled/element.hpp"

namespace kasuri::tiled {

// The top four bits of a gid.
constexpr std::uint32_t flipped_x = 0x80000000U;
constexpr std::uint32_t flipped_y = 0x40000000U;
constexpr std::uint32_t flipped_diagonally = 0x20000000U;  ///< On a hexagonal map: 60 degrees.
constexpr std::uint32_t turned_120 = 0x10000000U;
constexpr std::uint32_t flag_bits = 0xf0000000U;

/// Some programs write a flipped gid as a negative number.
std::uint32_t gid_of(double number);

/// Whether a map or a tileset was written by export_tiled().
bool is_exported(const Element& data);

/// An object's or a tile's class, under either of its names.
const std::string& class_of(const Element& record);

/// The objects that are a tile's collision shapes.
std::vector<Element> shapes_of(const Element& tile);

class Tileset {
 public:
  explicit Tileset(const Element& element);

  /// Stands in for one whose file is missing. It has every tile, and no picture.
  static Tileset placeholder(const std::string& file_stem, Vec2 size);

  /// Whether it has a tile. If so, the tileset counts as used.
  bool offers(std::uint32_t id);

  /// Null for a tile that has nothing of its own.
  Element tile(std::uint32_t id) const;
  Element properties_of(std::uint32_t id) const;

  /// The tiles that have anything of their own.
  std::vector<std::uint32_t> ids() const;

  /// A tileset is a palette, so what the map does not take from it is said in one note, and not
  /// key by key.
  void note_leftovers(ImportNotes& notes) const;

  Element data;
  std::string name;
  Vec2 tile_size;
  Vec2 offset;
  std::optional<Vec2> anchor;  ///< Of its tile objects, as shares of their width and height.
  double margin = 0;
  double spacing = 0;
  bool is_sheet = false;  ///< Its tiles are cut from one picture.
  bool keeps_aspect = false;
  bool fills_cell = false;
  bool exported = false;
  bool is_placeholder = false;

 private:
  struct Entry {
    Element tile;
    Element old_properties;  ///< Before Tiled 1.2, they were apart from their tile.
    mutable bool asked = false;
  };

  std::map<std::uint32_t, Entry> tiles_;
  double count_ = 0;
  bool used_ = false;
};

struct Tile {
  const Tileset* set = nullptr;  ///< Null for no tile.
  std::uint32_t id = 0;
  std::uint32_t flags = 0;
};

}  // namespace kasuri::tiled
