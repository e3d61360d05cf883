#include "shared/geometry/outline.hpp"

#include <array>
#include <limits>

#include "shared/geometry/lanes.hpp"

namespace kasuri {

namespace {

constexpr double far_away = std::numeric_limits<double>::infinity();

/// How many directions are tried to part two concave shapes; fewer if they have very many points.
constexpr std::size_t most_ways_out = 32;

constexpr std::array<Vec2, 1> unit_point{};
constexpr std::array<Vec2, 2> unit_segment{{{-1, 0}, {1, 0}}};
constexpr std::array<Vec2, 4> unit_square{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};

/// Where the points of one outline are nearest to the sides of another.
struct Nearness {
  double squared = far_away;
  Vec2 apart;  ///< From the nearest spot on a side, to the point.
  Vec2 side;   ///< That side.
};

Nearness nearness_of(const Outline& points, const Outline& sides) {
  Nearness near;
  Vec2 from = sides[sides.size() - 1];
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const Vec2 to = sides[i];
    const Vec2 side = to - from;
    const double span = dot(side, side);
    for (std::size_t j = 0; j < points.size(); ++j) {
      const Vec2 point = points[j];
      const double along = dot(point - from, side);
      Vec2 apart = along <= 0 ? point - from : point - to;
      if (along > 0 && along < span) {
        apart = Vec2{-side.y, side.x} * (cross(side, point - from) / span);
      }
      if (dot(apart, apart) < near.squared) near = {dot(apart, apart), apart, side};
    }
    from = to;
  }
  return near;
}

TwoDoubles swapped(TwoDoubles lanes) {
  return TwoDoubles{lanes[1], lanes[0]};
}

/// Two points or vectors, side by side.
struct TwoPoints {
  TwoDoubles x;
  TwoDoubles y;

  /// As Outline::operator[].
  static TwoDoubles x_and_y(const Outline& outline, std::size_t i) {
    const auto lanes = [](const Vec2& vector) { return TwoDoubles{vector.x, vector.y}; };
    return lanes(outline.center) + (lanes(outline.across) * outline.points[i].x +
                                    lanes(outline.down) * outline.points[i].y);
  }

  static TwoPoints of(const Outline& outline, std::size_t i, std::size_t j) {
    const TwoDoubles one = x_and_y(outline, i);
    const TwoDoubles two = x_and_y(outline, j);
    return {TwoDoubles{one[0], two[0]}, TwoDoubles{one[1], two[1]}};
  }

  static TwoPoints twice(const Outline& outline, std::size_t i) { return of(outline, i, i); }

  TwoPoints operator-(const TwoPoints& other) const { return {x - other.x, y - other.y}; }
  TwoPoints swapped() const { return {kasuri::swapped(x), kasuri::swapped(y)}; }
  TwoDoubles squared() const { return x * x + y * y; }
};

/// `away` is from the start of the side to the point. The rest are squares: of the side, and of the
/// distances to its ends.
inline TwoDoubles squared_to_side(const TwoPoints& away, const TwoPoints& side, TwoDoubles span,
                                  TwoDoubles at_start, TwoDoubles at_end) {
  const TwoDoubles along = away.x * side.x + away.y * side.y;
  const TwoDoubles off = (away.y * side.x - away.x * side.y) / span;
  const TwoDoubles past_start =
      along < span ? TwoPoints{off * side.y, off * side.x}.squared() : at_end;
  return along <= 0 ? at_start : past_start;
}

bool encloses(const Outline& outline, Vec2 point) {
  if (outline.size() <= 2) return false;

  bool inside = false;
  Vec2 from = outline[outline.size() - 1];
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec2 to = outline[i];
    const Vec2 side = to - from;
    const bool spans = (from.y > point.y) != (to.y > point.y);
    const bool is_beyond = (cross(side, point - from) > 0) == (side.y > 0);
    inside ^= static_cast<int>(spans) + static_cast<int>(is_beyond) == 2;
    from = to;
  }
  return inside;
}

/// For two sides that are in line, rounding decides the signs. So their bounds must meet too.
bool sides_cross(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  return std::max(cross(b - a, c - a) * cross(b - a, d - a),
                  cross(d - c, a - c) * cross(d - c, b - c)) < 0 &&
         Rect{a, a}.united({b, b}).grown(rounding_of_outlines).overlaps(Rect{c, c}.united({d, d}));
}

/// Whether a side of each goes through one of the other, or either is within the other. Neither is
/// a point.
bool are_entangled(const Outline& a, const Outline& b) {
  Vec2 earlier = a[a.size() - 1];
  for (std::size_t i = 0; i < a.size(); ++i) {
    const Vec2 point = a[i];
    Vec2 from = b[b.size() - 1];
    for (std::size_t j = 0; j < b.size(); ++j) {
      const Vec2 to = b[j];
      if (sides_cross(from, to, earlier, point)) return true;
      from = to;
    }
    earlier = point;
  }
  return encloses(b, a[0]) || encloses(a, b[0]);
}

Gap gap_from_point(const Outline& point, const Outline& other) {
  const Nearness near = nearness_of(point, other);
  const double distance = std::sqrt(near.squared);
  if (distance <= rounding_of_outlines) {
    return {0, near.side == Vec2{} ? straight_up : other.outward(with_length(near.side, 1))};
  }
  const double sign = encloses(other, point[0]) ? -1 : 1;
  return {distance * sign, near.apart / distance * sign};
}

/// How far one convex part must move to be clear of another, along each axis that can separate
/// them. A distance is negative where it is clear already.
class Escapes {
 public:
  Escapes(const Outline& a, const Outline& b) {
    add_axes(b, 1, a, b);
    add_axes(a, -1, a, b);
  }

  Gap shortest() const {
    Gap least{far_away, straight_up};
    for (const Gap& way : all()) {
      if (way.distance < least.distance) least = way;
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
  std::span<const Gap> all() const { return {ways_.data(), count_}; }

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

/// How far `a` must move along a unit vector until no part of it is in one of `b`. It gives up past
/// `most`.
double way_out_along(const Outline& a, const Outline& b, Vec2 direction, double most) {
  constexpr int most_rounds = 8;

  // A segment that lies along a seam only touches the parts on both sides, and yet is inside.
  const double least =
      a.size() == 2 || b.size() == 2 ? -rounding_of_outlines : rounding_of_outlines;
  double gone = 0;
  double before = -1;
  for (int round = 0; round < most_rounds && gone > before + rounding_of_outlines && gone < most;
       ++round) {
    before = gone;
    for (std::size_t i = 0; i < a.part_count(); ++i) {
      Outline own = a.part(i);
      own.center += direction * gone;
      const Rect around = own.bounds().grown(rounding_of_outlines);
      double step = 0;
      for (std::size_t j = 0; j < b.part_count(); ++j) {
        if (!around.overlaps(b.part(j).bounds())) continue;

        const Escapes pair(own, b.part(j));
        if (pair.shortest().distance > least) {
          step = std::max(step, pair.along(direction));
        }
      }
      gone += step;
    }
  }
  return gone;
}

/// For outlines that touch or overlap: the shortest move that parts them. Between concave ones, it
/// is sought straight out of each outer side that is near the other, so that no seam can be taken
/// for a surface. `nearest` is the way out of the side that is nearest to any point.
Gap depth_of(const Outline& a, const Outline& b, Vec2 nearest) {
  if (a.part_count() == 1 && b.part_count() == 1) {
    const Gap way = Escapes(a.part(0), b.part(0)).shortest();
    return {-way.distance, way.normal};
  }

  Gap best{way_out_along(a, b, nearest, far_away), nearest};
  std::size_t tries = most_ways_out / (1 + a.size() * b.size() / 1024);
  const auto try_sides = [&](const Outline& owner, const Outline& other, double sign) {
    const Rect near = other.bounds().grown(rounding_of_outlines);
    for (std::size_t i = 0; i < owner.size() && tries > 0 && best.distance > 0; ++i) {
      const Vec2 from = owner[i];
      const Vec2 to = owner[owner.after(i)];
      if (from == to || !near.overlaps(Rect{from, from}.united({to, to}))) continue;

      --tries;
      const Vec2 way = owner.outward(with_length(to - from, 1)) * sign;
      const double needed = way_out_along(a, b, way, best.distance);
      if (needed < best.distance) best = {needed, way};
    }
  };
  try_sides(b, a, 1);
  try_sides(a, b, -1);

  return {-best.distance, best.normal};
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
  const bool is_ours = ours.squared <= theirs.squared;
  if (distance > rounding_of_outlines && !are_entangled(a, b)) {
    return {distance, (is_ours ? ours.apart : -theirs.apart) / distance};
  }
  const Vec2 nearest = is_ours ? b.outward(ours.side) : -a.outward(theirs.side);
  return depth_of(a, b, nearest == Vec2{} ? straight_up : with_length(nearest, 1));
}

}  // namespace

Outline::Outline(const Shape& shape)
    : points(unit_square),
      factors(shape.polygon ? shape.factors : shape.half),
      radius(shape.radius),
      polygon(shape.polygon.get()) {
  if (polygon != nullptr) {
    points = {polygon->points.data(), polygon->points.size()};
    winding = factors.x * factors.y < 0 ? -1 : 1;
  } else if (shape.is_circle()) {
    points = unit_point;
  } else if (factors.x == 0 || factors.y == 0) {
    points = unit_segment;
  }
  take({shape.center, shape.up});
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

// This is nearness_of() with the same arithmetic, two at a time and with no branch.
double squared_distance(const Outline& points, const Outline& sides) {
  TwoDoubles least{far_away, far_away};

  // Against a segment, the lanes are its two sides.
  if (sides.size() == 2) {
    const TwoPoints from = TwoPoints::of(sides, 0, 1);
    const TwoPoints side = from.swapped() - from;
    const TwoDoubles span = side.squared();
    for (std::size_t j = 0; j < points.size(); ++j) {
      const TwoPoints away = TwoPoints::twice(points, j) - from;
      const TwoDoubles at_from = away.squared();
      least = lower_lanes(least, squared_to_side(away, side, span, at_from, swapped(at_from)));
    }
    return std::min<double>(+least[0], +least[1]);
  }

  for (std::size_t j = 0; j < points.size(); j += 2) {
    const TwoPoints two = TwoPoints::of(points, j, std::min(j + 1, points.size() - 1));
    TwoPoints from = TwoPoints::twice(sides, sides.size() - 1);
    for (std::size_t i = 0; i < sides.size(); ++i) {
      const TwoPoints to = TwoPoints::twice(sides, i);
      const TwoPoints side = to - from;
      const TwoPoints away = two - from;
      least = lower_lanes(
          least, squared_to_side(away, side, side.squared(), away.squared(), (two - to).squared()));
      from = to;
    }
  }
  return std::min<double>(+least[0], +least[1]);
}

Gap gap_between(const Outline& a, const Outline& b) {
  const Gap gap = gap_without_radii(a, b);
  return {gap.distance - (a.radius + b.radius), gap.normal};
}

bool overlaps(const Outline& a, const Outline& b) {
  if (a.size() > 1 && b.size() > 1) {
    const double distance = std::sqrt(std::min(squared_distance(a, b), squared_distance(b, a)));
    if (distance < a.radius + b.radius - rounding_of_outlines) return true;
    if (distance > rounding_of_outlines) return are_entangled(a, b);
  }
  return gap_between(a, b).distance < -rounding_of_outlines;
}

}  // namespace kasuri
