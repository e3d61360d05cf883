#include "editor/exchange/aseprite/read.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "editor/exchange/art/byte_reader.hpp"
#include "editor/exchange/aseprite/file.hpp"
#include "editor/exchange/import/unpack.hpp"
#include "shared/text/text.hpp"

namespace kasuri::sprites {
namespace {

std::int64_t pixels_in(Area area) {
  return std::int64_t{area.width} * area.height;
}

/// Paints the frames of a file from its cels.
class AsePainter {
 public:
  AsePainter(const AseFile& file, const std::string& path);

  /// Refuses, from sizes alone, a file that would take too long or too much memory to paint,
  /// or that cannot hold the pixels that it claims.
  Result<void> check_cost() const;

  Result<void> unpack_tilesets();
  Result<Image> paint(std::size_t frame);

 private:
  /// Where a cel or an isolated group comes in the order of drawing.
  struct Turn {
    int order = 0;
    int z_index = 0;
    std::size_t layer = 0;

    friend auto operator<=>(const Turn&, const Turn&) = default;
  };

  std::size_t bytes_in(const AseCel& cel) const {
    return static_cast<std::size_t>(pixels_in(cel.area)) *
           (cel.tiles ? cel.tiles->bytes : file_.pixel_bytes);
  }

  tl::unexpected<Problem> bad_cel(std::size_t frame, const AseLayer& layer,
                                  std::string_view why) const {
    return failure(
        "bad-art", path_,
        fmt::format("frame {}: the cel of layer {} {}", frame + 1, in_quotes(layer.name), why));
  }

  Result<void> check_cel_lengths() const;
  Result<void> paint_group(Image& canvas, std::optional<std::size_t> group);
  Result<void> paint_cel(Image& canvas, const AseLayer& layer, const AseCel& cel);

  /// Blends the pixels that `source` gives for each point of an area, from its top left.
  template <class Source>
  static void paint_area(Image& canvas, Area area, BlendMode mode, int opacity, Source source);

  Color color_at(std::string_view pixels, std::int64_t index) const;
  Color tile_color(const AseLayer& layer, const AseCel& cel, std::string_view map, int x,
                   int y) const;
  Area covered_by(const AseLayer& layer, const AseCel& cel) const;

  const AseFile& file_;
  const std::string& path_;
  Area canvas_;
  std::size_t frame_ = 0;
  std::map<std::uint32_t, std::string> tile_pixels_;

  /// The layers that are drawn straight onto each isolated group, and onto the canvas.
  std::map<std::optional<std::size_t>, std::vector<std::size_t>> members_;
};

AsePainter::AsePainter(const AseFile& file, const std::string& path)
    : file_(file), path_(path), canvas_{0, 0, file.animation.width, file.animation.height} {
  for (std::size_t i = 0; i < file.layers.size(); ++i) {
    members_[file.isolates_groups ? file.layers[i].group : std::nullopt].push_back(i);
  }
}

/// The area of a cel in pixels. That of a tilemap is cut where no canvas can reach.
Area AsePainter::covered_by(const AseLayer& layer, const AseCel& cel) const {
  if (!cel.tiles) return cel.area;

  const auto tileset = file_.tilesets.find(layer.tileset);
  if (tileset == file_.tilesets.end()) return {};

  const auto reach = [](std::int64_t tiles, int side) {
    return static_cast<int>(std::min<std::int64_t>(tiles * side, 1 << 16));
  };
  return {cel.area.x, cel.area.y, reach(cel.area.width, tileset->second.width),
          reach(cel.area.height, tileset->second.height)};
}

Result<void> AsePainter::check_cost() const {
  const auto refuse = [&](std::string_view what, std::int64_t limit) {
    return failure("art-too-large", path_,
                   fmt::format("{} more than {} pixels, which is the limit", what, limit));
  };

  double tiles = 0;
  for (const auto& [id, tileset] : file_.tilesets) {
    tiles += static_cast<double>(tileset.count) * tileset.width * tileset.height;
  }
  if (tiles > limits::art_pixels) return refuse("its tilesets have", limits::art_pixels);

  std::int64_t groups = 0;
  std::vector<std::int64_t> depths;
  for (const AseLayer& layer : file_.layers) {
    depths.push_back(layer.group ? depths[*layer.group] + 1 : 1);
    if (!file_.isolates_groups || !layer.shows || layer.kind != AseLayer::Kind::group) continue;

    ++groups;
    if (depths.back() * pixels_in(canvas_) > limits::art_pixels) {
      return refuse("its nested groups have", limits::art_pixels);
    }
  }

  std::int64_t work = 0;
  for (const AseFrame& frame : file_.frames) {
    work += groups * (pixels_in(canvas_) + 64);
    for (const auto& [layer, cel] : frame.cels) {
      if (pixels_in(cel.area) > limits::art_pixels) return refuse("a cel has", limits::art_pixels);

      const std::int64_t drawn = pixels_in(covered_by(file_.layers[layer], cel));
      work += std::max({pixels_in(cel.area), std::min(drawn, pixels_in(canvas_)),
                        static_cast<std::int64_t>(cel.data.size() / 4)});
    }
  }
  if (work > limits::art_work) return refuse("its layers, over all frames, have", limits::art_work);
  return check_cel_lengths();
}

/// Finds, before a canvas is made for it, a cel that has too few bytes to be what it says.
Result<void> AsePainter::check_cel_lengths() const {
  constexpr std::size_t best_packing = 1032;

  for (std::size_t frame = 0; frame < file_.frames.size(); ++frame) {
    for (const auto& [layer, cel] : file_.frames[frame].cels) {
      if (cel.data.size() * (cel.packed ? best_packing : 1) >= bytes_in(cel)) continue;
      return bad_cel(frame, file_.layers[layer], "has too few pixels");
    }
  }
  return {};
}

/// Exactly `size` bytes, or else a phrase that says why not.
tl::expected<std::string, std::string> unpacked_pixels(std::string_view data, std::size_t size) {
  auto pixels = unpack(data, Packing::deflate, size);
  if (pixels && pixels->size() < size) return tl::make_unexpected("has too few pixels");
  return pixels;
}

Result<void> AsePainter::unpack_tilesets() {
  for (const auto& [id, tileset] : file_.tilesets) {
    const std::size_t size = static_cast<std::size_t>(tileset.width) *
                             static_cast<std::size_t>(tileset.height) * tileset.count;
    if (size == 0) continue;

    auto pixels = unpacked_pixels(tileset.data, size * file_.pixel_bytes);
    if (!pixels) return failure("bad-art", path_, fmt::format("tileset {} {}", id, pixels.error()));
    tile_pixels_[id] = std::move(*pixels);
  }
  return {};
}

Color AsePainter::color_at(std::string_view pixels, std::int64_t index) const {
  const std::size_t at = static_cast<std::size_t>(index) * file_.pixel_bytes;
  const auto byte = [&](std::size_t i) { return static_cast<std::uint8_t>(pixels[at + i]); };

  if (file_.pixel_bytes == 4) return {byte(0), byte(1), byte(2), byte(3)};
  if (file_.pixel_bytes == 2) return {byte(0), byte(0), byte(0), byte(1)};
  return byte(0) == file_.clear_index ? no_color : file_.frames[frame_].palette[byte(0)];
}

Color AsePainter::tile_color(const AseLayer& layer, const AseCel& cel, std::string_view map, int x,
                             int y) const {
  const AseTileset& tileset = file_.tilesets.at(layer.tileset);
  const TileBits& bits = *cel.tiles;
  const auto cell = static_cast<std::size_t>(std::int64_t{y / tileset.height} * cel.area.width +
                                             x / tileset.width);
  const std::uint32_t number = ByteReader(map.substr(cell * bits.bytes, bits.bytes)).u32();

  const std::uint32_t tile =
      bits.tile == 0 ? 0 : (number & bits.tile) >> std::countr_zero(bits.tile);
  if (tile >= tileset.count || (tile == 0 && tileset.first_is_empty)) return no_color;

  x %= tileset.width;
  y %= tileset.height;
  if ((number & bits.flip_x) != 0) x = tileset.width - 1 - x;
  if ((number & bits.flip_y) != 0) y = tileset.height - 1 - y;
  if ((number & bits.flip_diagonal) != 0) std::swap(x, y);
  if (x >= tileset.width || y >= tileset.height) return no_color;

  return color_at(tile_pixels_.at(layer.tileset),
                  (std::int64_t{tile} * tileset.height + y) * tileset.width + x);
}

template <class Source>
void AsePainter::paint_area(Image& canvas, Area area, BlendMode mode, int opacity, Source source) {
  const int right = std::min(area.x + area.width, canvas.width);
  const int bottom = std::min(area.y + area.height, canvas.height);
  for (int y = std::max(area.y, 0); y < bottom; ++y) {
    for (int x = std::max(area.x, 0); x < right; ++x) {
      const Color color = source(x - area.x, y - area.y);
      if (color != no_color) canvas.at(x, y) = blended(canvas.at(x, y), color, mode, opacity);
    }
  }
}

Result<void> AsePainter::paint_cel(Image& canvas, const AseLayer& layer, const AseCel& cel) {
  if (cel.tiles && !file_.tilesets.contains(layer.tileset)) {
    return bad_cel(frame_, layer, "has no tileset");
  }

  const auto data = cel.packed ? unpacked_pixels(cel.data, bytes_in(cel))
                               : std::string(cel.data.substr(0, bytes_in(cel)));
  if (!data) return bad_cel(frame_, layer, data.error());

  const int opacity = times(cel.opacity, layer.opacity);
  paint_area(canvas, covered_by(layer, cel), layer.mode, opacity, [&](int x, int y) {
    return cel.tiles ? tile_color(layer, cel, *data, x, y)
                     : color_at(*data, std::int64_t{y} * cel.area.width + x);
  });
  return {};
}

Result<void> AsePainter::paint_group(Image& canvas, std::optional<std::size_t> group) {
  const auto& cels = file_.frames[frame_].cels;

  // Hidden layers and groups count in the order, so a z-index steps over them too.
  std::vector<Turn> turns;
  int order = 0;
  for (const std::size_t index : members_[group]) {
    const AseLayer& layer = file_.layers[index];
    if (const auto cel = cels.find(index); cel != cels.end()) {
      turns.push_back({order + cel->second.z_index, cel->second.z_index, index});
    } else if (file_.isolates_groups && layer.shows && layer.kind == AseLayer::Kind::group) {
      turns.push_back({order, 0, index});
    }
    ++order;
  }
  std::ranges::sort(turns);

  for (const Turn& turn : turns) {
    const AseLayer& layer = file_.layers[turn.layer];
    if (layer.kind != AseLayer::Kind::group) {
      if (auto painted = paint_cel(canvas, layer, cels.at(turn.layer)); !painted) return painted;
      continue;
    }

    Image alone = Image::filled(canvas.width, canvas.height, no_color);
    if (auto painted = paint_group(alone, turn.layer); !painted) return painted;
    paint_area(canvas, canvas_, layer.mode, layer.opacity,
               [&](int x, int y) { return alone.at(x, y); });
  }
  return {};
}

Result<Image> AsePainter::paint(std::size_t frame) {
  frame_ = frame;

  // Over a background, the index that is otherwise clear is a colour like any other.
  const bool has_ground =
      file_.pixel_bytes == 1 && std::ranges::any_of(file_.layers, [](const AseLayer& layer) {
        return layer.background && layer.shows;
      });
  const Color ground = has_ground ? file_.frames[frame].palette[file_.clear_index] : no_color;

  Image canvas = Image::filled(canvas_.width, canvas_.height, ground);
  return paint_group(canvas, std::nullopt).map([&] { return std::move(canvas); });
}

}  // namespace

bool is_aseprite(std::string_view bytes) {
  // The file's size comes first. Its top byte tells it from text that has the same two bytes here.
  return bytes.size() >= 6 && bytes.substr(4, 2) == "\xe0\xa5" &&
         static_cast<unsigned char>(bytes[3]) < 0x20;
}

Result<Animation> read_aseprite(std::string_view bytes, const std::string& path) {
  Result<AseFile> file = parse_aseprite(bytes, path);
  if (!file) return tl::make_unexpected(file.error());

  AsePainter painter(*file, path);
  const auto ready = painter.check_cost().and_then([&] { return painter.unpack_tilesets(); });
  if (!ready) return tl::make_unexpected(ready.error());

  Animation animation = std::move(file->animation);
  for (std::size_t i = 0; i < file->frames.size(); ++i) {
    Result<Image> picture = painter.paint(i);
    if (!picture) return tl::make_unexpected(picture.error());

    const int length = file->frames[i].milliseconds;
    animation.frames.push_back({std::move(*picture), length > 0 ? length : usual_milliseconds});
  }
  return animation;
}

}  // namespace kasuri::sprites
