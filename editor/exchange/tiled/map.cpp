#include "editor/exchange/tiled/map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <utility>

#include "editor/exchange/tiled/geometry.hpp"
#include "editor/exchange/tiled/layer_data.hpp"
#include "shared/format/files.hpp"
#include "shared/text/text.hpp"

namespace kasuri::tiled {
namespace {

Color tinted(Color tint, const Element& layer) {
  Color own = with_opacity(layer["tintcolor"].color().value_or(Color{}), layer);
  if (!layer["visible"].flag(true)) own.a = 0;
  return multiplied(tint, own);
}

/// Tilesets by their first gids.
using GidTable = std::map<std::uint32_t, Tileset*>;

/// Reading stops at the first error.
class MapReader {
 public:
  MapReader(const std::string& path, MapFiles& files, Classes& classes, ImportNotes& notes)
      : path_(path), files_(files), classes_(classes), notes_(notes) {}

  Result<Map> read(const Element& data) {
    map_.data = data;
    data.skip({"nextlayerid", "nextobjectid", "compressionlevel", "propertytypes"});
    data.skip_if("parallaxoriginx", 0);
    data.skip_if("parallaxoriginy", 0);
    order_ = data["renderorder"].choice({"right-down", "right-up", "left-down", "left-up"});

    for (const Element& entry : data["tilesets"].items()) {
      add_tileset(gids_, entry);
    }
    read_layers(data, {});
    if (error_) return tl::make_unexpected(std::move(*error_));
    return std::move(map_);
  }

 private:
  void fail(const MapLayer& layer, const std::string& trouble, const char* code = "bad-map") {
    if (error_) return;
    const auto line = static_cast<int>(std::clamp(layer.data.peek()["#line"].number(), 0.0, 1e9));
    error_ = failure(code, path_, fmt::format("the layer {} {}", in_quotes(layer.name), trouble),
                     line, line > 0 ? 1 : 0)
                 .value();
  }

  /// Nothing for a file that is missing.
  std::optional<Element> load(const std::string& path, std::string_view kind) {
    if (error_) return Element();
    if (MapFiles::is_missing(path)) {
      notes_.add(fmt::format("the {} {} is missing, and placeholders stand in for it{}", kind,
                             in_quotes(relative_path(path, folder_of(path_))),
                             suggested_file(path)));
      return std::nullopt;
    }

    const Result<Element> file = files_.open(path, kind);
    if (file) return *file;

    error_ = file.error();
    if (error_->line == 0) error_->message += fmt::format(" (a {} of {})", kind, name_of(path_));
    return Element();
  }

  Tileset* keep(Tileset set) {
    return map_.tilesets.emplace_back(std::make_unique<Tileset>(std::move(set))).get();
  }

  void add_tileset(GidTable& table, const Element& entry) {
    Tileset*& set = table[gid_of(entry["firstgid"].number(1))];
    if (!entry.has("source")) {
      entry.skip({"type", "version", "tiledversion"});
      set = keep(Tileset(entry));
      return;
    }

    // Such a tileset is within Tiled itself.
    const std::string& source = entry["source"].text();
    if (source.starts_with(":/") || source.starts_with("qrc:")) {
      set = keep(Tileset(Element()));
      return;
    }

    const std::string path = join_path(entry.folder(), normal_path(source));
    Tileset*& known = tileset_files_[path];
    if (known == nullptr) {
      const std::optional<Element> file = load(path, "tileset");
      known = keep(file ? Tileset(*file)
                        : Tileset::placeholder(stem_of(path), Grid(map_.data).cell(0, 0).size()));
    }
    set = known;
  }

  Tile tile_of(const GidTable& table, std::uint32_t gid, const MapLayer& layer) {
    const std::uint32_t plain = gid & ~flag_bits;
    if (plain == 0) return {};

    if (auto after = table.upper_bound(plain); after != table.begin()) {
      --after;
      const std::uint32_t id = plain - after->first;
      if (after->second->offers(id)) return {after->second, id, gid & flag_bits};
    }
    notes_.add("tiles that no tileset has are left out", "layer " + in_quotes(layer.name));
    return {};
  }

  const Template& template_at(const std::string& path, const MapLayer& layer) {
    const Template*& known = templates_[path];
    if (known != nullptr) return *known;

    const Element data = load(path, "template").value_or(Element());
    GidTable table;
    if (data.has("tileset")) add_tileset(table, data["tileset"]);
    const Tile tile = tile_of(table, gid_of(data["object"]["gid"].number()), layer);
    known = map_.templates
                .emplace_back(std::make_unique<Template>(Template{path, data["object"], tile}))
                .get();
    return *known;
  }

  MapObject object_of(const Element& data, const MapLayer& layer) {
    const Tile tile = tile_of(gids_, gid_of(data["gid"].number()), layer);
    data.skip({"propertytypes"});
    const std::string& source = data["template"].text();
    if (source.empty()) return {data, tile};

    const Template& base = template_at(join_path(data.folder(), normal_path(source)), layer);
    return {data.over(base.object), data.has("gid") ? tile : base.tile, &base};
  }

  bool has_room(const MapLayer& layer, std::size_t more) {
    objects_ += more;
    if (objects_ > limits::objects) {
      fail(layer, fmt::format("takes the map past {} objects", limits::objects), "limit");
    }
    return !error_;
  }

  void read_chunk(MapLayer& layer, const Element& chunk) {
    const double width = std::floor(std::max(chunk["width"].number(), 0.0));
    const double cells = width * std::floor(std::max(chunk["height"].number(), 0.0));
    cells_ += cells;
    if (cells_ > limits::tiled_cells) {
      return fail(layer, fmt::format("takes the map past {} cells", limits::tiled_cells), "limit");
    }

    const auto left = static_cast<std::int64_t>(chunk["x"].number());
    const auto top = static_cast<std::int64_t>(chunk["y"].number());
    const auto count = static_cast<std::size_t>(cells);
    const Gids gids = gids_of(layer.data, chunk, count);
    if (!gids) return fail(layer, gids.error());
    if (gids->empty() && map_.data["infinite"].flag()) return;
    if (gids->size() != count) {
      return fail(layer, fmt::format("has {} tiles, but its size needs {}", gids->size(), count));
    }
    if (!has_room(layer,
                  count - static_cast<std::size_t>(std::count(gids->begin(), gids->end(), 0)))) {
      return;
    }

    const auto columns = static_cast<std::int64_t>(width);
    std::int64_t index = 0;
    for (const std::uint32_t gid : *gids) {
      const Tile tile = tile_of(gids_, gid, layer);
      if (tile.set != nullptr)
        layer.cells.push_back({left + index % columns, top + index / columns, tile});
      ++index;
    }
  }

  void read_tiles(MapLayer& layer) {
    if (!layer.data.has("chunks")) read_chunk(layer, layer.data);
    for (const Element& chunk : layer.data["chunks"].items()) {
      if (!error_) read_chunk(layer, chunk);
    }

    layer.data.skip({"encoding", "compression"});

    // A map of rows and columns has a choice of order. The others go down the screen.
    const Grid grid(map_.data);
    const Vec2 way{order_.starts_with("left") ? -1.0 : 1.0, order_.ends_with("up") ? -1.0 : 1.0};
    std::ranges::stable_sort(layer.cells, {}, [&](const Cell& cell) {
      const Vec2 index{static_cast<double>(cell.x), static_cast<double>(cell.y)};
      const Vec2 at = grid.has_rows() ? scaled(index, way) : grid.cell(cell.x, cell.y).min;
      return std::pair(at.y, at.x);
    });
  }

  void read_objects(MapLayer& layer) {
    const auto objects = layer.data["objects"].items();
    if (!has_room(layer, objects.size())) return;

    for (const Element& object : objects) {
      const Element& data = layer.objects.emplace_back(object_of(object, layer)).data;

      // A template's polygon counts for each object that uses it.
      points_ += data["polygon"].peek().items().size() + data["polyline"].peek().items().size();
      if (points_ > limits::tiled_points) {
        return fail(layer,
                    fmt::format("takes the map past {} points of polygons", limits::tiled_points),
                    "limit");
      }
    }
    if (layer.data["draworder"].choice({"topdown", "index"}) == "index") return;

    std::ranges::stable_sort(layer.objects, {}, [](const MapObject& object) {
      return object.data.peek()["y"].number();
    });
  }

  MapLayer layer_within(const MapLayer& group, const Element& data) {
    // Its size follows from its chunks or its picture, and the rest is for Tiled's own views.
    data.skip({"id", "locked", "color", "width", "height", "startx", "starty", "imagewidth",
               "imageheight", "propertytypes"});
    data.skip_if("x", 0);
    data.skip_if("y", 0);
    data.skip_if("parallaxx", 1);
    data.skip_if("parallaxy", 1);
    data.skip_if("repeatx", false);
    data.skip_if("repeaty", false);

    MapLayer layer{data, data["name"].text(),
                   group.offset + Vec2{data["offsetx"].number(), data["offsety"].number()},
                   tinted(group.tint, data), group.properties};
    if (Value own = classes_.with_defaults(data, "layer"); !own.members().empty())
      layer.properties.push_back(std::move(own));

    const std::string where = "layer " + in_quotes(layer.name);
    if (const std::string& mode = data["mode"].text(); !mode.empty() && mode != "normal")
      notes_.add(fmt::format("the blend mode {} is drawn as \"normal\"", in_quotes(mode)), where);
    if (!data["visible"].flag(true) && !is_exported(map_.data))
      notes_.add("a hidden layer is kept, with a clear tint", where);
    return layer;
  }

  void read_layers(const Element& group, const MapLayer& around) {
    for (const Element& data : group["layers"].items()) {
      if (error_) return;

      MapLayer layer = layer_within(around, data);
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
        data.whole();
        notes_.add(
            fmt::format("a layer of the unknown type {} is left out{}", in_quotes(type),
                        suggestion(type, {"tilelayer", "objectgroup", "imagelayer", "group"})),
            "layer " + in_quotes(layer.name));
        continue;
      }
      map_.layers.push_back(std::move(layer));
    }
  }

  const std::string& path_;
  MapFiles& files_;
  Classes& classes_;
  ImportNotes& notes_;
  Map map_;
  std::string_view order_;
  GidTable gids_;
  std::map<std::string, Tileset*> tileset_files_;
  std::map<std::string, const Template*> templates_;
  double cells_ = 0;
  std::size_t objects_ = 0;
  std::size_t points_ = 0;
  std::optional<Problem> error_;
};

}  // namespace

Result<Map> parse_map(std::string bytes, const std::string& path, MapFiles& files, Classes& classes,
                      ImportNotes& notes) {
  const auto data = files.parse(std::move(bytes), path, "map");
  if (!data) return tl::make_unexpected(data.error());

  for (const char* key : {"tilewidth", "tileheight"}) {
    if ((*data)[key].number() < 1) {
      return failure("bad-map", path, fmt::format("the map needs a {} of at least 1", key));
    }
  }

  const std::vector<std::string> forms{"orthogonal", "isometric", "staggered", "hexagonal",
                                       "oblique"};
  const std::string& form = (*data)["orientation"].text();
  if (!form.empty() && std::find(forms.begin(), forms.end(), form) == forms.end()) {
    return failure("bad-map", path,
                   fmt::format("the map has the unknown orientation {}{}", in_quotes(form),
                               suggestion(form, forms)));
  }
  return MapReader(path, files, classes, notes).read(*data);
}

Color multiplied(Color a, Color b) {
  const auto times = [](double one, double other) {
    return static_cast<std::uint8_t>(std::lround(one * other / 255));
  };
  return {times(a.r, b.r), times(a.g, b.g), times(a.b, b.b), times(a.a, b.a)};
}

Color with_opacity(Color tint, const Element& owner) {
  const double opacity = std::clamp(owner["opacity"].number(1), 0.0, 1.0);
  tint.a = static_cast<std::uint8_t>(std::lround(tint.a * opacity));
  return tint;
}

}  // namespace kasuri::tiled
