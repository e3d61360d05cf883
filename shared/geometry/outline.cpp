#include "shared/geometry/outline.hpp"

#include <array>
#include <limits>

namespace kasuri {

namespace {

constexpr double far_away = std::numeric_limits<double>::infinity();

constexpr std::array<Vec2, 1> unit_point{};
constexpr std::array<Vec2, 2> unit_segment{{{-1, 0}, {1, 0}}};
constexpr std::array<Vec2, 4> unit_square{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};

/// How the points of one outline lie to the sides of another.
struct Nearness {
  double squared = far_away;
  Vec2 apart;             ///< From the nearest spot on a side, to the point.
  Vec2 side;              ///< That side.
  bool encloses = false;  ///< The first point is inside.
  bool crosses = false;   ///< A side of each goes through one of the other.
};

bool sides_cross(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  return cross(b - a, c - a) * cross(b - a, d - a) < 0 &&
         cross(d - c, a - c) * cross(d - c, b - c) < 0;
}

Nearness nearness_of(const Outline& points, const Outline& sides) {
  Nearness near;
  const Vec2 first = points[0];
  const Vec2 last = points[points.size() - 1];
  Vec2 from = sides[sides.size() - 1];
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const Vec2 to = sides[i];
    const Vec2 side = to - from;
    const double span = dot(side, side);
    if (sides.size() > 2 && (from.y > first.y) != (to.y > first.y)) {
      near.encloses ^= (cross(side, first - from) > 0) == (side.y > 0);
    }

    Vec2 earlier = last;
    for (std::size_t j = 0; j < points.size(); ++j) {
      const Vec2 point = points[j];
      const double along = dot(point - from, side);
      Vec2 apart = along <= 0 ? point - from : point - to;
      if (along > 0 && along < span) {
        apart = Vec2{-side.y, side.x} * (cross(side, point - from) / span);
      }
      if (dot(apart, apart) < near.squared) {
        near.squared = dot(apart, apart);
        near.apart = apart;
        near.side = side;
      }
      if (points.size() > 1) near.crosses |= sides_cross(from, to, earlier, point);
      earlier = point;
    }
    from = to;
  }
  return near;
}

Gap gap_from_point(const Outline& point, const Outline& other) {
  const Nearness near = nearness_of(point, other);
  const double distance = std::sqrt(near.squared);
  if (distance <= rounding_of_outlines) {
    return {0, near.side == Vec2{} ? straight_up : other.outward(with_length(near.side, 1))};
  }
  const double sign = near.encloses ? -1 : 1;
  return {distance * sign, near.apart / distance * sign};
}

/// How far one convex part must move to be clear of another, along each axis that can separate
/// them. A distance is negative where it is clear already.
class Escapes {
 public:
  Escapes() = default;

  Escapes(const Outline& a, const Outline& b) {
    add_axes(b, 1, a, b);
    add_axes(a, -1, a, b);
  }

  std::span<const Gap> all() const { return {ways_.data(), count_}; }

  double depth() const {
    double least = far_away;
    for (const Gap& way : all()) {
      least = std::min(least, way.distance);
    }
    return least;
  }

  /// How far it must move along any unit vector.
  double along(Vec2 direction) const {
    double least = far_away;
    for (const Gap& way : all()) {
      const double gain = dot(way.normal, direction);
      if (gain > rounding_of_outlines) least = std::min(least, way.distance / gain);
    }
    return least;
  }

 private:
  static double furthest(const Outline& outline, Vec2 axis) {
    double most = -far_away;
    for (std::size_t i = 0; i < outline.size(); ++i) {
      most = std::max(most, dot(outline[i], axis));
    }
    return most;
  }

  void add_axes(const Outline& owner, double sign, const Outline& a, const Outline& b) {
    const auto add = [&](Vec2 axis) {
      ways_[count_++] = {furthest(b, axis) + furthest(a, -axis), axis};
    };
    for (std::size_t i = 0; i < owner.size(); ++i) {
      const Vec2 side = with_length(owner[owner.after(i)] - owner[i], 1);
      if (side == Vec2{}) continue;

      add(owner.outward(side) * sign);
      if (owner.size() == 2) add(side);
    }
  }

  std::array<Gap, 2 * Polygon::most_points_of_a_part> ways_;
  std::size_t count_ = 0;
};

/// For outlines that touch or overlap: the shortest move that clears all the parts which meet. A
/// way out through a seam leads into the part beyond it, and so is never the shortest near the
/// surface.
Gap depth_of(const Outline& a, const Outline& b) {
  constexpr double touching = 1e-6;
  std::array<Escapes, 6> deepest;
  std::size_t count = 0;
  const Rect around_b = b.bounds().grown(touching);
  for (std::size_t i = 0; i < a.part_count(); ++i) {
    const Outline own = a.part(i);
    const Rect around = own.bounds().grown(touching);
    for (std::size_t j = 0; around.overlaps(around_b) && j < b.part_count(); ++j) {
      if (!around.overlaps(b.part(j).bounds())) continue;

      const Escapes pair(own, b.part(j));
      if (pair.depth() < -touching) continue;
      if (count < deepest.size()) {
        deepest[count++] = pair;
        continue;
      }
      Escapes& shallowest = *std::min_element(
          deepest.begin(), deepest.end(),
          [](const Escapes& x, const Escapes& y) { return x.depth() < y.depth(); });
      if (pair.depth() > shallowest.depth()) shallowest = pair;
    }
  }

  Gap best{far_away, straight_up};
  for (std::size_t i = 0; i < count; ++i) {
    for (const Gap& way : deepest[i].all()) {
      double needed = way.distance;
      for (std::size_t j = 0; j < count && needed < best.distance; ++j) {
        if (j != i && deepest[j].depth() > rounding_of_outlines) {
          needed = std::max(needed, deepest[j].along(way.normal));
        }
      }
      if (needed < best.distance) best = {needed, way.normal};
    }
  }
  return {best.distance == far_away ? 0 : -best.distance, best.normal};
}

Gap reversed(const Gap& gap) {
  return {gap.distance, -gap.normal};
}

Gap gap_without_radii(const Outline& a, const Outline& b) {
  if (a.size() == 1) return gap_from_point(a, b);
  if (b.size() == 1) return reversed(gap_from_point(b, a));

  const Nearness ours = nearness_of(a, b);
  const Nearness theirs = nearness_of(b, a);
  const double distance = std::sqrt(std::min(ours.squared, theirs.squared));
  if (ours.crosses || ours.encloses || theirs.encloses || distance <= rounding_of_outlines) {
    return depth_of(a, b);
  }
  return {distance, (ours.squared <= theirs.squared ? ours.apart : -theirs.apart) / distance};
}

}  // namespace

Outline::Outline(const Shape& shape)
    : points(unit_square),
      center(shape.center),
      radius(shape.radius),
      polygon(shape.polygon.get()) {
  const Vec2 factors = polygon != nullptr ? shape.factors : shape.half;
  across = rotated_to({factors.x, 0}, shape.up);
  down = rotated_to({0, factors.y}, shape.up);

  if (polygon != nullptr) {
    points = {polygon->points.data(), polygon->points.size()};
    winding = factors.x * factors.y < 0 ? -1 : 1;
  } else if (shape.is_circle()) {
    points = unit_point;
  } else if (factors.x == 0 || factors.y == 0) {
    points = unit_segment;
    across += down;
  }
}

Rect Outline::bounds() const {
  Rect all{(*this)[0], (*this)[0]};
  for (std::size_t i = 1; i < size(); ++i) {
    const Vec2 point = (*this)[i];
    all = all.united({point, point});
  }
  return all;
}

Outline Outline::part(std::size_t index) const {
  Outline one = *this;
  if (polygon != nullptr) one.points = {polygon->parts[index].data(), polygon->parts[index].size()};
  one.polygon = nullptr;
  return one;
}

Gap gap_between(const Outline& a, const Outline& b) {
  const Gap gap = gap_without_radii(a, b);
  return {gap.distance - (a.radius + b.radius), gap.normal};
}

}  // namespace kasuri
