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

/// What stands in for a tile or an object whose file is missing.
Value placeholder_keys() {
  return Value::record({{"art", "box"}, {"tint", "#ff40c8"}, {"label", "?"}});
}

bool is_exported_frame(const Element& tile) {
  return !property_named(tile["properties"].peek(), frame_property).is_null();
}

void skip_reserved(const Element& properties) {
  for (const Element& property : properties.items()) {
    if (is_reserved(property.peek()["name"].text())) property.whole();
  }
}

}  // namespace

MapTypes::MapTypes(const Map& map, Classes& classes, MapAssets& assets, ImportNotes& notes)
    : classes_(classes), assets_(assets), notes_(notes), exported_(is_exported(map.data)) {
  for (const auto& set : map.tilesets) {
    if (!set->exported) continue;

    skip_reserved(set->data["properties"]);
    std::set<std::string_view> unanimated;
    for (const std::uint32_t id : set->ids()) {
      const Element tile = set->tile(id);
      if (property_named(tile["properties"].peek(), look_property).flag()) {
        pass_over_look(tile);
        if (is_exported_frame(tile) && unanimated.erase(class_of(tile)) > 0) {
          notes_.add("an animation that was removed stays: change its \"clips\" or its \"sprite\"",
                     "type " + in_quotes(class_of(tile)));
        }
      } else if (!class_of(tile).empty() && order_.size() <= limits::types) {
        given_.insert(add_exported({set.get(), id}).name);
        if (tile["animation"].peek().items().empty()) unanimated.insert(class_of(tile));
      }
    }
  }
  if (exported_ || !given_.empty()) return;

  const Level starter = starter_level();
  for (const Member& type : starter.root["types"].members()) {
    // A map's ball goes from where it was put.
    given_.insert(add(type.key, type.value.without("serve")).name);
  }
  untouched_starters_ = given_;
}

Value MapTypes::keys_of(const Value& properties, const Record& table) {
  return exported_ ? from_properties(properties, table)
                   : suitable_properties(properties, table, notes_);
}

Value MapTypes::keys_of(const Element& properties, const Record& table) {
  return keys_of(classes_.read(properties), table);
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

/// Such a tile only shows what the level's keys say, so an edit to it is left to be reported.
void MapTypes::pass_over_look(const Element& tile) {
  tile.skip({"type", "class", "image", "imagewidth", "imageheight"});
  skip_reserved(tile["properties"]);
  for (const Element& shape : shapes_of(tile)) {
    if (!is_exported_frame(tile) && !exported_hitbox(shape)) {
      notes_.add("an edit to the shapes of an object's own tile is left out: set its \"hitboxes\"",
                 "type " + in_quotes(class_of(tile)));
    }
    shape.whole();
  }
}

const MapType& MapTypes::add_exported(Tile exported) {
  const Element tile = exported.set->tile(exported.id);
  const Value properties = classes_.read(tile["properties"]);
  Value record = from_properties(properties, type_record());

  // Its picture is made from its keys.
  tile.skip({"image"});
  const Vec2 pixels{std::max(tile["imagewidth"].number(), 1.0),
                    std::max(tile["imageheight"].number(), 1.0)};
  const Vec2 size = record["size"].pair().value_or(
      json_property(properties, placed_property).pair().value_or(pixels));

  if (!record.has("hitboxes")) {
    const Value hitboxes = hitboxes_of(tile, pixels, size, "type " + in_quotes(class_of(tile)));
    const std::vector<Element> shapes = shapes_of(tile);
    const Value& first = hitboxes.item(0);
    const bool by_default =
        shapes.size() == 1 && exported_hitbox(shapes[0]) == Value() && !first.has("name") &&
        std::ranges::none_of(shape_property_keys, [&](const char* key) { return first.has(key); });
    if (!by_default) record = record.with("hitboxes", hitboxes);
  }
  return add_new(class_of(tile), with_edited_clip(record, *exported.set, tile, pixels, size));
}

Value MapTypes::hitboxes_of(const Element& tile, Vec2 pixels, Vec2 size, const std::string& where) {
  const Transform stretch = Transform::stretch({size.x / pixels.x, size.y / pixels.y});
  const Record& table = *type_record().find("hitboxes")->item.front().record;

  std::vector<Value> list;
  for (const Element& shape : shapes_of(tile)) {
    const bool has_size = shape_name(shape) != "point";
    std::vector<Value> values;
    if (const Value exact = exported_hitbox(shape).value_or(Value()); !exact.is_null()) {
      values = {exact};
    } else if (!has_size || length(shape_footprint(shape, nullptr).size) < 0.01) {
      notes_.add("collision shapes with no size are left out", where);
    } else {
      const Transform by = Transform::turn(shape["rotation"].number()).then(stretch);
      const Vec2 origin = stretch(Vec2{shape["x"].number(), shape["y"].number()} - pixels / 2);
      for (const Hitbox& hitbox : shape_hitboxes(shape, by, origin, notes_, where)) {
        values.push_back(hitbox_value(hitbox));
      }
      count_hitboxes(Value::list(values));
    }

    const Value given = keys_of(classes_.with_defaults(shape, "object"), table);
    const auto is_kept = [](const Member& member) {
      return std::ranges::count(shape_property_keys, member.key) > 0;
    };
    if (!std::ranges::all_of(given.members(), is_kept)) {
      notes_.add(
          "of a collision shape's properties, only \"category\", \"vulnerability\" and "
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
      tile["objectgroup"].whole();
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
  if (values_ <= most_made_values) return classes_.excess();
  return fmt::format(
      "needs more than {} points and frames, with a copy for each size at which they are used",
      most_made_values);
}

Value MapTypes::silhouette_sprite(const std::vector<Hitbox>& hitboxes, Vec2 size) {
  const std::optional<std::string> path = assets_.silhouette(hitboxes, size);
  return path ? Value::record({{"image", *path}, {"smooth", true}}) : Value();
}

Rect MapTypes::region_of(Tile tile) {
  const Tileset& set = *tile.set;
  const Vec2 usual = set.tile_size;

  if (!set.is_sheet) {
    const Element own = set.tile(tile.id);
    const Vec2 said{own["imagewidth"].number(usual.x), own["imageheight"].number(usual.y)};
    const Vec2 whole =
        set.exported || !own.has("image") ? said : assets_.picture(own).size.value_or(said);
    const Vec2 corner{own["x"].number(), own["y"].number()};
    return {corner, corner + Vec2{std::max(own["width"].number(whole.x), 1.0),
                                  std::max(own["height"].number(whole.y), 1.0)}};
  }

  // Tiled goes by the image as it is now, and not by the columns that the file remembers.
  const double margin = set.margin;
  const double spacing = set.spacing;
  const auto size = assets_.picture(set.data).size;
  const double width = size ? size->x
                            : set.data["imagewidth"].number(margin + set.data["columns"].number() *
                                                                         (usual.x + spacing));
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
  const Element owner = tile.set->is_sheet ? tile.set->data : tile.set->tile(tile.id);
  if (!owner.has("image")) return {};

  const MapAssets::Picture& picture = assets_.picture(owner);
  const Rect region = region_of(tile);
  const Vec2 size = region.size();
  Value keys = Value::record({{"image", picture.path}});
  if (region.min == Vec2{} && size == picture.size) return keys;
  return keys.with("region", Value::list({region.min.x, region.min.y, size.x, size.y}));
}

Value MapTypes::tile_keys(Tile tile) {
  const std::string where = fmt::format("tile {} of {}", tile.id, in_quotes(tile.set->name));
  const Vec2 size = tile_size(tile);

  Value hitboxes = hitboxes_of(tile.set->tile(tile.id), size, size, where);
  if (hitboxes.items().empty()) hitboxes = hitboxes_value({{.box = size}});

  Value keys = Value::record({{"size", size}, {"hitboxes", hitboxes}});
  if (tile.set->is_placeholder) return merged(keys, placeholder_keys());

  if (const Value sprite = picture_of(tile); !sprite.is_null()) {
    const bool is_pixel_art = tile.set->is_sheet || size.x <= 64;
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

/// From the widest to the nearest: tileset, layer, class, tile and template.
Value MapTypes::given_keys(const TypeSource& source, const std::string& class_name) {
  const Tile tile = source.tile;
  Value given;
  const auto add_keys = [&](const Value& properties) {
    given = merged(given, keys_of(properties, type_record()));
  };

  if (tile.set != nullptr) add_keys(classes_.with_defaults(tile.set->data, "tileset"));
  given = merged(given, source.layer_keys);

  if (tile.set != nullptr && class_of(tile.set->tile(tile.id)) == class_name)
    add_keys(classes_.defaults(class_name, "tile"));
  if (source.object != nullptr) add_keys(classes_.defaults(class_name, "object"));

  if (tile.set != nullptr) add_keys(classes_.read(tile.set->properties_of(tile.id)));
  if (source.object != nullptr && source.object->base != nullptr)
    add_keys(classes_.read(source.object->base->object["properties"]));
  return given;
}

const MapType& MapTypes::make_type(const TypeSource& source, const std::string& class_name) {
  const Tile tile = source.tile;
  const bool is_given = given_.contains(class_name);
  const Template* base = source.object != nullptr ? source.object->base : nullptr;
  const std::string template_name = base != nullptr ? stem_of(base->path) : "";

  std::string name = class_name.empty() ? template_name : class_name;
  Value record =
      is_given ? types_[class_name].record
               : Value::record(
                     {{"category", source.object == nullptr ? "block" : category_for(class_name)}});
  const Value before = record;
  const Value given = given_keys(source, class_name);

  if (tile.set != nullptr) {
    const Element own = tile.set->tile(tile.id);
    if (name.empty() && own.has("image")) name = stem_of(normal_path(own["image"].text()));
    if (name.empty()) name = fmt::format("{}_{}", plain_name(tile.set->name, "tile"), tile.id);
    record = merged(record, tile_keys(tile));
  } else {
    const std::string_view shape = shape_name(source.object->data);
    if (name.empty()) name = shape;
    if (!is_given) record = merged(record, shape_keys(shape, source));

    // A picture that it is given is meant to be seen as it is.
    if (!is_given && given.has("sprite")) record = record.without("tint");
    if (base != nullptr && base->object.peek().is_null())
      record = merged(record, placeholder_keys());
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

    if (tile.set->exported) {
      // An object that was given another tile is of that tile's type, whatever its class still is.
      const Value placed = object != nullptr
                               ? json_property(object->data.peek()["properties"], placed_property)
                               : Value();
      if (placed.item(6).number(tile.id) != tile.id) class_name = tile_class;
      if (!source.layer_keys.members().empty() && given_.contains(tile_class))
        notes_.add("a layer's properties do not change the types that Kasuri exported");
      if (given_.contains(class_name)) return types_[class_name];
      if (given_.contains(tile_class)) {
        notes_.add("a class that is no type is ignored", "class " + in_quotes(class_name));
        return types_[tile_class];
      }
    }
  }

  const std::string role =
      object == nullptr ? ""
                        : fmt::format("{}/{}", object->base != nullptr ? object->base->path : "",
                                      shape_name(object->data));
  const MapType*& made = made_[{tile.set, tile.id, class_name, role, source.layer_keys.hash()}];
  if (made == nullptr) made = &make_type(source, class_name);
  return *made;
}

const MapType& MapTypes::image_type(const MapLayer& layer, const Value& layer_keys) {
  const MapAssets::Picture& picture = assets_.picture(layer.data);
  const Vec2 said{layer.data["imagewidth"].number(64), layer.data["imageheight"].number(64)};
  return add_new(plain_name(layer.name, "image"),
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
