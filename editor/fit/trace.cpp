#include "editor/fit/trace.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include "editor/fit/fit.hpp"
#include "editor/fit/polygon_trace.hpp"

namespace kasuri {
namespace {

Value with_offset(const Value& hitbox, Vec2 offset) {
  return offset == Vec2{} ? hitbox : hitbox.with("offset", offset);
}

Value list_of_points(const std::vector<Vec2>& points) {
  return Value::list(std::vector<Value>(points.begin(), points.end()));
}

Traced tidy_box(const Shape& box, double step) {
  const double angle = snapped(turn_between(0, angle_of(box.up)), 1);
  Rect edges = Rect::around(snapped(box.center, step), snapped(box.half, step / 2));
  if (angle == 0) {
    edges = {snapped(box.center - box.half, step), snapped(box.center + box.half, step)};
  }

  const Vec2 size{std::max(edges.size().x, step), std::max(edges.size().y, step)};
  Value hitbox = Value::record({{"box", size}});
  if (angle != 0) hitbox = hitbox.with("angle", angle);
  return {with_offset(hitbox, edges.center()), {edges.center(), size / 2, 0, direction(angle)}};
}

Traced tidy_convex(const Shape& shape, ShapeKind kind, double step) {
  if (kind == ShapeKind::box) return tidy_box(shape, step);

  const double radius = std::max(snapped(shape.radius, step), step);
  if (kind == ShapeKind::circle) {
    const Vec2 center = snapped(shape.center, step);
    return {with_offset(Value::record({{"radius", radius}}), center),
            Shape::circle(center, radius)};
  }

  // Its ends stay apart, so that each can be dragged.
  const Vec2 arm = rotated_to({std::max(shape.half.x, step), 0}, shape.up);
  const std::vector ends{snapped(shape.center - arm, step), snapped(shape.center + arm, step)};
  return {Value::record({{"capsule", list_of_points(ends)}, {"radius", radius}}),
          Shape::capsule(ends[0], ends[1], radius)};
}

Shape inflated(Shape shape, double by) {
  if (shape.radius > 0) {
    shape.radius = std::max(shape.radius + by, 1e-3);
  } else {
    shape.half = {std::max(shape.half.x + by, 1e-3), std::max(shape.half.y + by, 1e-3)};
  }
  return shape;
}

}  // namespace

Tracer::Tracer(const Silhouette& silhouette)
    : art_(silhouette.empty() ? nullptr : std::make_shared<const TracedArt>(silhouette.mask)) {}

std::optional<Traced> Tracer::trace(ShapeKind kind, const TraceSettings& settings) {
  if (!art_) return std::nullopt;

  // Art that is all blade has no inside to retreat to.
  const bool has_inside = art_->greatest_depth > art_->rim();
  const double forgiving = std::clamp(settings.forgiving, 0.0, has_inside ? 1.0 : 0.5);
  if (kind == ShapeKind::polygon) {
    const auto most = static_cast<std::size_t>(std::clamp(settings.most_points, 3, 1000));
    const std::vector<Vec2> points = traced_polygon(*art_, most, forgiving);
    return Traced{Value::record({{"polygon", list_of_points(points)}}),
                  Shape::of(make_polygon(points))};
  }

  const bool stays_upright = kind == ShapeKind::box && !settings.may_turn;
  std::optional<ConvexRange>& range = ranges_[stays_upright ? 3 : static_cast<std::size_t>(kind)];
  if (!range) range = convex_range(*art_, kind, !stays_upright);

  // Rounding must not break the promise at either end of the range.
  const Shape exact = range->at(forgiving);
  const double give = std::max(art_->step / 4, art_->extent / 2048);
  Traced traced = tidy_convex(exact, kind, art_->step);
  for (int tries = 1; tries <= 64; ++tries) {
    const bool is_small = forgiving == 0 && !covers(traced.shape, *art_);
    const bool is_large = forgiving == 1 && !lies_inside(traced.shape, *art_);
    if (!is_small && !is_large) break;
    traced = tidy_convex(inflated(exact, tries * (is_small ? give : -give)), kind, art_->step);
  }
  return traced;
}

std::optional<Value> plain_hitbox_for(const Silhouette& silhouette) {
  if (silhouette.empty()) return std::nullopt;

  Tracer tracer(silhouette);
  const Traced circle = *tracer.trace(ShapeKind::circle);
  const Traced box = *tracer.trace(ShapeKind::box, {.may_turn = false});
  const auto match = [&](const Traced& traced) {
    return fit_of(silhouette, std::span(&traced.shape, 1)).match;
  };
  return match(circle) > match(box) ? circle.hitbox : box.hitbox;
}

Value with_shape_of(const Value& hitbox, const Value& traced) {
  Value rest = hitbox;
  bool is_same = true;
  for (const char* key : {"radius", "box", "angle", "capsule", "polygon", "offset"}) {
    is_same = is_same && hitbox[key] == traced[key];
    rest = rest.without(key);
  }

  // Keys in another order would count as an edit.
  return is_same ? hitbox : overridden(traced, rest);
}

}  // namespace kasuri
