#include "shared/geometry/shape.hpp"

#include <limits>
#include "shared/geometry/outline.hpp"
#include "shared/geometry/sweep.hpp"

// Each test of two upright shapes takes `a` as a point, against `b` grown by `a`: a box with
// rounded corners. Any other pair goes by its outlines.

namespace kasuri {

namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

double sign_of(double x, double at_zero) {
  if (x == 0) return at_zero;
  return x > 0 ? 1 : -1;
}

/// How far a point lies beyond a box on each axis; negative within it.
Vec2 beyond(Vec2 point, Vec2 half) {
  return {std::abs(point.x) - half.x, std::abs(point.y) - half.y};
}

/// The times between which a moving point is strictly within `reach` of zero on one axis.
struct Window {
  double opens = -infinity;
  double closes = infinity;
};

Window window_of(double position, double motion, double reach) {
  if (motion == 0) return std::abs(position) < reach ? Window{} : Window{infinity, -infinity};

  const double near = motion > 0 ? -reach : reach;
  return {(near - position) / motion, (-near - position) / motion};
}

std::vector<Vec2> clockwise_points(const Outline& outline) {
  std::vector<Vec2> points;
  points.reserve(outline.size());
  for (std::size_t i = 0; i < outline.size(); ++i) {
    points.push_back(outline[outline.winding > 0 ? i : outline.size() - 1 - i]);
  }
  return points;
}

}  // namespace

Shape Shape::capsule(Vec2 from, Vec2 to, double radius) {
  const Vec2 along = with_length(to - from, 1);
  if (along == Vec2{}) return circle(from, radius);

  // Of its two sides, the upper one is its top.
  const Vec2 up = along.x > 0 || (along.x == 0 && along.y > 0) ? Vec2{along.y, -along.x}
                                                               : Vec2{-along.y, along.x};
  return {(from + to) * 0.5, {length(to - from) / 2, 0}, radius, up};
}

Shape Shape::of(std::shared_ptr<const Polygon> polygon, Vec2 origin, Vec2 factors) {
  const Rect bounds = polygon->bounds;
  return {.center = origin + scaled(bounds.center(), factors),
          .half = scaled(bounds.size() * 0.5, {std::abs(factors.x), std::abs(factors.y)}),
          .polygon = std::move(polygon),
          .factors = factors};
}

Rect Shape::bounds() const {
  return polygon && up != straight_up ? Outline(*this).bounds() : Rect::around(center, reach());
}

Shape Shape::turned(Vec2 pivot, Vec2 to) const {
  Shape shape = *this;
  shape.center = pivot + rotated_to(center - pivot, to);
  if (!is_circle()) shape.up = rotated_to(up, to);
  return shape;
}

std::vector<Vec2> points_of(const Shape& shape) {
  return clockwise_points(Outline(shape));
}

std::vector<std::vector<Vec2>> convex_parts_of(const Shape& shape) {
  const Outline outline(shape);
  std::vector<std::vector<Vec2>> parts;
  parts.reserve(outline.part_count());
  for (std::size_t i = 0; i < outline.part_count(); ++i) {
    parts.push_back(clockwise_points(outline.part(i)));
  }
  return parts;
}

bool overlaps(const Shape& a, const Shape& b) {
  if (!a.is_upright() || !b.is_upright()) {
    return Rect::around(a.center, a.reach()).overlaps(Rect::around(b.center, b.reach())) &&
           overlaps(Outline(a), Outline(b));
  }

  const Vec2 out = beyond(a.center - b.center, a.half + b.half);
  const double radius = a.radius + b.radius;
  if (radius == 0) return out.x < 0 && out.y < 0;

  const Vec2 nearest{std::max(out.x, 0.0), std::max(out.y, 0.0)};
  return dot(nearest, nearest) < radius * radius;
}

bool center_touches(const Shape& who, const Shape& other) {
  if (!who.is_upright() || !other.is_upright()) {
    const Rect own = who.turned(other.center, turned_back(other.up)).bounds();
    return center_touches(Shape::box(own.center(), own.size()),
                          {other.center, other.half, other.radius});
  }

  const Vec2 apart = who.center - other.center;
  return std::abs(apart.y) < who.reach().y + other.reach().y && std::abs(apart.x) < other.reach().x;
}

Gap gap_between(const Shape& a, const Shape& b) {
  if (!a.is_upright() || !b.is_upright()) return gap_between(Outline(a), Outline(b));

  const Vec2 point = a.center - b.center;
  const Vec2 out = beyond(point, a.half + b.half);
  const Vec2 side{sign_of(point.x, 1), sign_of(point.y, -1)};
  const double radius = a.radius + b.radius;

  if (out.x > 0 && out.y > 0) {
    const double distance = length(out);
    return {distance - radius, scaled(out, side) / distance};
  }
  if (out.x > out.y) return {out.x - radius, {side.x, 0}};
  return {out.y - radius, {0, side.y}};
}

std::optional<Impact> first_contact(const Shape& a, const Shape& b, Vec2 motion) {
  if (!a.is_upright() || !b.is_upright()) return first_contact(a, {motion}, b, {});
  if (overlaps(a, b)) return Impact{0, gap_between(a, b).normal};

  const Vec2 point = a.center - b.center;
  const Vec2 half = a.half + b.half;
  const double radius = a.radius + b.radius;
  if (half == Vec2{}) return circle_impact(point, motion, radius, false);

  const Window across = window_of(point.x, motion.x, half.x + radius);
  const Window down = window_of(point.y, motion.y, half.y + radius);
  const double opens = std::max({across.opens, down.opens, 0.0});
  if (opens >= std::min({across.closes, down.closes, 1.0})) return std::nullopt;

  // It has entered the square-cornered box. Beside a corner, the rounding decides.
  const Vec2 entry = point + motion * opens;
  const Vec2 out = beyond(entry, half);
  if (radius > 0 && out.x > 0 && out.y > 0) {
    const Vec2 corner{std::copysign(half.x, entry.x), std::copysign(half.y, entry.y)};
    return circle_impact(point - corner, motion, radius, true);
  }

  if (across.opens > down.opens) return Impact{opens, {-sign_of(motion.x, 1), 0}};
  return Impact{opens, {0, -sign_of(motion.y, 1)}, across.opens == down.opens};
}

Approach closest_approach(const Shape& a, const Shape& b, Vec2 motion) {
  if (!a.is_circle() || !b.is_circle() || motion == Vec2{}) {
    return closest_approach(a, {motion}, b, {});
  }

  const double time = std::clamp(dot(b.center - a.center, motion) / dot(motion, motion), 0.0, 1.0);
  return {time, gap_between(a.moved(motion * time), b).distance};
}

}  // namespace kasuri
