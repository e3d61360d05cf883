#include "editor/document/hitbox_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "editor/document/number_text.hpp"
#include "editor/fit/trace.hpp"
#include "shared/level/limits.hpp"
#include "shared/level/pose.hpp"

namespace kasuri {
namespace {

double in_hundredths(double number) {
  // Adding 0 turns -0 into 0.
  return std::clamp(rounded_to(number, 0.01), -limits::coordinate, limits::coordinate) + 0.0;
}

Vec2 in_hundredths(Vec2 point) {
  return {in_hundredths(point.x), in_hundredths(point.y)};
}

double as_extent(double length) {
  return std::max(in_hundredths(length), 0.01);
}

/// With a capsule's or a polygon's points passed through `move`, unless that spoils the polygon.
template <class Move>
Value with_each_corner(const Value& hitbox, const Move& move) {
  std::vector<Vec2> corners = corners_of(hitbox);
  std::ranges::transform(corners, corners.begin(), move);
  return with_corners(hitbox, corners).value_or(hitbox);
}

}  // namespace

Hitbox to_hitbox(const Value& hitbox) {
  const Value list = Value::list({hitbox.is_record() ? hitbox : Value::record()});
  return parts_of(Value::record({{"size", Parts().size}, {"hitboxes", list}})).hitboxes.front();
}

Shape shape_of(const Value& hitbox) {
  return posed(Parts(), to_hitbox(hitbox), {});
}

std::string shape_name(ShapeKind kind) {
  if (kind == ShapeKind::circle) return "Circle";
  if (kind == ShapeKind::box) return "Box";
  return kind == ShapeKind::capsule ? "Capsule" : "Polygon";
}

std::string measures_of(const Hitbox& hitbox) {
  if (hitbox.outline) return fmt::format("{} points", hitbox.polygon.size());
  if (hitbox.box) {
    const std::string sides =
        short_number(hitbox.box->x) + " \u00d7 " + short_number(hitbox.box->y);
    return hitbox.angle == 0 ? sides : sides + " at " + short_number(hitbox.angle) + "\u00b0";
  }

  std::string radius = "radius " + short_number(hitbox.radius.value_or(0));
  if (hitbox.capsule.empty()) return radius;
  return short_number(rounded_to(length(hitbox.capsule[1] - hitbox.capsule[0]), 0.1)) + " long, " +
         radius;
}

Vec2 center_of(const Value& hitbox) {
  const std::vector<Vec2> corners = corners_of(hitbox);
  const double area = corners.size() < 3 ? 0 : signed_area(corners);
  if (area == 0) return shape_of(hitbox).center;

  Vec2 sum;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 next = corners[(i + 1) % corners.size()];
    sum += (corners[i] + next) * cross(corners[i], next);
  }
  return sum / (6 * area);
}

Value circle_hitbox(Vec2 center, double radius) {
  return with_offset(Value::record({{"radius", as_extent(radius)}}), center);
}

Value capsule_hitbox(Vec2 from, Vec2 to, double radius) {
  return Value::record({{"capsule", Value::list({in_hundredths(from), in_hundredths(to)})},
                        {"radius", as_extent(radius)}});
}

Value box_hitbox(Vec2 center, Vec2 size, double angle) {
  angle = in_hundredths(turn_between(0, angle));
  if (std::abs(angle) == 90) size = {size.y, size.x};

  Value box = Value::record({{"box", Vec2{as_extent(size.x), as_extent(size.y)}}});
  if (std::fmod(angle, 90) != 0) box = box.with("angle", angle);
  return with_offset(box, center);
}

std::optional<Value> polygon_hitbox(const std::vector<Vec2>& points) {
  std::vector<Vec2> rounded;
  rounded.reserve(points.size());
  for (const Vec2 point : points) {
    rounded.push_back(in_hundredths(point));
  }
  if (std::ssize(rounded) > limits::polygon_points || !is_simple_polygon(rounded)) return {};
  return Value::record({{"polygon", Value::list({rounded.begin(), rounded.end()})}});
}

Value with_offset(const Value& hitbox, Vec2 offset) {
  offset = in_hundredths(offset);
  return offset == Vec2() ? hitbox.without("offset") : hitbox.with("offset", offset);
}

std::vector<Vec2> corners_of(const Value& hitbox) {
  const Hitbox read = to_hitbox(hitbox);
  std::vector<Vec2> corners = read.outline ? read.polygon : read.capsule;
  for (Vec2& corner : corners) {
    corner += read.offset;
  }
  return corners;
}

std::optional<Value> with_corners(const Value& hitbox, const std::vector<Vec2>& corners) {
  const Vec2 offset = hitbox["offset"].pair().value_or(Vec2());
  std::vector<Vec2> points;
  points.reserve(corners.size());
  for (const Vec2 corner : corners) {
    points.push_back(in_hundredths(corner - offset));
  }

  if (hitbox.has("polygon")) {
    const std::optional<Value> polygon = polygon_hitbox(points);
    return polygon ? std::optional(hitbox.with("polygon", (*polygon)["polygon"])) : std::nullopt;
  }
  if (points.size() != 2) return std::nullopt;
  return hitbox.with("capsule", Value::list({points[0], points[1]}));
}

Value moved_hitbox(const Value& hitbox, Vec2 by) {
  return by == Vec2() ? hitbox : with_offset(hitbox, hitbox["offset"].pair().value_or(Vec2()) + by);
}

Value turned_hitbox(const Value& hitbox, Vec2 pivot, double degrees) {
  if (degrees == 0) return hitbox;

  const auto turn = [&](Vec2 point) { return pivot + rotated(point - pivot, degrees); };
  const Hitbox read = to_hitbox(hitbox);
  if (read.box) {
    return with_shape_of(hitbox, box_hitbox(turn(read.offset), *read.box, read.angle + degrees));
  }
  if (read.kind() == ShapeKind::circle) return with_offset(hitbox, turn(read.offset));
  return with_each_corner(hitbox, turn);
}

Value scaled_hitbox(const Value& hitbox, Vec2 factors) {
  const Hitbox read = to_hitbox(hitbox);
  const Vec2 offset = scaled(read.offset, factors);
  if (read.box) {
    // A turned box stays a box, with each side as long as the scaling makes it.
    const Vec2 across = scaled(rotated({read.box->x, 0}, read.angle), factors);
    const Vec2 down = scaled(rotated({0, read.box->y}, read.angle), factors);
    const double angle = factors.x * factors.y < 0 ? -read.angle : read.angle;
    return with_shape_of(hitbox, box_hitbox(offset, {length(across), length(down)}, angle));
  }

  std::vector<Vec2> corners = corners_of(hitbox);
  for (Vec2& corner : corners) {
    corner = scaled(corner, factors);
  }
  Value result = with_offset(hitbox, offset);
  if (!corners.empty()) result = with_corners(result, corners).value_or(hitbox);
  if (!hitbox["radius"].is_number()) return result;

  const double factor = std::min(std::abs(factors.x), std::abs(factors.y));
  return result.with("radius", as_extent(hitbox["radius"].number() * factor));
}

Value reshaped_hitbox(const Value& hitbox, ShapeKind kind) {
  const Hitbox read = to_hitbox(hitbox);
  if (read.kind() == kind && !hitbox.members().empty()) {
    // A hitbox with the keys of two shapes is mended by choosing the one that counts.
    if (read.outline) return hitbox.without("radius").without("box").without("capsule");
    return read.box ? hitbox : hitbox.without("box");
  }

  const Shape shape = shape_of(hitbox);
  const Vec2 half = shape.half + Vec2{shape.radius, shape.radius};
  const double least = std::min(half.x, half.y);
  const auto at = [&](Vec2 point) { return shape.center + rotated_to(point, shape.up); };

  if (kind == ShapeKind::circle) return with_shape_of(hitbox, circle_hitbox(shape.center, least));
  if (kind == ShapeKind::box) {
    return with_shape_of(hitbox, box_hitbox(shape.center, half * 2, angle_of(shape.up)));
  }
  if (kind == ShapeKind::capsule) {
    // A capsule as long as it is thick would be a circle, with both ends under one grip.
    const double radius = half.x == half.y ? least / 2 : least;
    const Vec2 end = half.x >= half.y ? Vec2{half.x - radius, 0} : Vec2{0, half.y - radius};
    return with_shape_of(hitbox, capsule_hitbox(at(-end), at(end), radius));
  }

  std::vector<Vec2> points = points_of(shape);
  if (!read.box) {
    points.clear();
    for (int corner = 0; corner < 8; ++corner) {
      const Vec2 way = direction(22.5 + 45 * corner);
      points.push_back(at(way * shape.radius + Vec2{std::copysign(shape.half.x, way.x), 0}));
    }
  }
  const std::optional<Value> polygon = polygon_hitbox(points);
  return polygon ? with_shape_of(hitbox, *polygon) : hitbox;
}

}  // namespace kasuri
