#include "editor/exchange/tiled/map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <utility>

#include "editor/exchange/import/unpack.hpp"
#include "editor/exchange/tiled/file.hpp"
#include "editor/exchange/tiled/geometry.hpp"
#include "editor/exchange/tiled/strays.hpp"
#include "shared/format/files.hpp"
#include "shared/text/text.hpp"

namespace kasuri::tiled {
namespace {

using Gids = tl::expected<std::vector<std::uint32_t>, std::string>;

/// Some programs write a flipped gid as a negative number.
std::uint32_t gid_of(const Value& value) {
  return static_cast<std::uint32_t>(
      static_cast<std::int64_t>(std::clamp(value.number(), -5e9, 5e9)));
}

Gids gids_from_csv(std::string_view text) {
  constexpr std::string_view between = ", \t\r\n";

  std::vector<std::uint32_t> gids;
  for (std::size_t at = text.find_first_not_of(between); at < text.size();) {
    const auto read =
        std::from_chars(text.data() + at, text.data() + text.size(), gids.emplace_back());
    if (read.ec != std::errc()) {
      return tl::make_unexpected(fmt::format("has no whole number for tile {}", gids.size()));
    }
    at = text.find_first_not_of(between, static_cast<std::size_t>(read.ptr - text.data()));
  }
  return gids;
}

Gids gids_from_base64(std::string_view text, const std::string& compression, std::size_t count) {
  auto bytes = from_base64(text);
  if (!bytes) return tl::make_unexpected("is not valid base64");
  if (bytes->empty()) return {};

  if (compression == "zlib" || compression == "gzip" || compression == "zstd") {
    auto whole =
        unpack(*bytes, compression == "zstd" ? Packing::zstd : Packing::deflate, count * 4);
    if (!whole) return tl::make_unexpected(whole.error());
    bytes = std::move(*whole);
  } else if (!compression.empty()) {
    return tl::make_unexpected("has the unknown compression " + in_quotes(compression));
  }

  std::vector<std::uint32_t> gids(bytes->size() / 4);
  for (std::size_t at = 0; at < gids.size() * 4; ++at) {
    gids[at / 4] |= std::uint32_t{static_cast<unsigned char>((*bytes)[at])} << (at % 4 * 8);
  }
  return gids;
}

/// `chunk` is the layer itself, where that has no chunks.
Gids gids_of(const Value& layer, const Value& chunk, std::size_t count) {
  const Value& data = chunk["data"];
  if (layer["encoding"].text() == "base64") {
    return gids_from_base64(data.text(), layer["compression"].text(), count);
  }
  if (data.is_text()) return gids_from_csv(data.text());

  std::vector<std::uint32_t> gids;
  for (const Value& gid : data.items()) {
    if (!gid.is_number()) {
      return tl::make_unexpected(fmt::format("has no whole number for tile {}", gids.size() + 1));
    }
    gids.push_back(gid_of(gid));
  }
  return gids;
}

Color tinted(Color tint, const Value& layer) {
  Color own = parse_tiled_color(layer["tintcolor"].text()).value_or(Color{});
  const double opacity =
      layer["visible"].flag(true) ? std::clamp(layer["opacity"].number(1), 0.0, 1.0) : 0;
  own.a = static_cast<std::uint8_t>(std::lround(own.a * opacity));
  return multiplied(tint, own);
}

/// Tilesets by their first gids.
using GidTable = std::map<std::uint32_t, const Tileset*>;

struct Template {
  Value object;
  Tile tile;
};

/// Reading stops at the first error.
class MapReader {
 public:
  MapReader(const std::string& path, MapFiles& files, ImportNotes& notes)
      : path_(path), files_(files), notes_(notes) {}

  Result<Map> read(Value data) {
    map_.data = std::move(data);
    note_strays(map_.data, name_of(path_), notes_);
    for (const Value& entry : map_.data["tilesets"].items()) {
      add_tileset(gids_, entry, folder_of(path_));
    }
    read_layers(map_.data, {});
    if (error_) return tl::make_unexpected(std::move(*error_));
    return std::move(map_);
  }

 private:
  void fail(const Value& layer, const std::string& trouble, const char* code = "bad-map") {
    if (error_) return;
    const auto line = static_cast<int>(std::clamp(layer["#line"].number(), 0.0, 1e9));
    error_ = failure(code, path_,
                     fmt::format("the layer {} {}", in_quotes(layer["name"].text()), trouble), line,
                     line > 0 ? 1 : 0)
                 .value();
  }

  Value load(const std::string& path, std::string_view kind) {
    if (error_) return {};

    auto bytes = files_.read(path);
    if (!bytes) bytes.error().message += fmt::format(" (a {} of {})", kind, name_of(path_));
    auto value =
        bytes.and_then([&](std::string& text) { return parse_tiled(std::move(text), path, kind); });
    if (!value) error_ = value.error();
    if (value) note_strays(*value, name_of(path), notes_);
    return value.value_or(Value());
  }

  const Tileset* keep_tileset(const Value& data, std::string folder) {
    Tileset& set = *map_.tilesets.emplace_back(std::make_unique<Tileset>());
    set.data = data;
    set.folder = std::move(folder);
    for (const Value& tile : data["tiles"].items()) {
      set.tiles[gid_of(tile["id"])] = tile;
    }

    // Before Tiled 1.2, tiles and their properties were records, by id.
    for (const Member& tile : data["tiles"].members()) {
      set.tiles[gid_of(parse_decimal(tile.key).value_or(0))] = tile.value;
    }
    for (const Member& properties : data["tileproperties"].members()) {
      Value& tile = set.tiles[gid_of(parse_decimal(properties.key).value_or(0))];
      tile = tile.with("properties", properties.value);
    }
    return &set;
  }

  void add_tileset(GidTable& table, const Value& entry, const std::string& folder) {
    const std::uint32_t first = gid_of(entry["firstgid"].number(1));
    if (!entry.has("source")) {
      table[first] = keep_tileset(entry, folder);
      return;
    }

    // Such a tileset is within Tiled itself.
    if (entry["source"].text().starts_with(":/") || entry["source"].text().starts_with("qrc:")) {
      table[first] = keep_tileset({}, folder);
      return;
    }

    const std::string path = join_path(folder, normal_path(entry["source"].text()));
    const Tileset*& known = tileset_files_[path];
    if (known == nullptr) known = keep_tileset(load(path, "tileset"), folder_of(path));
    table[first] = known;
  }

  Tile tile_of(const GidTable& table, std::uint32_t gid, const Value& layer) {
    const std::uint32_t plain = gid & ~flag_bits;
    if (plain == 0) return {};

    if (auto after = table.upper_bound(plain); after != table.begin()) {
      --after;
      const Tileset& set = *after->second;
      const std::uint32_t id = plain - after->first;
      const bool in_sheet = set.data.has("image") && id < set.data["tilecount"].number(flag_bits);
      if (in_sheet || set.tiles.contains(id)) return {&set, id, gid & flag_bits};
    }
    notes_.add("tiles that no tileset has are left out",
               "layer " + in_quotes(layer["name"].text()));
    return {};
  }

  const Template& template_at(const std::string& path, const Value& layer) {
    if (const auto found = templates_.find(path); found != templates_.end()) return found->second;

    const Value data = load(path, "template");
    GidTable table;
    if (data.has("tileset")) add_tileset(table, data["tileset"], folder_of(path));
    return templates_[path] = {data["object"],
                               tile_of(table, gid_of(data["object"]["gid"]), layer)};
  }

  MapObject object_of(const Value& data, const Value& layer) {
    MapObject object{data, tile_of(gids_, gid_of(data["gid"]), layer), {}};
    const std::string& source = data["template"].text();
    if (source.empty()) return object;

    const std::string path = join_path(folder_of(path_), normal_path(source));
    const Template& base = template_at(path, layer);
    object.template_path = path;
    if (!data.has("gid")) object.tile = base.tile;

    // The few keys are named, so that a huge template cannot be copied into every object.
    for (const char* key : {"name", "type", "class", "width", "height", "rotation", "visible",
                            "ellipse", "point", "capsule", "polygon", "polyline", "text"}) {
      if (!data.has(key) && base.object.has(key))
        object.data = object.data.with(key, base.object[key]);
    }
    object.data = object.data.with("#inherited", base.object["properties"]);
    return object;
  }

  bool has_room(const Value& layer, std::size_t more) {
    objects_ += more;
    if (objects_ > limits::objects) {
      fail(layer, fmt::format("takes the map past {} objects", limits::objects), "limit");
    }
    return !error_;
  }

  void read_chunk(MapLayer& layer, const Value& chunk) {
    const double width = std::floor(std::max(chunk["width"].number(), 0.0));
    const double cells = width * std::floor(std::max(chunk["height"].number(), 0.0));
    cells_ += cells;
    if (cells_ > limits::tiled_cells) {
      return fail(layer.data, fmt::format("takes the map past {} cells", limits::tiled_cells),
                  "limit");
    }

    const auto count = static_cast<std::size_t>(cells);
    const Gids gids = gids_of(layer.data, chunk, count);
    if (!gids) return fail(layer.data, gids.error());
    if (gids->empty() && map_.data["infinite"].flag()) return;
    if (gids->size() != count) {
      return fail(layer.data,
                  fmt::format("has {} tiles, but its size needs {}", gids->size(), count));
    }
    if (!has_room(layer.data,
                  count - static_cast<std::size_t>(std::count(gids->begin(), gids->end(), 0)))) {
      return;
    }

    const auto left = static_cast<std::int64_t>(chunk["x"].number());
    const auto top = static_cast<std::int64_t>(chunk["y"].number());
    const auto columns = static_cast<std::int64_t>(width);
    std::int64_t index = 0;
    for (const std::uint32_t gid : *gids) {
      const Tile tile = tile_of(gids_, gid, layer.data);
      if (tile.set != nullptr)
        layer.cells.push_back({left + index % columns, top + index / columns, tile});
      ++index;
    }
  }

  void read_tiles(MapLayer& layer) {
    if (!layer.data.has("chunks")) read_chunk(layer, layer.data);
    for (const Value& chunk : layer.data["chunks"].items()) {
      if (!error_) read_chunk(layer, chunk);
    }

    // Only an orthogonal map has a choice of order. The others go down the screen.
    const Grid grid(map_.data);
    const std::string order = grid.is_orthogonal() ? map_.data["renderorder"].text() : "";
    const Vec2 way{order.starts_with("left") ? -1.0 : 1.0, order.ends_with("up") ? -1.0 : 1.0};
    std::ranges::stable_sort(layer.cells, {}, [&](const Cell& cell) {
      const Vec2 at = scaled(grid.cell(cell.x, cell.y).min, way);
      return std::pair(at.y, at.x);
    });
  }

  void read_objects(MapLayer& layer) {
    const auto objects = layer.data["objects"].items();
    if (!has_room(layer.data, objects.size())) return;

    for (const Value& object : objects) {
      const Value& data = layer.objects.emplace_back(object_of(object, layer.data)).data;

      // A template's polygon counts for each object that uses it.
      points_ += data["polygon"].items().size() + data["polyline"].items().size();
      if (points_ > limits::tiled_points) {
        return fail(layer.data,
                    fmt::format("takes the map past {} points of polygons", limits::tiled_points),
                    "limit");
      }
    }
    if (layer.data["draworder"].text() == "index") return;

    std::stable_sort(layer.objects.begin(), layer.objects.end(),
                     [](const MapObject& a, const MapObject& b) {
                       return a.data["y"].number() < b.data["y"].number();
                     });
  }

  void read_layers(const Value& group, const MapLayer& around) {
    for (const Value& data : group["layers"].items()) {
      if (error_) return;

      MapLayer layer{data, around.offset + Vec2{data["offsetx"].number(), data["offsety"].number()},
                     tinted(around.tint, data), around.properties};
      if (data.has("properties")) layer.properties.push_back(data["properties"]);

      const std::string where = "layer " + in_quotes(data["name"].text());
      if (data["parallaxx"].number(1) != 1 || data["parallaxy"].number(1) != 1) {
        notes_.add("parallax is left out", where);
      }
      if (!data["visible"].flag(true))
        notes_.add("a hidden layer is kept, with a clear tint", where);

      const std::string& type = data["type"].text();
      if (type == "group") {
        read_layers(data, layer);
        continue;
      }
      if (type == "tilelayer") {
        read_tiles(layer);
      } else if (type == "objectgroup") {
        read_objects(layer);
      } else if (type != "imagelayer") {
        fail(data,
             fmt::format("has the unknown type {}{}", in_quotes(type),
                         suggestion(type, {"tilelayer", "objectgroup", "imagelayer", "group"})));
      }
      map_.layers.push_back(std::move(layer));
    }
  }

  const std::string& path_;
  MapFiles& files_;
  ImportNotes& notes_;
  Map map_;
  GidTable gids_;
  std::map<std::string, const Tileset*> tileset_files_;
  std::map<std::string, Template> templates_;
  double cells_ = 0;
  std::size_t objects_ = 0;
  std::size_t points_ = 0;
  std::optional<Problem> error_;
};

}  // namespace

const Value& Tileset::tile(std::uint32_t id) const {
  static const Value plain;
  const auto found = tiles.find(id);
  return found == tiles.end() ? plain : found->second;
}

Result<std::string> MapFiles::read(const std::string& path) {
  if (bytes_ > limits::unpacked_bytes) {
    return failure("limit", path,
                   fmt::format("takes the map's files past {} MiB", limits::unpacked_bytes >> 20U));
  }

  const bool only_packed = !file_exists(path) && file_exists(path + ".gz");
  auto bytes = read_file(only_packed ? path + ".gz" : path).and_then([&](std::string packed) {
    return without_gzip(std::move(packed), path);
  });
  if (bytes) bytes_ += bytes->size();
  if (!bytes && !only_packed) bytes.error().message += suggested_file(path);
  return bytes;
}

Result<Map> parse_map(std::string bytes, const std::string& path, MapFiles& files,
                      ImportNotes& notes) {
  auto data = parse_tiled(std::move(bytes), path, "map");
  if (!data) return tl::make_unexpected(data.error());

  for (const char* key : {"tilewidth", "tileheight"}) {
    if ((*data)[key].number() < 1) {
      return failure("bad-map", path, fmt::format("the map needs a {} of at least 1", key));
    }
  }

  const std::vector<std::string> forms{"orthogonal", "isometric", "staggered", "hexagonal"};
  const std::string& form = (*data)["orientation"].text();
  if (!form.empty() && std::find(forms.begin(), forms.end(), form) == forms.end()) {
    return failure("bad-map", path,
                   fmt::format("the map has the unknown orientation {}{}", in_quotes(form),
                               suggestion(form, forms)));
  }
  return MapReader(path, files, notes).read(std::move(*data));
}

std::optional<Color> parse_tiled_color(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  if (text.size() == 8) return parse_color(fmt::format("#{}{}", text.substr(2), text.substr(0, 2)));
  return text.size() == 6 ? parse_color(fmt::format("#{}", text)) : std::nullopt;
}

Color multiplied(Color a, Color b) {
  const auto times = [](double one, double other) {
    return static_cast<std::uint8_t>(std::lround(one * other / 255));
  };
  return {times(a.r, b.r), times(a.g, b.g), times(a.b, b.b), times(a.a, b.a)};
}

const std::string& class_of(const Value& record) {
  return record["class"].text().empty() ? record["type"].text() : record["class"].text();
}

}  // namespace kasuri::tiled
