#pragma once

#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include <optional>
#include "editor/exchange/tiled/assets.hpp"
#include "editor/exchange/tiled/geometry.hpp"
#include "editor/exchange/tiled/map.hpp"
#include "shared/level/fields.hpp"

namespace kasuri::tiled {

/// Marks an exported tile that only shows how some objects of a type look.
constexpr std::string_view look_property = "kasuri.look";

/// On a tile of an exported animation: which frame of its type's idle clip it shows, or `false`
/// for a frame of a plain sprite.
constexpr std::string_view frame_property = "kasuri.frame";

struct MapType {
  std::string name;
  Value record;
  Parts parts;
  bool has_set_hitboxes = false;  ///< A property gives them, to shapes of any size.
  bool shows_hitboxes = false;    ///< Its sprite is a picture of its hitboxes.
};

/// What an object's type is made from.
struct TypeSource {
  Tile tile;
  const MapObject* object = nullptr;  ///< Null for a cell of a tile layer.
  Vec2 size;                          ///< Of a shape.
  Value layer_keys;                   ///< Type keys among the properties of its layer.

  /// Of a shape, from its centre; empty for one that an upright box or a marker stands for.
  std::optional<std::vector<Hitbox>> hitboxes;
};

/// The types of an imported map: those of an export if it is one, or else the starter types; and
/// one for each other tile or kind of shape that is used.
class MapTypes {
 public:
  MapTypes(const Map& map, Classes& classes, MapAssets& assets, ImportNotes& notes);

  const MapType& type_for(const TypeSource& source);
  const MapType& image_type(const MapLayer& layer, const Value& layer_keys);

  /// The keys that some properties give.
  Value keys_of(const Value& properties, const Record& table);
  Value keys_of(const Element& properties, const Record& table);

  /// The size at which Tiled draws a tile, unless it is stretched.
  Vec2 tile_size(Tile tile);

  /// A sprite that shows some hitboxes, or null.
  Value silhouette_sprite(const std::vector<Hitbox>& hitboxes, Vec2 size);

  /// Whether a type was there from the start, and was not made from the map's drawing.
  bool is_given(const std::string& class_name) const { return given_.contains(class_name); }

  /// These count what is made from the drawing towards the limit.
  void count_hitboxes(const Value& hitboxes);
  void count_frames(const Value& clips);

  /// Which limit the map has gone past, if any.
  std::optional<std::string> excess() const;

  /// Whether the drawing has given a shape or a clip that rules 1 do not have.
  bool needs_rules_2() const { return needs_rules_2_; }

  /// The level's `types`.
  Value all() const;

 private:
  MapType& add(const std::string& name, const Value& record);
  MapType& add_new(const std::string& name, const Value& record);
  const MapType& add_exported(Tile exported);
  void pass_over_look(const Element& tile);
  Value given_keys(const TypeSource& source, const std::string& class_name);
  const MapType& make_type(const TypeSource& source, const std::string& class_name);
  std::string category_for(const std::string& class_name);
  Value tile_keys(Tile tile);
  Value picture_of(Tile tile);
  Rect region_of(Tile tile);
  Value hitboxes_of(const Element& tile, Vec2 pixels, Vec2 size, const std::string& where);

  // These two are in animations.cpp.
  Value clip_of(Tile tile, const Value& own_hitboxes, const std::string& where);
  Value with_edited_clip(const Value& record, const Tileset& set, const Element& tile, Vec2 pixels,
                         Vec2 size);

  using SourceKey =
      std::tuple<const Tileset*, std::uint32_t, std::string, std::string, std::uint64_t>;

  Classes& classes_;
  MapAssets& assets_;
  ImportNotes& notes_;
  bool exported_;
  bool needs_rules_2_ = false;
  std::size_t values_ = 0;  ///< Points of polygons, and frames with their hitboxes.
  std::map<std::string, MapType> types_;
  std::vector<std::string> order_;
  std::set<std::string> untouched_starters_;
  std::set<std::string> given_;  ///< The names that were there from the start.
  std::set<std::string> categories_;
  std::map<std::string, int> namesakes_;
  std::map<SourceKey, const MapType*> made_;
};

}  // namespace kasuri::tiled
