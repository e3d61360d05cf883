#include "editor/exchange/tiled/types.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "editor/exchange/tiled/properties.hpp"
#include "editor/exchange/tiled/shapes.hpp"
#include "shared/format/files.hpp"
#include "shared/level/limits.hpp"
#include "shared/level/starter.hpp"
#include "shared/text/text.hpp"

namespace kasuri::tiled {
namespace {

/// A tile or a shape can be used many times, so this is more than a map may hold.
constexpr std::size_t most_made_values = 2'000'000;

/// Leaves room for the categories that a designer will add.
constexpr std::size_t most_class_categories = 40;

/// Shapes are mostly areas that a game does not draw, so they show through.
Value shape_keys(std::string_view shape, const TypeSource& source) {
  const Vec2 size = source.size;
  const bool round = shape == "ellipse" || shape == "point";
  std::vector<Hitbox> hitboxes = source.hitboxes.value_or(
      std::vector{round ? Hitbox{.radius = size.x / 2} : Hitbox{.box = size}});
  if (shape == "text") hitboxes.clear();
  return Value::record({{"size", tidy(size)},
                        {"hitboxes", hitboxes_value(hitboxes)},
                        {"art", round ? "circle" : "box"},
                        {"tint", "#8fb8ff50"}});
}

/// Hitboxes that were made for one size follow a property that gives another.
Value with_given_keys(const Value& record, const Value& given) {
  const auto size = given["size"].pair();
  if (!size || given.has("hitboxes") || !record.has("hitboxes")) return merged(record, given);

  const Parts parts = parts_of(record);
  const Vec2 stretch{size->x / parts.size.x, size->y / parts.size.y};
  return merged(merged(record, stretched_keys(record, parts, stretch, Circles::stay_round)), given);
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
        given_.insert(add_exported(*set, entry.second).name);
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

const MapType& MapTypes::add_exported(const Tileset& set, const Value& tile) {
  Value record = from_properties(tile["properties"], type_record());
  const Vec2 pixels{std::max(tile["imagewidth"].number(), 1.0),
                    std::max(tile["imageheight"].number(), 1.0)};
  const Vec2 size = record["size"].pair().value_or(
      json_property(tile["properties"], placed_property).pair().value_or(pixels));

  const auto shapes = tile["objectgroup"]["objects"].items();
  const bool by_default = shapes.size() == 1 && exported_hitbox(shapes[0]) == Value() &&
                          shapes[0]["name"].text().empty();
  if (!by_default && !record.has("hitboxes")) {
    record = record.with("hitboxes",
                         hitboxes_of(tile, pixels, size, "type " + in_quotes(class_of(tile))));
  }
  return add_new(class_of(tile), with_edited_clip(record, set, tile, pixels, size));
}

Value MapTypes::hitboxes_of(const Value& tile, Vec2 pixels, Vec2 size, const std::string& where) {
  const Transform stretch = Transform::stretch({size.x / pixels.x, size.y / pixels.y});
  const Record& table = *type_record().find("hitboxes")->item.front().record;

  std::vector<Value> list;
  for (const Value& shape : tile["objectgroup"]["objects"].items()) {
    std::vector<Value> values;
    if (const Value exact = exported_hitbox(shape).value_or(Value()); !exact.is_null()) {
      values = {exact};
    } else if (shape_name(shape) == "point" ||
               length(shape_footprint(shape, nullptr).size) < 0.01) {
      notes_.add("collision shapes with no size are left out", where);
    } else {
      const Transform by = Transform::turn(shape["rotation"].number()).then(stretch);
      const Vec2 origin = stretch(Vec2{shape["x"].number(), shape["y"].number()} - pixels / 2);
      for (const Hitbox& hitbox : shape_hitboxes(shape, by, origin, notes_, where)) {
        values.push_back(hitbox_value(hitbox));
      }
      count_hitboxes(Value::list(values));
    }

    const Value given = keys_of(shape["properties"], table);
    const auto is_kept = [](const Member& member) {
      return std::ranges::count(shape_property_keys, member.key) > 0;
    };
    if (!std::ranges::all_of(given.members(), is_kept) || !class_of(shape).empty()) {
      notes_.add(
          "of a collision shape's class and properties, only \"category\", \"vulnerability\" and "
          "\"upright\" are kept",
          where);
    }

    const std::string& name = shape["name"].text();
    for (Value& value : values) {
      if (name != value["name"].text())
        value = name.empty() ? value.without("name") : value.with("name", name);
      for (const Member& member : given.members()) {
        if (is_kept(member)) value = value.with(member.key, member.value);
      }
      list.push_back(std::move(value));
    }
    if (std::ssize(list) > limits::hitboxes) {
      notes_.add(fmt::format("only a tile's first {} hitboxes are kept", limits::hitboxes), where);
      list.resize(limits::hitboxes);
      break;
    }
  }
  return Value::list(std::move(list));
}

void MapTypes::count_hitboxes(const Value& hitboxes) {
  for (const Value& hitbox : hitboxes.items()) {
    values_ += hitbox["polygon"].items().size() + hitbox["capsule"].items().size();
    needs_rules_2_ |= hitbox.has("polygon") || hitbox.has("capsule") || hitbox.has("angle");
  }
}

void MapTypes::count_frames(const Value& clips) {
  for (const Member& clip : clips.members()) {
    for (const Value& frame : clip.value["frames"].items()) {
      values_ += 1 + frame["hitboxes"].items().size();
      count_hitboxes(frame["hitboxes"]);
    }
  }
}

std::optional<std::string> MapTypes::excess() const {
  if (order_.size() > limits::types) {
    return fmt::format("needs more than {} types, one for each tile that it uses", limits::types);
  }
  if (values_ <= most_made_values) return std::nullopt;
  return fmt::format(
      "needs more than {} points and frames, with a copy for each size at which they are used",
      most_made_values);
}

Value MapTypes::silhouette_sprite(const std::vector<Hitbox>& hitboxes, Vec2 size) {
  const std::optional<std::string> path = assets_.silhouette(hitboxes, size);
  return path ? Value::record({{"image", *path}, {"smooth", true}}) : Value();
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

/// Its `image` and, unless it is all of that, its `region`. Null for a tile that has no picture.
Value MapTypes::picture_of(Tile tile) {
  const Value& owner = tile.set->data.has("image") ? tile.set->data : tile.set->tile(tile.id);
  if (!owner.has("image")) return {};

  const MapAssets::Picture& picture = assets_.picture(owner, tile.set->folder);
  const Rect region = region_of(tile);
  const Vec2 size = region.size();
  Value keys = Value::record({{"image", picture.path}});
  if (region.min == Vec2{} && size == picture.size) return keys;
  return keys.with("region", Value::list({region.min.x, region.min.y, size.x, size.y}));
}

Value MapTypes::tile_keys(Tile tile) {
  const std::string where =
      fmt::format("tile {} of {}", tile.id, in_quotes(tile.set->data["name"].text()));
  const Vec2 size = tile_size(tile);

  Value hitboxes = hitboxes_of(tile.set->tile(tile.id), size, size, where);
  if (hitboxes.items().empty()) hitboxes = hitboxes_value({{.box = size}});

  Value keys = Value::record({{"size", size}, {"hitboxes", hitboxes}});
  if (const Value sprite = picture_of(tile); !sprite.is_null()) {
    const bool is_pixel_art = tile.set->data.has("image") || size.x <= 64;
    keys = keys.with("sprite", is_pixel_art ? sprite : sprite.with("smooth", true));
  }
  const Value clip = clip_of(tile, hitboxes, where);
  return clip.is_null() ? keys : keys.with("clips", Value::record({{"idle", clip}}));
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
    const std::string_view shape = shape_name(source.object->data);
    if (name.empty()) name = shape;
    if (!is_given) record = merged(record, shape_keys(shape, source));
  }
  if (source.object != nullptr) {
    given = merged(given, keys_of(source.object->data["#inherited"], type_record()));
  }
  record = with_given_keys(record, given);

  // Built-in art has a box and an ellipse, but no other shape.
  const bool shows_hitboxes = !is_given && source.hitboxes && !source.hitboxes->empty() &&
                              !source.object->data["ellipse"].flag() && !given.has("art") &&
                              !given.has("sprite");
  if (shows_hitboxes) {
    const Value sprite = silhouette_sprite(*source.hitboxes, source.size);
    if (!sprite.is_null()) record = record.with("sprite", sprite);
  }

  // A class that has the name of a starter type is that type, so that such a map plays at once.
  const bool untouched = is_given && untouched_starters_.erase(name) > 0;
  if (is_given && record == before) return types_[name];

  MapType& type = untouched ? add(name, record) : add_new(name, record);
  type.has_set_hitboxes = tile.set == nullptr && given.has("hitboxes");
  type.shows_hitboxes = shows_hitboxes;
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
      object == nullptr ? ""
                        : fmt::format("{}/{}", object->template_path, shape_name(object->data));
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
