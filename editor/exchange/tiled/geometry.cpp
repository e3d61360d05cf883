#include "editor/exchange/tiled/geometry.hpp"

#include <algorithm>
#include <cmath>

#include "shared/geometry/angle.hpp"

namespace kasuri::tiled {

Grid::Grid(const Element& map)
    : cells_{map["width"].number(), map["height"].number()},
      tile_{map["tilewidth"].number(), map["tileheight"].number()},
      hexagonal_(map["orientation"].text() == "hexagonal"),
      staggers_x_(map["staggeraxis"].choice({"x", "y"}) == "x"),
      staggers_even_(map["staggerindex"].choice({"odd", "even"}) == "even") {
  const std::string& orientation = map["orientation"].text();
  if (orientation == "isometric") form_ = Form::isometric;
  if (orientation == "staggered" || hexagonal_) {
    form_ = Form::staggered;
    tile_ = {std::floor(tile_.x / 2) * 2, std::floor(tile_.y / 2) * 2};
  }
  if (hexagonal_) side_ = map["hexsidelength"].number();
  map.skip_if("hexsidelength", 0);

  map.skip_if("skewx", 0);
  map.skip_if("skewy", 0);
  if (orientation != "oblique") return;

  form_ = Form::oblique;
  const Vec2 skew{map["skewx"].number(), map["skewy"].number()};
  shear_ = {skew.x / tile_.y, skew.y / tile_.x};
  if (!map["infinite"].flag())
    origin_ = {std::max(-skew.x * cells_.y, 0.0), std::max(-skew.y * cells_.x, 0.0)};
}

Rect Grid::cell(std::int64_t x, std::int64_t y) const {
  const Vec2 index{static_cast<double>(x), static_cast<double>(y)};
  Vec2 corner = scaled(index, tile_);

  if (form_ == Form::isometric) {
    corner = project(index * tile_.y) - Vec2{tile_.x / 2, 0};
  } else if (form_ == Form::oblique) {
    // The tile stays upright, on the bottom left corner of its leaning cell.
    corner = project(corner + Vec2{0, tile_.y}) - Vec2{0, tile_.y};
  } else if (form_ == Form::staggered) {
    const bool shifted = ((staggers_x_ ? x : y) % 2 == 0) == staggers_even_;
    const Vec2 shift = shifted ? tile_ / 2 : Vec2{};
    const Vec2 step{std::floor((tile_.x + side_) / 2), std::floor((tile_.y + side_) / 2)};
    corner = staggers_x_ ? Vec2{index.x * step.x, corner.y + shift.y}
                         : Vec2{corner.x + shift.x, index.y * step.y};
  }
  return {corner, corner + tile_};
}

Vec2 Grid::size() const {
  if (form_ == Form::isometric) return tile_ * ((cells_.x + cells_.y) / 2);
  if (form_ == Form::oblique) {
    const Vec2 upright = scaled(cells_, tile_);
    return upright + Vec2{std::abs(shear_.x) * upright.y, std::abs(shear_.y) * upright.x};
  }

  // In a staggered map, the row or the column before the last can reach further.
  Vec2 size;
  for (const double x : {cells_.x - 1, std::max(cells_.x - 2, 0.0)}) {
    for (const double y : {cells_.y - 1, std::max(cells_.y - 2, 0.0)}) {
      const Vec2 end = cell(static_cast<std::int64_t>(x), static_cast<std::int64_t>(y)).max;
      size = {std::max(size.x, end.x), std::max(size.y, end.y)};
    }
  }
  return size;
}

Vec2 Grid::project(Vec2 position) const {
  if (form_ != Form::isometric)
    return origin_ + position + Vec2{shear_.x * position.y, shear_.y * position.x};

  const Vec2 index = position / tile_.y;
  return {(index.x - index.y + cells_.y) * tile_.x / 2, (index.x + index.y) * tile_.y / 2};
}

Footprint shape_footprint(const Element& object, const Grid* grid) {
  const Vec2 position{object["x"].number(), object["y"].number()};
  const Vec2 size{object["width"].number(), object["height"].number()};
  const auto shown = [&](Vec2 point) { return grid == nullptr ? point : grid->project(point); };

  std::vector<Vec2> points;
  for (const Element& point : object[object.has("polygon") ? "polygon" : "polyline"].items()) {
    points.push_back({point["x"].number(), point["y"].number()});
  }
  if (points.empty()) points = {{0, 0}, {size.x, 0}, size, {0, size.y}};

  const Vec2 first = shown(position + points.front());
  Rect box{first, first};
  for (const Vec2 point : points) {
    box = box.united({shown(position + point), shown(position + point)});
  }

  const double rotation = object["rotation"].number();
  return {shown(position) + rotated(box.center() - shown(position), rotation), box.size(),
          rotation};
}

Footprint anchored(Vec2 position, Vec2 size, double rotation, Vec2 anchor) {
  return {position + rotated(scaled(Vec2{0.5, 0.5} - anchor, size), rotation), size, rotation};
}

Vec2 turned_size(Vec2 size, double degrees) {
  const Vec2 across = rotated({size.x, 0}, degrees);
  const Vec2 down = rotated({0, size.y}, degrees);
  return {std::abs(across.x) + std::abs(down.x), std::abs(across.y) + std::abs(down.y)};
}

bool same_when_saved(double a, double b) {
  return std::abs(a - b) <= 6e-6 * std::max(std::abs(a), 1.0);
}

bool same_when_saved(Vec2 a, Vec2 b) {
  return same_when_saved(a.x, b.x) && same_when_saved(a.y, b.y);
}

double tidy(double number) {
  return std::round(number * 1e4) / 1e4 + 0.0;
}

Vec2 tidy(Vec2 v) {
  return {tidy(v.x), tidy(v.y)};
}

}  // namespace kasuri::tiled
