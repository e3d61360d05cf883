#include "editor/fit/fit.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

namespace kasuri {
namespace {

/// Where a level line enters or leaves the hitboxes or the picture.
struct Crossing {
  double x = 0;
  int hitboxes = 0;  ///< 1 on the way in, and -1 on the way out.
  int picture = 0;
};

/// Hitboxes as the clockwise polygons and the circles that make them up.
class Pieces {
 public:
  explicit Pieces(std::span<const Shape> shapes) {
    for (const Shape& shape : shapes) {
      if (shape.radius == 0) {
        polygons_.push_back(points_of(shape));
        continue;
      }
      for (const Vec2 end : points_of(shape)) {
        circles_.push_back(Shape::circle(end, shape.radius));
      }
      if (shape.is_circle()) continue;
      polygons_.push_back(points_of({shape.center, {shape.half.x, shape.radius}, 0, shape.up}));
    }
  }

  /// The heights at which an outline starts, ends or bends.
  std::vector<double> levels() const {
    std::vector<double> levels;
    for (const Shape& circle : circles_) {
      levels.insert(levels.end(),
                    {circle.center.y - circle.radius, circle.center.y + circle.radius});
    }
    for (const std::vector<Vec2>& polygon : polygons_) {
      for (const Vec2 point : polygon) {
        levels.push_back(point.y);
      }
    }
    return levels;
  }

  void cross_at(double y, std::vector<Crossing>& crossings) const {
    for (const Shape& circle : circles_) {
      const double down = y - circle.center.y;
      if (std::abs(down) >= circle.radius) continue;
      const double half = std::sqrt(circle.radius * circle.radius - down * down);
      crossings.insert(crossings.end(),
                       {{circle.center.x - half, 1}, {circle.center.x + half, -1}});
    }
    for (const std::vector<Vec2>& polygon : polygons_) {
      Vec2 from = polygon.back();
      for (const Vec2 to : polygon) {
        if ((from.y < y) != (to.y < y)) {
          const double x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
          crossings.push_back({x, to.y < from.y ? 1 : -1});
        }
        from = to;
      }
    }
  }

 private:
  std::vector<std::vector<Vec2>> polygons_;
  std::vector<Shape> circles_;
};

void cross_mask_at(const Mask& mask, double y, std::vector<Crossing>& crossings) {
  const double down = (y - mask.origin.y) / mask.cell.y;
  if (down < 0 || down >= mask.height) return;

  const int row = static_cast<int>(down);
  for (int x = 0; x <= mask.width; ++x) {
    const bool is_in = mask.at(x, row);
    if (is_in != mask.at(x - 1, row)) crossings.push_back({mask.corner(x, 0).x, 0, is_in ? 1 : -1});
  }
}

/// Gathers strips, row by row and from the left. One that goes straight on from a strip of the row
/// before makes that taller.
class Region {
 public:
  std::vector<Rect> boxes;
  double area = 0;

  void next_row() {
    std::swap(above_, row_);
    row_.clear();
    passed_ = 0;
  }

  void add(Rect strip) {
    area += strip.size().x * strip.size().y;
    while (passed_ < above_.size() && boxes[above_[passed_]].min.x < strip.min.x) {
      ++passed_;
    }
    if (passed_ < above_.size()) {
      Rect& above = boxes[above_[passed_]];
      if (above.min.x == strip.min.x && above.max.x == strip.max.x) {
        above.max.y = strip.max.y;
        return row_.push_back(above_[passed_]);
      }
    }
    row_.push_back(boxes.size());
    boxes.push_back(strip);
  }

 private:
  std::vector<std::size_t> above_;
  std::vector<std::size_t> row_;
  std::size_t passed_ = 0;
};

/// The edges of strips that are thin enough to take each outline as upright within them.
std::vector<double> strip_edges(std::vector<double> levels, const Mask& mask) {
  for (int row = 0; row <= mask.height && mask.height > 0; ++row) {
    levels.push_back(mask.corner(0, row).y);
  }
  if (levels.empty()) return levels;
  std::ranges::sort(levels);

  const double thickest = (levels.back() - levels.front()) / 400;
  std::vector<double> edges{levels.front()};
  for (const double level : levels) {
    const double from = edges.back();
    if (level - from < 1e-9) continue;

    const int count = static_cast<int>(std::ceil((level - from) / thickest));
    for (int i = 1; i <= count; ++i) {
      edges.push_back(from + (level - from) * i / count);
    }
  }
  return edges;
}

}  // namespace

HitboxFit fit_of(const Silhouette& silhouette, std::span<const Shape> shapes) {
  const Pieces pieces(shapes);
  const std::vector<double> edges = strip_edges(pieces.levels(), silhouette.mask);

  Region outside;
  Region bare;
  double shared = 0;
  std::vector<Crossing> crossings;
  for (std::size_t row = 1; row < edges.size(); ++row) {
    const double top = edges[row - 1];
    const double bottom = edges[row];
    crossings.clear();
    pieces.cross_at((top + bottom) / 2, crossings);
    cross_mask_at(silhouette.mask, (top + bottom) / 2, crossings);
    std::ranges::sort(crossings, {}, &Crossing::x);
    outside.next_row();
    bare.next_row();

    Crossing inside;
    for (const Crossing& crossing : crossings) {
      const Rect strip{{inside.x, top}, {crossing.x, bottom}};
      if (strip.size().x > 1e-9) {
        if (inside.hitboxes > 0 && inside.picture > 0) {
          shared += strip.size().x * strip.size().y;
        } else if (inside.hitboxes > 0) {
          outside.add(strip);
        } else if (inside.picture > 0) {
          bare.add(strip);
        }
      }
      inside = {crossing.x, inside.hitboxes + crossing.hitboxes, inside.picture + crossing.picture};
    }
  }

  const auto share = [](double part, double rest) { return part > 0 ? part / (part + rest) : 0; };
  return {share(outside.area, shared), share(bare.area, shared),
          share(shared, outside.area + bare.area), std::move(outside.boxes), std::move(bare.boxes)};
}

HitboxFit fit_of(const Silhouette& silhouette, std::span<const Hitbox> hitboxes) {
  const Parts plain;
  std::vector<Shape> shapes;
  shapes.reserve(hitboxes.size());
  for (const Hitbox& hitbox : hitboxes) {
    shapes.push_back(posed(plain, hitbox, {}));
  }
  return fit_of(silhouette, shapes);
}

}  // namespace kasuri
