#include "editor/exchange/tiled/tileset.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "editor/exchange/tiled/properties.hpp"
#include "shared/text/text.hpp"

namespace kasuri::tiled {
namespace {

std::optional<Vec2> anchor_named(const Element& alignment) {
  const std::string_view where =
      alignment.choice({"unspecified", "topleft", "top", "topright", "left", "center", "right",
                        "bottomleft", "bottom", "bottomright"});
  if (where.empty() || where == "unspecified") return std::nullopt;

  const auto share = [](bool first, bool last) { return first ? 0 : last ? 1 : 0.5; };
  return Vec2{share(where.ends_with("left"), where.ends_with("right")),
              share(where.starts_with("top"), where.starts_with("bottom"))};
}

}  // namespace

std::uint32_t gid_of(double number) {
  return static_cast<std::uint32_t>(static_cast<std::int64_t>(std::clamp(number, -5e9, 5e9)));
}

bool is_exported(const Element& data) {
  return !property_named(data["properties"].peek(), own_property).is_null();
}

const std::string& class_of(const Element& record) {
  const std::string& name = record["class"].text();
  return name.empty() ? record["type"].text() : name;
}

std::vector<Element> shapes_of(const Element& tile) {
  const Element group = tile["objectgroup"];
  group.skip({"type", "id", "name", "draworder", "color", "locked", "opacity", "visible"});
  group.skip_if("x", 0);
  group.skip_if("y", 0);

  // A shape collides however it is shown.
  std::vector<Element> shapes = group["objects"].items();
  for (const Element& shape : shapes) {
    shape.skip({"id", "opacity", "visible"});
  }
  return shapes;
}

Tileset::Tileset(const Element& element)
    : data(element),
      name(data["name"].text()),
      tile_size{std::max(data["tilewidth"].number(), 1.0),
                std::max(data["tileheight"].number(), 1.0)},
      offset{data["tileoffset"]["x"].number(), data["tileoffset"]["y"].number()},
      anchor(anchor_named(data["objectalignment"])),
      margin(std::max(data["margin"].number(), 0.0)),
      spacing(std::max(data["spacing"].number(), 0.0)),
      is_sheet(data.has("image")),
      keeps_aspect(data["fillmode"].choice({"stretch", "preserve-aspect-fit"}) ==
                   "preserve-aspect-fit"),
      fills_cell(data["tilerendersize"].choice({"tile", "grid"}) == "grid"),
      exported(is_exported(data)),
      count_(is_sheet ? data["tilecount"].number(flag_bits) : 0) {
  // How Tiled shows the tileset, and how its brushes choose tiles.
  data.skip({"tilecount", "columns", "grid", "backgroundcolor", "transformations", "wangsets",
             "terrains", "terraintypes", "propertytypes", "tilepropertytypes"});

  for (const Element& entry : data["tiles"].items()) {
    tiles_[gid_of(entry["id"].number())].tile = entry;
  }
  for (const auto& entry : data["tiles"].members()) {
    tiles_[gid_of(parse_decimal(entry.first).value_or(0))].tile = entry.second;
  }
  for (const auto& entry : data["tileproperties"].members()) {
    tiles_[gid_of(parse_decimal(entry.first).value_or(0))].old_properties = entry.second;
  }
  for (const auto& entry : tiles_) {
    entry.second.tile.skip({"terrain", "probability"});
  }
}

Tileset Tileset::placeholder(const std::string& file_stem, Vec2 size) {
  Tileset set{Element()};
  set.name = file_stem;
  set.tile_size = size;
  set.is_placeholder = true;
  set.count_ = flag_bits;
  return set;
}

bool Tileset::offers(std::uint32_t id) {
  const bool has_it = id < count_ || tiles_.contains(id);
  used_ |= has_it;
  return has_it;
}

Element Tileset::tile(std::uint32_t id) const {
  const auto found = tiles_.find(id);
  if (found == tiles_.end()) return {};

  found->second.asked = true;
  return found->second.tile;
}

Element Tileset::properties_of(std::uint32_t id) const {
  const Element own = tile(id);
  return own.has("properties") || !tiles_.contains(id) ? own["properties"]
                                                       : tiles_.at(id).old_properties;
}

std::vector<std::uint32_t> Tileset::ids() const {
  std::vector<std::uint32_t> all;
  all.reserve(tiles_.size());
  for (const auto& entry : tiles_) {
    all.push_back(entry.first);
  }
  return all;
}

void Tileset::note_leftovers(ImportNotes& notes) const {
  if (!used_ && !exported && !data.whole().is_null()) {
    notes.add("a tileset that the map does not use is left out", "tileset " + in_quotes(name));
    return;
  }

  for (const auto& [id, entry] : tiles_) {
    if (entry.asked) continue;

    // A tile that is only a picture is no more missed than one of a sheet.
    entry.tile.skip({"image", "imagewidth", "imageheight", "image.format", "encoding", "data", "x",
                     "y", "width", "height"});
    if (entry.tile.has_unused() || entry.old_properties.has_unused()) {
      notes.add("a tile that is not placed is left out, with its properties, shapes and animation",
                fmt::format("tile {} of {}", id, in_quotes(name)));
    }
    entry.tile.whole();
    entry.old_properties.whole();
  }
}

}  // namespace kasuri::tiled
