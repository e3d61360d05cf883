#include "editor/exchange/tiled/types.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "editor/exchange/tiled/properties.hpp"
#include "runtime/sim/step.hpp"
#include "shared/format/files.hpp"
#include "shared/level/starter.hpp"
#include "shared/text/text.hpp"

namespace kasuri::tiled {
namespace {

constexpr std::size_t most_tile_shapes = 64;

/// Leaves room for the categories that a designer will add.
constexpr std::size_t most_class_categories = 40;

const char* shape_name(const Value& object) {
  for (const char* name : {"ellipse", "point", "capsule"}) {
    if (object[name].flag()) return name;
  }
  for (const char* name : {"polygon", "polyline", "text"}) {
    if (object.has(name)) return name;
  }
  return "rectangle";
}

bool is_round(std::string_view shape) {
  return shape == "ellipse" || shape == "point";
}

Hitbox hitbox_around(Vec2 size, bool round) {
  Hitbox hitbox;
  if (round) {
    hitbox.radius = std::sqrt(size.x * size.y) / 2;
  } else {
    hitbox.box = size;
  }
  return hitbox;
}

/// Shapes are mostly areas that a game does not draw, so they show through.
Value shape_keys(std::string_view shape, Vec2 size) {
  std::vector<Hitbox> hitboxes;
  if (shape != "text") hitboxes.push_back(hitbox_around(size, is_round(shape)));
  return Value::record({{"size", tidy(size)},
                        {"hitboxes", hitboxes_value(hitboxes)},
                        {"art", is_round(shape) ? "circle" : "box"},
                        {"tint", "#8fb8ff50"}});
}

/// Hitboxes that were made for one size follow a property that gives another.
Value with_given_keys(const Value& record, const Value& given) {
  const auto size = given["size"].pair();
  if (!size || given.has("hitboxes") || !record.has("hitboxes")) return merged(record, given);

  const Parts parts = parts_of(record);
  const Vec2 stretch{size->x / parts.size.x, size->y / parts.size.y};
  return merged(record, given).with("hitboxes", hitboxes_value(parts.hitboxes, stretch));
}

/// The hitbox that a shape was exported from, if the shape is as it was then. It is null for the
/// default circle.
std::optional<Value> exported_hitbox(const Value& shape) {
  const Value placed = json_property(shape["properties"], placed_property);
  const bool same = placed.items().size() == 5 && shape["rotation"].number() == 0 &&
                    same_when_saved({placed.item(0).number(), placed.item(1).number()},
                                    {shape["x"].number(), shape["y"].number()}) &&
                    same_when_saved({placed.item(2).number(), placed.item(3).number()},
                                    {shape["width"].number(), shape["height"].number()});
  return same ? std::optional(placed.item(4)) : std::nullopt;
}

}  // namespace

bool is_exported(const Value& data) {
  return !property_named(data["properties"], own_property).is_null();
}

MapTypes::MapTypes(const Map& map, MapAssets& assets, ImportNotes& notes)
    : assets_(assets), notes_(notes), exported_(is_exported(map.data)) {
  for (const auto& set : map.tilesets) {
    if (!is_exported(set->data)) continue;

    for (const auto& entry : set->tiles) {
      const bool is_look = property_named(entry.second["properties"], look_property).flag();
      if (!is_look && !class_of(entry.second).empty() && order_.size() <= limits::types) {
        given_.insert(add_exported(entry.second).name);
      }
    }
  }
  if (exported_ || !given_.empty()) return;

  const Level starter = starter_level();
  for (const Member& type : starter.root["types"].members()) {
    given_.insert(add(type.key, type.value).name);
  }
  untouched_starters_ = given_;
}

Value MapTypes::keys_of(const Value& properties, const Record& table) {
  return exported_ ? from_properties(properties, table)
                   : suitable_properties(properties, table, notes_);
}

MapType& MapTypes::add(const std::string& name, const Value& record) {
  if (!types_.contains(name)) order_.push_back(name);

  MapType& type = types_[name] = {name, record, parts_of(record)};
  categories_.insert(type.parts.category);
  return type;
}

MapType& MapTypes::add_new(const std::string& name, const Value& record) {
  std::string unique = name;
  while (types_.contains(unique)) {
    unique = fmt::format("{}_{}", name, ++namesakes_[name] + 1);
  }
  return add(unique, record);
}

const MapType& MapTypes::add_exported(const Value& tile) {
  Value record = from_properties(tile["properties"], type_record());
  const Vec2 pixels{std::max(tile["imagewidth"].number(), 1.0),
                    std::max(tile["imageheight"].number(), 1.0)};
  const Vec2 size = record["size"].pair().value_or(
      json_property(tile["properties"], placed_property).pair().value_or(pixels));

  const auto shapes = tile["objectgroup"]["objects"].items();
  const bool by_default = shapes.size() == 1 && exported_hitbox(shapes[0]) == Value();
  if (!by_default && !record.has("hitboxes")) {
    record = record.with("hitboxes",
                         hitboxes_of(tile, pixels, size, "type " + in_quotes(class_of(tile))));
  }
  return add_new(class_of(tile), record);
}

Value MapTypes::hitboxes_of(const Value& tile, Vec2 pixels, Vec2 size, const std::string& where) {
  const Vec2 stretch{size.x / pixels.x, size.y / pixels.y};

  std::vector<Value> list;
  for (const Value& shape : tile["objectgroup"]["objects"].items()) {
    if (list.size() == most_tile_shapes) {
      notes_.add(fmt::format("only a tile's first {} shapes are kept", most_tile_shapes), where);
      break;
    }

    const std::string_view name = shape_name(shape);
    const Footprint print = shape_footprint(shape, nullptr);
    Value value = exported_hitbox(shape).value_or(Value());
    if (value.is_null()) {
      if (name == "point" || (print.size.x < 0.01 && print.size.y < 0.01)) {
        notes_.add("collision shapes with no size are left out", where);
        continue;
      }

      const bool round = name == "ellipse";
      const bool upright = std::fmod(print.rotation, 90) == 0;
      if (round ? std::abs(print.size.x - print.size.y) > 0.5 : name != "rectangle" || !upright) {
        notes_.add(round ? "collision ellipses become circles of the same area"
                         : "collision polygons and turned rectangles become the boxes around them",
                   where);
      }
      const Vec2 extent = round ? print.size : turned_size(print.size, print.rotation);
      Hitbox hitbox = hitbox_around({std::max(extent.x, 0.5), std::max(extent.y, 0.5)}, round);
      hitbox.offset = print.center - pixels / 2;
      value = hitboxes_value({hitbox}, stretch).item(0);
    }

    const Record& table = *type_record().find("hitboxes")->item.front().record;
    Value given = keys_of(shape["properties"], table);
    for (const char* key : {"category", "vulnerability"}) {
      if (given.has(key)) value = value.with(key, given[key]);
      given = given.without(key);
    }
    if (!given.members().empty() || !class_of(shape).empty() || !shape["name"].text().empty()) {
      notes_.add(
          "of a collision shape's name, class and properties, only \"category\" and "
          "\"vulnerability\" are kept",
          where);
    }
    list.push_back(std::move(value));
  }
  return Value::list(std::move(list));
}

Rect MapTypes::region_of(Tile tile) {
  const Value& set = tile.set->data;
  const Value& own = tile.set->tile(tile.id);
  const Vec2 usual{std::max(set["tilewidth"].number(), 1.0),
                   std::max(set["tileheight"].number(), 1.0)};

  if (!set.has("image")) {
    const Vec2 said{own["imagewidth"].number(usual.x), own["imageheight"].number(usual.y)};
    const Vec2 whole =
        is_exported(set) ? said : assets_.picture(own, tile.set->folder).size.value_or(said);
    const Vec2 corner{own["x"].number(), own["y"].number()};
    return {corner, corner + Vec2{std::max(own["width"].number(whole.x), 1.0),
                                  std::max(own["height"].number(whole.y), 1.0)}};
  }

  // Tiled goes by the image as it is now, and not by the columns that the file remembers.
  const double margin = std::max(set["margin"].number(), 0.0);
  const double spacing = std::max(set["spacing"].number(), 0.0);
  const auto size = assets_.picture(set, tile.set->folder).size;
  const double width = size ? size->x : set["imagewidth"].number();
  const double columns =
      std::max(std::floor((width - margin + spacing) / (usual.x + spacing)), 1.0);
  const Vec2 index{std::fmod(tile.id, columns), std::floor(tile.id / columns)};
  const Vec2 corner = Vec2{margin, margin} + scaled(index, usual + Vec2{spacing, spacing});
  return {corner, corner + usual};
}

Vec2 MapTypes::tile_size(Tile tile) {
  return region_of(tile).size();
}

Value MapTypes::sprite_of(Tile tile) {
  const auto frames = tile.set->tile(tile.id)["animation"].items();
  const auto frame_tile = [&](const Value& frame) {
    return Tile{tile.set, static_cast<std::uint32_t>(std::max(frame["tileid"].number(), 0.0))};
  };
  const Tile first = frames.empty() ? tile : frame_tile(frames.front());
  const bool in_sheet = tile.set->data.has("image");
  const Value& owner = in_sheet ? tile.set->data : tile.set->tile(first.id);
  if (!owner.has("image")) {
    notes_.add("an animation whose first frame has no picture is left out");
    return {};
  }

  // A sprite's frames lie side by side, and all last as long.
  Rect region = region_of(first);
  bool in_a_row = in_sheet && frames.size() <= 1024;
  for (std::size_t i = 1; in_a_row && i < frames.size(); ++i) {
    const Vec2 step{region.size().x * static_cast<double>(i), 0};
    in_a_row = region_of(frame_tile(frames[i])) == region.moved(step) &&
               frames[i]["duration"] == frames[0]["duration"];
  }
  const int columns = in_a_row ? std::max(static_cast<int>(frames.size()), 1) : 1;
  if (frames.size() > 1 && !in_a_row) {
    notes_.add(
        "an animation shows only its first frame, unless its frames are side by side and last as "
        "long",
        fmt::format("tile {} of {}", tile.id, in_quotes(tile.set->data["name"].text())));
  }

  const MapAssets::Picture& picture = assets_.picture(owner, tile.set->folder);
  const Vec2 size = scaled(region.size(), {static_cast<double>(columns), 1});
  Value sprite = Value::record({{"image", picture.path}});
  if (region.min != Vec2{} || size != picture.size) {
    sprite = sprite.with("region", Value::list({region.min.x, region.min.y, size.x, size.y}));
  }
  if (columns > 1) {
    const double ticks = frames[0]["duration"].number() * ticks_per_second / 1000;
    sprite = sprite.with("columns", columns).with("every", std::clamp(std::round(ticks), 1.0, 1e6));
  }
  return in_sheet || size.x <= 64 ? sprite : sprite.with("smooth", true);
}

Value MapTypes::tile_keys(Tile tile) {
  const Value& own = tile.set->tile(tile.id);
  const Vec2 size = tile_size(tile);

  Value hitboxes =
      hitboxes_of(own, size, size,
                  fmt::format("tile {} of {}", tile.id, in_quotes(tile.set->data["name"].text())));
  if (hitboxes.items().empty()) hitboxes = hitboxes_value({hitbox_around(size, false)});

  const Value keys = Value::record({{"size", size}, {"hitboxes", hitboxes}});
  const Value sprite = sprite_of(tile);
  return sprite.is_null() ? keys : keys.with("sprite", sprite);
}

std::string MapTypes::category_for(const std::string& class_name) {
  if (class_name.empty()) return "object";
  if (categories_.contains(class_name) || categories_.size() < most_class_categories)
    return class_name;

  notes_.add("there are too many classes for each to be a category, so some share \"object\"",
             "class " + in_quotes(class_name));
  return "object";
}

const MapType& MapTypes::make_type(const TypeSource& source, const std::string& class_name) {
  const Tile tile = source.tile;
  const bool is_given = given_.contains(class_name);
  const std::string template_name =
      source.object != nullptr ? stem_of(source.object->template_path) : "";

  std::string name = class_name.empty() ? template_name : class_name;
  Value record =
      is_given ? types_[class_name].record
               : Value::record(
                     {{"category", source.object == nullptr ? "block" : category_for(class_name)}});
  const Value before = record;
  Value given = source.layer_keys;

  if (tile.set != nullptr) {
    const Value& own = tile.set->tile(tile.id);
    if (name.empty() && own.has("image")) name = stem_of(normal_path(own["image"].text()));
    if (name.empty())
      name = fmt::format("{}_{}", plain_name(tile.set->data["name"].text(), "tile"), tile.id);
    record = merged(record, tile_keys(tile));
    given = merged(keys_of(tile.set->data["properties"], type_record()), given);
    given = merged(given, keys_of(own["properties"], type_record()));
  } else {
    const char* shape = shape_name(source.object->data);
    if (name.empty()) name = shape;
    if (!is_given) record = merged(record, shape_keys(shape, source.size));
  }
  if (source.object != nullptr) {
    given = merged(given, keys_of(source.object->data["#inherited"], type_record()));
  }
  record = with_given_keys(record, given);

  // A class that has the name of a starter type is that type, so that such a map plays at once.
  const bool untouched = is_given && untouched_starters_.erase(name) > 0;
  if (is_given && record == before) return types_[name];

  MapType& type = untouched ? add(name, record) : add_new(name, record);
  type.has_set_hitboxes = tile.set == nullptr && given.has("hitboxes");
  return type;
}

const MapType& MapTypes::type_for(const TypeSource& source) {
  const Tile tile = source.tile;
  const MapObject* object = source.object;

  std::string class_name = object != nullptr ? class_of(object->data) : "";
  if (tile.set != nullptr) {
    const std::string& tile_class = class_of(tile.set->tile(tile.id));
    if (class_name.empty()) class_name = tile_class;

    if (is_exported(tile.set->data)) {
      // An object that was given another tile is of that tile's type, whatever its class still is.
      const Value placed =
          object != nullptr ? json_property(object->data["properties"], placed_property) : Value();
      if (placed.item(6).number(tile.id) != tile.id) class_name = tile_class;
      if (given_.contains(class_name)) return types_[class_name];
      if (given_.contains(tile_class)) {
        notes_.add("a class that is no type is ignored", "class " + in_quotes(class_name));
        return types_[tile_class];
      }
    }
  }

  const std::string role =
      object == nullptr ? "" : object->template_path + "/" + shape_name(object->data);
  const MapType*& made = made_[{tile.set, tile.id, class_name, role, source.layer_keys.hash()}];
  if (made == nullptr) made = &make_type(source, class_name);
  return *made;
}

const MapType& MapTypes::image_type(const Value& layer, const MapAssets::Picture& picture,
                                    const Value& layer_keys) {
  const Vec2 said{layer["imagewidth"].number(64), layer["imageheight"].number(64)};
  return add_new(plain_name(layer["name"].text(), "image"),
                 merged(Value::record({{"category", "scenery"},
                                       {"size", picture.size.value_or(said)},
                                       {"hitboxes", Value::list()},
                                       {"sprite", Value::record({{"image", picture.path}})}}),
                        layer_keys));
}

Value MapTypes::all() const {
  std::vector<Member> members;
  members.reserve(order_.size());
  for (const std::string& name : order_) {
    members.push_back({name, types_.at(name).record});
  }
  return Value::record(std::move(members));
}

}  // namespace kasuri::tiled
