#include "editor/fit/silhouette.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "runtime/scene/art.hpp"
#include "runtime/scene/rasterise.hpp"

namespace kasuri {
namespace {

/// From `left` and `top`, up to but without `right` and `bottom`.
struct CellRange {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  int width() const { return right - left; }
  int height() const { return bottom - top; }
};

struct Occupied {
  CellRange range;
  int count = 0;
};

template <class IsSet>
Occupied occupied_in(CellRange range, const IsSet& is_set) {
  Occupied found{{range.right, range.bottom, range.left, range.top}};
  for (int y = range.top; y < range.bottom; ++y) {
    for (int x = range.left; x < range.right; ++x) {
      if (!is_set(x, y)) continue;
      ++found.count;
      if (x < found.range.left) found.range.left = x;
      if (x >= found.range.right) found.range.right = x + 1;
      if (y < found.range.top) found.range.top = y;
      found.range.bottom = y + 1;
    }
  }
  return found;
}

/// Fills in the block at `index`, for a range that has a set cell.
void grow_blocks(Silhouette& silhouette, std::size_t index, CellRange within) {
  const Mask& mask = silhouette.mask;
  const auto [range, count] = occupied_in(within, [&](int x, int y) { return mask.at(x, y); });
  silhouette.blocks[index].bounds = {mask.corner(range.left, range.top),
                                     mask.corner(range.right, range.bottom)};
  if (count == range.width() * range.height()) {
    silhouette.area += count * mask.cell.x * mask.cell.y;
    return;
  }

  CellRange first = range;
  CellRange second = range;
  if (range.width() > range.height()) {
    first.right = second.left = range.left + range.width() / 2;
  } else {
    first.bottom = second.top = range.top + range.height() / 2;
  }

  const std::size_t halves = silhouette.blocks.size();
  silhouette.blocks[index].halves = halves;
  silhouette.blocks.resize(halves + 2);
  grow_blocks(silhouette, halves, first);
  grow_blocks(silhouette, halves + 1, second);
}

/// How many texels to paint for each pixel of something that has no image.
double painting_zoom(Vec2 size) {
  return std::min(4.0, Silhouette::most_cells_across / std::max(size.x, size.y));
}

Silhouette silhouette_of_art(Art art, Vec2 size) {
  if (art <= Art::none) return {};

  // A glow is less than half opaque, so it falls away by itself.
  const Vec2 painted = size * traits_of(art).margin;
  const double zoom = painting_zoom(painted);
  const Vec2 texels{std::max(std::round(painted.x * zoom), 4.0),
                    std::max(std::round(painted.y * zoom), 4.0)};
  const Image image = paint_art(art, static_cast<int>(texels.x), static_cast<int>(texels.y), 0);
  return silhouette_of(image, {{}, texels}, painted);
}

/// The shapes that stand for its picture, in the type's own coordinates.
std::vector<Shape> drawn_shapes(const Parts& parts, const Pose& pose) {
  std::vector<Shape> shapes;
  for (const Hitbox* hitbox : drawn_hitboxes(parts, pose)) {
    shapes.push_back(posed(Parts{}, *hitbox, {}));
  }
  return shapes;
}

Silhouette silhouette_of_shapes(const std::vector<Shape>& shapes, const Pictures& pictures) {
  Rect bounds;
  for (const Shape& shape : shapes) {
    bounds = bounds.united(shape.bounds()).united({-shape.bounds().max, -shape.bounds().min});
  }

  const double zoom = painting_zoom(bounds.size());
  const Vec2 texels{2 * std::ceil(bounds.max.x * zoom), 2 * std::ceil(bounds.max.y * zoom)};
  DrawList list;
  list.begin(texels, {.origin = texels / (-2 * zoom), .zoom = zoom});
  for (const Shape& shape : shapes) {
    stroke_shape(list, shape, {.color = {}, .width = 0, .fill = 1});
  }
  return silhouette_of(rasterise(list, pictures), {{}, texels}, texels / zoom);
}

bool shows_image(const Parts& parts, const Cutout& cutout) {
  return parts.sprite || !cutout.image.empty();
}

}  // namespace

Silhouette silhouette_of(const Image& image, Rect texels, Vec2 size) {
  const auto whole = [](double at, int most) {
    return static_cast<int>(std::lround(std::clamp(at, 0.0, static_cast<double>(most))));
  };
  const CellRange shown{whole(texels.min.x, image.width), whole(texels.min.y, image.height),
                        whole(texels.max.x, image.width), whole(texels.max.y, image.height)};
  const auto is_opaque = [&](int x, int y) { return image.at(x, y).a >= 128; };
  const auto [range, count] = occupied_in(shown, is_opaque);
  if (count == 0 || size.x <= 0 || size.y <= 0) return {};

  const auto parts_for = [](int length, int part) { return (length + part - 1) / part; };
  const int across = parts_for(range.width(), Silhouette::most_cells_across);
  const int down = parts_for(range.height(), Silhouette::most_cells_across);
  const Vec2 texel{size.x / shown.width(), size.y / shown.height()};

  Silhouette silhouette;
  Mask& mask = silhouette.mask;
  mask.origin =
      Vec2{(range.left - shown.left) * texel.x, (range.top - shown.top) * texel.y} - size / 2;
  mask.cell = {across * texel.x, down * texel.y};
  mask.width = parts_for(range.width(), across);
  mask.height = parts_for(range.height(), down);
  mask.cells.resize(mask.index(0, mask.height));
  for (int y = 0; y < range.height(); ++y) {
    for (int x = 0; x < range.width(); ++x) {
      if (is_opaque(range.left + x, range.top + y))
        mask.cells[mask.index(x / across, y / down)] = 1;
    }
  }

  silhouette.blocks.emplace_back();
  grow_blocks(silhouette, 0, {0, 0, mask.width, mask.height});
  return silhouette;
}

Silhouette silhouette_of(const Parts& parts, const Pose& pose, const Assets& assets,
                         Pictures& pictures, const ObjectLook& look) {
  const std::vector<Shape> shapes = drawn_shapes(parts, pose);
  if (!shapes.empty()) return silhouette_of_shapes(shapes, pictures);

  const Cutout cutout = cutout_of(parts, pose, look);
  if (!shows_image(parts, cutout)) return silhouette_of_art(art_of(parts), parts.size);

  const std::optional<Patch> patch = pictures.image(assets, cutout.image);
  if (!patch) return {};

  const Rect texels = cutout.texels({patch->width, patch->height}).moved({patch->x, patch->y});
  return silhouette_of(pictures.pages()[patch->page].texels, texels, parts.size);
}

std::shared_ptr<const Silhouette> Silhouettes::of(const Parts& parts, const Pose& pose,
                                                  const Assets& assets, Pictures& pictures,
                                                  const ObjectLook& look) {
  const Cutout cutout = cutout_of(parts, pose, look);
  Key key;
  if (!shows_image(parts, cutout)) {
    key.second = {parts.size.x, parts.size.y, static_cast<double>(art_of(parts))};
    for (const Shape& shape : drawn_shapes(parts, pose)) {
      for (const Vec2 point : points_of(shape)) {
        key.second.insert(key.second.end(), {point.x, point.y});
      }
      key.second.push_back(shape.radius);
    }
  } else if (const std::optional<Patch> patch = pictures.image(assets, cutout.image)) {
    const auto [from, to] = cutout.texels({patch->width, patch->height});
    key = {assets.find(cutout.image)->second.bytes,
           {from.x, from.y, to.x, to.y, parts.size.x, parts.size.y}};
  }
  if (const auto known = known_.find(key); known != known_.end()) return known->second;

  // Dragging a size leaves many behind that nobody will ask for again.
  constexpr std::size_t most_known = 512;
  if (known_.size() % most_known == 0) {
    std::erase_if(known_, [](const auto& entry) { return entry.second.use_count() == 1; });
  }
  return known_[key] =
             std::make_shared<const Silhouette>(silhouette_of(parts, pose, assets, pictures, look));
}

}  // namespace kasuri
