#include "shared/geometry/polygon.hpp"

#include <numeric>

namespace kasuri {

namespace {

/// Positive where the way from `a` through `b` to `c` bends clockwise.
double bend(Vec2 a, Vec2 b, Vec2 c) {
  return cross(b - a, c - b);
}

struct Side {
  Vec2 from;
  Vec2 to;
  std::size_t index = 0;  ///< Of its first point.
  std::size_t rank = 0;   ///< Among the sides.

  double left() const { return std::min(from.x, to.x); }
  double right() const { return std::max(from.x, to.x); }
};

bool straddles(const Side& line, const Side& other) {
  const double first = bend(line.from, line.to, other.from);
  const double second = bend(line.from, line.to, other.to);
  return std::min(first, second) <= 0 && std::max(first, second) >= 0;
}

/// For two sides that share some of x.
bool sides_meet(const Side& a, const Side& b, bool are_neighbours) {
  if (are_neighbours) {
    return cross(a.to - a.from, b.to - b.from) == 0 && dot(a.to - a.from, b.to - b.from) < 0;
  }
  return std::min(a.from.y, a.to.y) <= std::max(b.from.y, b.to.y) &&
         std::min(b.from.y, b.to.y) <= std::max(a.from.y, a.to.y) && straddles(a, b) &&
         straddles(b, a);
}

std::vector<Vec2> corners_only(std::span<const Vec2> given) {
  std::vector<Vec2> distinct(given.begin(), given.end());
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  if (distinct.size() > 1 && distinct.front() == distinct.back()) distinct.pop_back();

  std::vector<Vec2> corners;
  const std::size_t count = distinct.size();
  for (std::size_t i = 0; i < count; ++i) {
    if (bend(distinct[(i + count - 1) % count], distinct[i], distinct[(i + 1) % count]) != 0) {
      corners.push_back(distinct[i]);
    }
  }
  return corners.size() < 3 ? distinct : corners;
}

bool is_convex_part(const std::vector<Vec2>& points) {
  const std::size_t count = points.size();
  for (std::size_t i = 0; i < count; ++i) {
    if (bend(points[i], points[(i + 1) % count], points[(i + 2) % count]) <= 0) return false;
  }
  return count <= Polygon::most_points_of_a_part;
}

/// Cuts a clockwise polygon into triangles by clipping ears, and joins each to its neighbours while
/// they stay convex, as Hertel and Mehlhorn do.
class EarClipper {
 public:
  explicit EarClipper(const std::vector<Vec2>& points)
      : points_(points), next_(points.size()), beyond_(points.size()) {
    std::iota(next_.begin(), next_.end(), std::size_t{1});
    next_.back() = 0;
  }

  std::vector<std::vector<Vec2>> parts() && {
    std::size_t at = 0;
    std::size_t tried = 0;
    for (std::size_t left = points_.size(); left > 2; at = next_[at]) {
      // A polygon that crosses itself may have no ear at all.
      if (!is_ear(at) && ++tried <= left) continue;

      clip(at, --left == 2);
      tried = 0;
    }
    for (std::vector<Vec2>& part : beyond_) {
      keep(part);
    }
    return std::move(parts_);
  }

 private:
  /// Whether the triangle of the point `first` and the two after it is wholly inside.
  bool is_ear(std::size_t first) const {
    const std::size_t last = next_[next_[first]];
    const Vec2 a = points_[first];
    const Vec2 b = points_[next_[first]];
    const Vec2 c = points_[last];
    if (bend(a, b, c) <= 0) return false;

    for (std::size_t i = next_[last]; i != first; i = next_[i]) {
      const Vec2 p = points_[i];
      if (bend(c, a, p) >= 0 && bend(a, b, p) >= 0 && bend(b, c, p) >= 0) return false;
    }
    return true;
  }

  void clip(std::size_t first, bool is_last) {
    const std::size_t middle = next_[first];
    const std::size_t last = next_[middle];
    std::vector<Vec2> part{points_[first], points_[middle], points_[last]};
    if (is_last) join(part, 3, beyond_[last]);
    join(part, 2, beyond_[middle]);
    join(part, 1, beyond_[first]);
    beyond_[first] = std::move(part);
    next_[first] = last;
  }

  /// Takes in the part that lies beyond the side which ends at `position`, or else keeps it apart.
  void join(std::vector<Vec2>& part, std::ptrdiff_t position, std::vector<Vec2>& neighbour) {
    if (neighbour.empty()) return;

    std::vector<Vec2> joined = part;
    joined.insert(joined.begin() + position, neighbour.begin() + 1, neighbour.end() - 1);
    if (is_convex_part(joined)) {
      part = std::move(joined);
    } else {
      keep(neighbour);
    }
    neighbour.clear();
  }

  void keep(const std::vector<Vec2>& part) {
    if (signed_area(part) > 0) parts_.push_back(part);
  }

  const std::vector<Vec2>& points_;
  std::vector<std::size_t> next_;

  /// For each point that is left: the part that was cut off along the side which starts there.
  std::vector<std::vector<Vec2>> beyond_;
  std::vector<std::vector<Vec2>> parts_;
};

}  // namespace

double signed_area(std::span<const Vec2> points) {
  double twice = 0;
  for (std::size_t i = 2; i < points.size(); ++i) {
    twice += cross(points[i - 1] - points[0], points[i] - points[0]);
  }
  return twice / 2;
}

std::optional<std::pair<std::size_t, std::size_t>> crossing_sides(std::span<const Vec2> points) {
  std::vector<Side> sides;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 to = points[(i + 1) % points.size()];
    if (to != points[i]) sides.push_back({points[i], to, i, sides.size()});
  }
  std::stable_sort(sides.begin(), sides.end(),
                   [](const Side& a, const Side& b) { return a.left() < b.left(); });

  for (auto a = sides.begin(); a != sides.end(); ++a) {
    for (auto b = a + 1; b != sides.end() && b->left() <= a->right(); ++b) {
      const std::size_t apart = std::max(a->rank, b->rank) - std::min(a->rank, b->rank);
      if (sides_meet(*a, *b, apart == 1 || apart == sides.size() - 1)) {
        return std::pair(std::min(a->index, b->index), std::max(a->index, b->index));
      }
    }
  }
  return std::nullopt;
}

bool is_simple_polygon(std::span<const Vec2> points) {
  return signed_area(points) != 0 && !crossing_sides(points);
}

std::shared_ptr<const Polygon> make_polygon(std::span<const Vec2> points) {
  Polygon polygon;
  polygon.points = corners_only(points);
  if (polygon.points.empty()) polygon.points.emplace_back();
  if (signed_area(polygon.points) < 0) std::reverse(polygon.points.begin(), polygon.points.end());
  polygon.parts = EarClipper(polygon.points).parts();

  polygon.bounds = {polygon.points[0], polygon.points[0]};
  for (const Vec2 point : polygon.points) {
    polygon.bounds = polygon.bounds.united({point, point});
  }
  const auto centre_them = [&](std::vector<Vec2>& outline) {
    for (Vec2& point : outline) {
      point -= polygon.bounds.center();
    }
  };
  centre_them(polygon.points);
  std::for_each(polygon.parts.begin(), polygon.parts.end(), centre_them);
  return std::make_shared<const Polygon>(std::move(polygon));
}

}  // namespace kasuri
