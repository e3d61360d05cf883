#pragma once

#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "editor/exchange/tiled/assets.hpp"
#include "editor/exchange/tiled/geometry.hpp"
#include "shared/level/fields.hpp"

namespace kasuri::tiled {

/// Marks an exported tile that only shows how some objects of a type look.
constexpr std::string_view look_property = "kasuri.look";

/// Whether a map or a tileset was written by export_tiled().
bool is_exported(const Value& data);

struct MapType {
  std::string name;
  Value record;
  Parts parts;
  bool has_set_hitboxes = false;  ///< A property gives them, to shapes of any size.
};

/// What an object's type is made from.
struct TypeSource {
  Tile tile;
  const MapObject* object = nullptr;  ///< Null for a cell of a tile layer.
  Vec2 size;                          ///< Of a shape.
  Value layer_keys;                   ///< Type keys among the properties of its layer.
};

/// The types of an imported map: those of an export if it is one, or else the starter types; and
/// one for each other tile or kind of shape that is used.
class MapTypes {
 public:
  MapTypes(const Map& map, MapAssets& assets, ImportNotes& notes);

  const MapType& type_for(const TypeSource& source);
  const MapType& image_type(const Value& layer, const MapAssets::Picture& picture,
                            const Value& layer_keys);

  /// The keys that some properties give.
  Value keys_of(const Value& properties, const Record& table);

  /// The size at which Tiled draws a tile, unless it is stretched.
  Vec2 tile_size(Tile tile);

  std::size_t count() const { return order_.size(); }

  /// The level's `types`.
  Value all() const;

 private:
  MapType& add(const std::string& name, const Value& record);
  MapType& add_new(const std::string& name, const Value& record);
  const MapType& add_exported(const Value& tile);
  const MapType& make_type(const TypeSource& source, const std::string& class_name);
  std::string category_for(const std::string& class_name);
  Value tile_keys(Tile tile);
  Value sprite_of(Tile tile);
  Rect region_of(Tile tile);
  Value hitboxes_of(const Value& tile, Vec2 pixels, Vec2 size, const std::string& where);

  using SourceKey =
      std::tuple<const Tileset*, std::uint32_t, std::string, std::string, std::uint64_t>;

  MapAssets& assets_;
  ImportNotes& notes_;
  bool exported_;
  std::map<std::string, MapType> types_;
  std::vector<std::string> order_;
  std::set<std::string> untouched_starters_;
  std::set<std::string> given_;  ///< The names that were there from the start.
  std::set<std::string> categories_;
  std::map<std::string, int> namesakes_;
  std::map<SourceKey, const MapType*> made_;
};

}  // namespace kasuri::tiled
