#include "shared/geometry/shape.hpp"

#include <limits>

// Each test takes `a` as a point, against `b` grown by `a`: a box with rounded corners.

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

/// A point outside a circle at the origin.
std::optional<Impact> circle_impact(Vec2 point, Vec2 motion, double radius, bool corner) {
  const double closing = -dot(point, motion);
  if (closing <= 0) return std::nullopt;

  const double outside = dot(point, point) - radius * radius;
  const double discriminant = closing * closing - dot(motion, motion) * outside;
  if (discriminant <= 0) return std::nullopt;

  const double time = std::max(0.0, outside / (closing + std::sqrt(discriminant)));
  if (time >= 1) return std::nullopt;
  return Impact{time, with_length(point + motion * time, 1), corner};
}

}  // namespace

bool overlaps(const Shape& a, const Shape& b) {
  const Vec2 out = beyond(a.center - b.center, a.half + b.half);
  const double radius = a.radius + b.radius;
  if (radius == 0) return out.x < 0 && out.y < 0;

  const Vec2 nearest{std::max(out.x, 0.0), std::max(out.y, 0.0)};
  return dot(nearest, nearest) < radius * radius;
}

bool center_touches(const Shape& who, const Shape& other) {
  const Vec2 apart = who.center - other.center;
  return std::abs(apart.y) < who.reach().y + other.reach().y && std::abs(apart.x) < other.reach().x;
}

Gap gap_between(const Shape& a, const Shape& b) {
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
  const auto at = [&](double time) {
    return Approach{time, gap_between(a.moved(motion * time), b).distance};
  };
  if (motion == Vec2{}) return at(0);
  if (a.is_circle() && b.is_circle()) {
    return at(std::clamp(dot(b.center - a.center, motion) / dot(motion, motion), 0.0, 1.0));
  }

  // The distance to a convex shape is convex along a line, so thirds can be ruled out.
  double early = 0;
  double late = 1;
  for (int round = 0; round < 48; ++round) {
    const double third = (late - early) / 3;
    if (at(early + third).distance <= at(late - third).distance) {
      late -= third;
    } else {
      early += third;
    }
  }
  return at(late == 1 ? late : early);
}

}  // namespace kasuri
