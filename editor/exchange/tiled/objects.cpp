#include "editor/exchange/tiled/objects.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <unordered_set>
#include <utility>

#include "editor/exchange/tiled/properties.hpp"
#include "editor/exchange/tiled/shapes.hpp"
#include "shared/geometry/angle.hpp"
#include "shared/level/pose.hpp"
#include "shared/text/text.hpp"

namespace kasuri::tiled {
namespace {

/// What a point, or a shape with no size, is shown as.
constexpr Vec2 marker_size{8, 8};

Flip flip_of(std::uint32_t flags) {
  if ((flags & flipped_x) != 0) return (flags & flipped_y) != 0 ? Flip::xy : Flip::x;
  return (flags & flipped_y) != 0 ? Flip::y : Flip::none;
}

/// The size at which a tile is drawn within a box.
Vec2 fitted_size(const Tileset& set, Vec2 natural, Vec2 box) {
  if (!set.keeps_aspect) return box;
  return natural * std::min(box.x / natural.x, box.y / natural.y);
}

/// How Tiled shows an object. What is empty stays as its type and properties say.
struct Appearance {
  std::optional<Vec2> size;
  std::optional<double> rotation;
  std::optional<Flip> flip;
  Color tint;
  Circles circles = Circles::follow;

  /// A shape's own hitboxes, and the size that they are for.
  std::optional<std::vector<Hitbox>> hitboxes;
  Vec2 size_of_hitboxes;
};

class ObjectPlacer {
 public:
  ObjectPlacer(const Map& map, MapTypes& types, ImportNotes& notes)
      : grid_(map.data),
        exported_(is_exported(map.data)),
        under_rules_1_(exported_ &&
                       property_named(map.data["properties"].peek(), "rules").number(1) < 2),
        types_(types),
        notes_(notes) {}

  void begin_layer(const MapLayer& layer) {
    layer_keys_ = {};
    for (const Value& properties : layer.properties) {
      layer_keys_ = merged(layer_keys_, types_.keys_of(properties, type_record()).without("meta"));
    }
    where_ = "layer " + in_quotes(layer.name);
    group_ = exported_ || layer.name.empty() ? Value() : Value::record({{"group", layer.name}});
    cell_looks_.clear();
  }

  /// A layer holds its cells, then its objects, and then its image.
  static std::size_t count_in(const MapLayer& layer) {
    const bool has_image =
        layer.data["type"].text() == "imagelayer" && !layer.data["image"].text().empty();
    return layer.cells.size() + layer.objects.size() + (has_image ? 1 : 0);
  }

  void place(const MapLayer& layer, std::size_t index, std::size_t number) {
    if (index < layer.cells.size()) return place_cell(layer.cells[index], layer, number);

    index -= layer.cells.size();
    if (index < layer.objects.size()) return place_object(layer.objects[index], layer);
    place_image(layer, number);
  }

  std::vector<Object> objects;

 private:
  struct CellLook {
    const MapType* type = nullptr;
    Value overrides;
    Vec2 from_corner;  ///< Its centre, from the cell's bottom left.
  };

  void add(const std::string& id, const MapType& type, Vec2 at, Value overrides) {
    std::string unique = id;
    while (!ids_.insert(unique).second) {
      unique = fmt::format("{}-{}", id, ++repeats_);
    }
    if (overrides.members().empty()) overrides = {};
    objects.push_back({std::move(unique), type.name, at, std::move(overrides)});
  }

  /// The overrides with what it takes to look as Tiled shows it. Hitboxes follow the picture.
  Value shown_as(const MapType& type, Value overrides, const Appearance& shown) {
    const bool has_keys = overrides.members().size() > group_.members().size();
    std::optional<Parts> own;
    if (has_keys) own = parts_of(overridden(type.record, overrides));
    const Parts& parts = own ? *own : type.parts;

    const Flip flip = shown.flip.value_or(parts.flip);
    if (flip != parts.flip) overrides = overrides.with("flip", choice_name(flip));

    Vec2 stretch{1, 1};
    if (shown.size && !same_when_saved(*shown.size, picture_size(parts))) {
      const Vec2 size = *shown.size / parts.scale;
      stretch = {size.x / parts.size.x, size.y / parts.size.y};
      overrides = overrides.with("size", tidy(size));
    }

    const double rotation = shown.rotation.value_or(parts.rotation);
    const double turn = turn_between(parts.rotation, rotation);
    if (turn != 0) overrides = overrides.with("rotation", tidy(turn_between(0, rotation)));

    if (shown.hitboxes && type.shows_hitboxes && !overrides.has("sprite")) {
      const Value sprite = overrides.has("art")
                               ? Value()
                               : types_.silhouette_sprite(*shown.hitboxes, shown.size_of_hitboxes);
      if (sprite != type.record["sprite"]) overrides = overrides.with("sprite", sprite);
    }

    if (!type.has_set_hitboxes) {
      overrides = with_hitboxes_shown(type, std::move(overrides), parts, shown, stretch);

      // Hitboxes are flipped after this turn, where the picture is flipped before it.
      const bool mirrored = flip == Flip::x || flip == Flip::y;
      if (under_rules_1_ && turn != 0)
        overrides = with_hitboxes_turned(type, overrides, mirrored ? -turn : turn);
    }

    if (shown.tint != Color{}) {
      overrides =
          overrides.with("tint", color_text(multiplied(shown.tint, parts.tint.value_or(Color{}))));
    }
    return overrides;
  }

  Value with_hitboxes_shown(const MapType& type, Value overrides, const Parts& parts,
                            const Appearance& shown, Vec2 stretch) {
    Value keys;
    if (shown.hitboxes) {
      const Vec2 size = scaled(parts.size, stretch);
      const Vec2 made_for = shown.size_of_hitboxes;
      keys = stretched_keys({}, {.hitboxes = *shown.hitboxes},
                            same_when_saved(size, made_for)
                                ? Vec2{1, 1}
                                : Vec2{size.x / made_for.x, size.y / made_for.y},
                            Circles::stay_round);
      types_.count_hitboxes(keys["hitboxes"]);
      if (keys["hitboxes"] == type.record["hitboxes"]) return overrides;
    } else if (stretch != Vec2{1, 1}) {
      keys = stretched_keys(overridden(type.record, overrides), parts, stretch,
                            under_rules_1_ ? Circles::stay_round : shown.circles);
      types_.count_hitboxes(keys["hitboxes"]);
      types_.count_frames(keys["clips"]);
    }
    return merged(overrides, keys);
  }

  /// Rules 1 turn no hitbox, so a turn that is made in Tiled is put into the hitboxes themselves.
  Value with_hitboxes_turned(const MapType& type, const Value& overrides, double degrees) {
    std::vector<Hitbox> hitboxes = parts_of(overridden(type.record, overrides)).hitboxes;
    const Value before = hitboxes_value(hitboxes);
    for (Hitbox& hitbox : hitboxes) {
      if (!is_of_rules_1(hitbox)) continue;

      hitbox.offset = rotated(hitbox.offset, degrees);
      if (hitbox.box) hitbox.box = turned_size(*hitbox.box, degrees);
      if (hitbox.box && std::fmod(degrees, 90) != 0) {
        notes_.add("under rules 1, a turned box becomes the box around it", where_);
      }
    }
    const Value after = hitboxes_value(hitboxes);
    return after == before ? overrides : overrides.with("hitboxes", after);
  }

  CellLook look_of(Tile tile, const MapLayer& layer) {
    const MapType& type = types_.type_for({tile, nullptr, {}, layer_keys_});
    const bool fills_cell = tile.set->fills_cell;
    const Vec2 size = fills_cell ? grid_.cell(0, 0).size() : types_.tile_size(tile);
    const bool diagonal = (tile.flags & flipped_diagonally) != 0;

    Appearance shown{{}, {}, flip_of(tile.flags), layer.tint};
    Vec2 box = size;
    if (fills_cell) shown.size = fitted_size(*tile.set, types_.tile_size(tile), size);
    if (grid_.is_hexagonal()) {
      shown.rotation = (diagonal ? 60 : 0) + ((tile.flags & turned_120) != 0 ? 120 : 0);
    } else if (diagonal) {
      // Swapping x and y is a flip in y and then a quarter turn, which swaps the other two flips.
      const bool x = (tile.flags & flipped_y) != 0;
      const bool y = (tile.flags & flipped_x) == 0;
      shown.flip = flip_of((x ? flipped_x : 0) | (y ? flipped_y : 0));
      shown.rotation = 90;
      box = {size.y, size.x};
    }
    return {&type, shown_as(type, group_, shown), Vec2{box.x, -box.y} / 2 + tile.set->offset};
  }

  void place_cell(const Cell& cell, const MapLayer& layer, std::size_t number) {
    CellLook& look = cell_looks_[{cell.tile.set, cell.tile.id | cell.tile.flags}];
    if (look.type == nullptr) look = look_of(cell.tile, layer);

    const Rect box = grid_.cell(cell.x, cell.y);
    add(fmt::format("l{}x{}y{}", number, cell.x, cell.y), *look.type,
        tidy(Vec2{box.min.x, box.max.y} + look.from_corner + layer.offset), look.overrides);
  }

  Footprint tile_footprint(const MapObject& object) {
    const Element& data = object.data;
    const Vec2 natural = types_.tile_size(object.tile);
    Vec2 size{data["width"].number(), data["height"].number()};
    if (size.x == 0 || size.y == 0) size = natural;

    Footprint print = anchored(
        grid_.project({data["x"].number(), data["y"].number()}), size, data["rotation"].number(),
        object.tile.set->anchor.value_or(Vec2{grid_.is_isometric() ? 0.5 : 0, 1}));
    const Vec2 stretch{size.x / natural.x, size.y / natural.y};
    print.center += rotated(scaled(object.tile.set->offset, stretch), print.rotation);
    print.size = fitted_size(*object.tile.set, natural, {std::abs(size.x), std::abs(size.y)});
    return print;
  }

  /// From the centre of its footprint. Nothing where its type's hitboxes, stretched, will do: a
  /// rectangle or an ellipse of a class such as "ball" only says how large that is.
  std::optional<std::vector<Hitbox>> own_hitboxes(const Element& shape, const Footprint& print) {
    const std::string_view name = shape_name(shape);
    const bool only_sizes = name == "rectangle" || name == "ellipse" || name == "text";
    if (name == "point" || (only_sizes && types_.is_given(class_of(shape))) ||
        (name == "rectangle" && !grid_.slants())) {
      return std::nullopt;
    }

    const Vec2 position = grid_.project({shape["x"].number(), shape["y"].number()});
    const Vec2 zero = grid_.project({});
    const Transform projection{grid_.project({1, 0}) - zero, grid_.project({0, 1}) - zero};
    return shape_hitboxes(shape, projection, rotated(position - print.center, -print.rotation),
                          notes_, where_);
  }

  void place_object(const MapObject& object, const MapLayer& layer) {
    const Element& data = object.data;
    const bool is_tile = object.tile.set != nullptr;
    const Footprint print = is_tile ? tile_footprint(object) : shape_footprint(data, &grid_);
    const bool is_marker = print.size == Vec2{};
    const double least = is_tile ? 0.001 : 1;
    const Vec2 size = is_marker
                          ? marker_size
                          : Vec2{std::max(print.size.x, least), std::max(print.size.y, least)};
    TypeSource source{object.tile, &object, size, layer_keys_};
    if (!is_tile && !is_marker) source.hitboxes = own_hitboxes(data, print);
    const MapType& type = types_.type_for(source);

    Value overrides = group_;
    if (!data["name"].text().empty()) overrides = overrides.with("name", data["name"].text());
    if (!is_tile && data.has("text")) {
      notes_.add("text is not drawn; its words are in meta", where_);
      data["text"].skip({"fontfamily", "pixelsize", "wrap", "color", "bold", "italic", "underline",
                         "strikeout", "kerning", "halign", "valign"});
      overrides = overrides.with("meta", Value::record({{"text", data["text"]["text"].text()}}));
    }
    overrides =
        merged(overrides, types_.keys_of(data.without_base()["properties"], object_record()));
    if (overrides.has("meta") && !exported_) {
      overrides = merged(
          Value::record(
              {{"meta", type.record["meta"].is_null() ? Value::record() : type.record["meta"]}}),
          overrides);
    }

    std::string id = "o" + number_text(data["id"].number());
    if (!overrides["id"].text().empty()) {
      id = overrides["id"].text();
    } else if (overrides.has("id")) {
      overrides =
          merged(overrides, Value::record({{"meta", Value::record({{"id", overrides["id"]}})}}));
    }

    if (is_tile && (object.tile.flags & flipped_diagonally) != 0) {
      notes_.add("the diagonal flip of a tile object is left out", where_);
    }
    const std::uint32_t mirrored = (data["width"].number() < 0 ? flipped_x : 0) |
                                   (data["height"].number() < 0 ? flipped_y : 0);
    Appearance shown{size, print.rotation, flip_of(object.tile.flags ^ mirrored), layer.tint};
    if (is_marker) shown.size.reset();
    if (!is_tile) {
      shown.flip.reset();
      shown.circles = Circles::stay_round;
      shown.hitboxes = std::move(source.hitboxes);
      shown.size_of_hitboxes = size;
    }
    if (!data["visible"].flag(true)) shown.tint.a = 0;

    // Hiding is a way of working in Tiled, and no edit of a level that came from here.
    if (exported_ && shown.tint != Color{}) {
      notes_.add("hiding, and a layer's tint and opacity, do not change an exported level", where_);
      shown.tint = {};
    }
    shown.tint = with_opacity(shown.tint, data);

    Vec2 at = tidy(print.center + layer.offset);
    const Value placed = json_property(data.peek()["properties"], placed_property);
    if (placed.items().size() == 7) keep_unedited(placed, object, layer.offset, at, shown);
    overrides = overrides.without("id");
    add(id, type, at,
        exported_ ? shown_as(type, overrides, shown) : shown_or_given(type, overrides, shown));
  }

  /// As shown_as(), but where a property says the same as the drawing does, the property counts.
  Value shown_or_given(const MapType& type, Value overrides, Appearance shown) {
    if (const auto size = overrides["size"].pair()) {
      shown.size = *size * overrides["scale"].number(type.parts.scale);
    }

    std::vector<Member> given;
    for (const char* key : {"size", "hitboxes", "rotation", "flip"}) {
      if (const Value* value = overrides.find(key)) {
        given.push_back({key, *value});
        overrides = overrides.without(key);
      }
    }
    return merged(shown_as(type, std::move(overrides), shown), Value::record(std::move(given)));
  }

  /// Takes back every digit of what was exported and has not been changed since.
  void keep_unedited(const Value& placed, const MapObject& object, Vec2 offset, Vec2& at,
                     Appearance& shown) const {
    const Element& data = object.data;
    const Vec2 center{placed.item(0).number(), placed.item(1).number()};
    const Vec2 size{placed.item(2).number(), placed.item(3).number()};
    const double rotation = placed.item(4).number();

    if (same_when_saved(size, {data["width"].number(), data["height"].number()}))
      shown.size.reset();
    if (same_when_saved(rotation, data["rotation"].number())) shown.rotation.reset();
    if (placed.item(5).number() * flipped_y == object.tile.flags) shown.flip.reset();
    if (shown.size || shown.rotation) return;

    const Vec2 corner = center - anchored({}, size, rotation, {0, 1}).center;
    if (same_when_saved(corner.x, data["x"].number() + offset.x)) at.x = center.x;
    if (same_when_saved(corner.y, data["y"].number() + offset.y)) at.y = center.y;
  }

  void place_image(const MapLayer& layer, std::size_t number) {
    const MapType& type = types_.image_type(layer, layer_keys_);
    const Vec2 corner =
        grid_.origin() + layer.offset + Vec2{layer.data["x"].number(), layer.data["y"].number()};
    add(fmt::format("l{}", number), type, tidy(corner + type.parts.size / 2),
        shown_as(type, group_, {.tint = layer.tint}));
  }

  Grid grid_;
  bool exported_ = false;
  bool under_rules_1_ = false;
  MapTypes& types_;
  ImportNotes& notes_;
  std::unordered_set<std::string> ids_;
  std::size_t repeats_ = 1;

  // Of the layer that is being placed.
  Value layer_keys_;
  Value group_;
  std::string where_;
  std::map<std::pair<const Tileset*, std::uint32_t>, CellLook> cell_looks_;
};

}  // namespace

std::uint32_t flags_of(Flip flip) {
  return (flip == Flip::x || flip == Flip::xy ? flipped_x : 0) |
         (flip == Flip::y || flip == Flip::xy ? flipped_y : 0);
}

Task<std::vector<Object>> place_objects(const Map& map, MapTypes& types, ImportNotes& notes) {
  constexpr std::size_t objects_in_a_step = 256;

  ObjectPlacer placer(map, types, notes);
  for (std::size_t i = 0; i < map.layers.size(); ++i) {
    const MapLayer& layer = map.layers[i];
    const std::size_t count = ObjectPlacer::count_in(layer);
    placer.begin_layer(layer);
    for (std::size_t index = 0; index < count && !types.excess(); ++index) {
      if (index % objects_in_a_step == 0) co_yield {i, map.layers.size()};
      placer.place(layer, index, i + 1);
    }
  }
  co_return std::move(placer.objects);
}

}  // namespace kasuri::tiled
