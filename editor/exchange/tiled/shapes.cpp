#include "editor/exchange/tiled/shapes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "editor/exchange/tiled/geometry.hpp"
#include "editor/exchange/tiled/properties.hpp"
#include "shared/level/limits.hpp"

namespace kasuri::tiled {
namespace {

constexpr double thinnest_shape = 0.5;
constexpr double radius_of_a_line = 0.5;

/// `list` is an Element or a Value.
template <class List>
std::vector<Vec2> tiled_points(const List& list) {
  std::vector<Vec2> points;
  for (const List& point : list.items()) {
    points.push_back({point["x"].number(), point["y"].number()});
  }
  return points;
}

/// The first, the last, and others evenly between them.
std::vector<Vec2> thinned_points(std::vector<Vec2> points, std::size_t most, ImportNotes& notes,
                                 const std::string& where) {
  if (points.size() <= most) return points;

  notes.add(fmt::format("a shape with too many points keeps {} of them", most), where);
  for (std::size_t i = 0; i < most; ++i) {
    points[i] = points[i * (points.size() - 1) / (most - 1)];
  }
  points.resize(most);
  return points;
}

std::vector<Hitbox> hitboxes_through(std::vector<Vec2> points, bool closed, ImportNotes& notes,
                                     const std::string& where) {
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (closed && points.size() > 2) {
    points = thinned_points(std::move(points), limits::polygon_points, notes, where);
    if (is_simple_polygon(points)) return {{.polygon = std::move(points)}};

    notes.add("of a polygon that crosses itself, only the outline collides", where);
    if (points.back() != points.front()) points.push_back(points.front());
  }

  points = thinned_points(std::move(points), limits::hitboxes + 1, notes, where);
  std::vector<Hitbox> pieces;
  for (std::size_t i = 1; i < points.size(); ++i) {
    pieces.push_back({.radius = radius_of_a_line, .capsule = {points[i - 1], points[i]}});
  }
  return pieces;
}

/// Tiled rounds the shorter sides.
Hitbox capsule_within(Vec2 size) {
  const double radius = std::min(size.x, size.y) / 2;
  const Vec2 end = size / 2 - Vec2{radius, radius};
  if (end == Vec2{}) return {.radius = radius};
  return {.radius = radius, .capsule = {-end, end}};
}

Value tiled_shape(Vec2 position, Vec2 size, double rotation) {
  return Value::record({{"x", position.x},
                        {"y", position.y},
                        {"width", size.x},
                        {"height", size.y},
                        {"rotation", rotation},
                        {"visible", true}});
}

Value tiled_shape_around(Vec2 center, Vec2 size, double rotation) {
  return tiled_shape(center - rotated(size / 2, rotation), size, rotation);
}

Value shape_of_hitbox(const Hitbox& original, double turn, Vec2 stretch, Vec2 origin) {
  const Transform by = Transform::turn(turn).then(Transform::stretch(stretch));
  const Vec2 center = origin + by(original.offset);
  if (original.kind() == ShapeKind::circle) {
    return tiled_shape_around(center, stretch * (2 * *original.radius), 0).with("ellipse", true);
  }

  const Hitbox hitbox = transformed(original, by);
  if (hitbox.box) return tiled_shape_around(origin + hitbox.offset, *hitbox.box, hitbox.angle);
  if (hitbox.radius) {
    const Vec2 along = hitbox.capsule[1] - hitbox.capsule[0];
    return tiled_shape_around(center + hitbox.capsule[0] + along / 2,
                              Vec2{length(along), 0} + Vec2{2, 2} * *hitbox.radius,
                              tidy(turn_between(90, angle_of(along))))
        .with("capsule", true);
  }

  std::vector<Value> points;
  points.reserve(hitbox.polygon.size());
  for (const Vec2 point : hitbox.polygon) {
    points.push_back(Value::record({{"x", point.x}, {"y", point.y}}));
  }
  return tiled_shape(center, {}, 0).with("polygon", Value::list(std::move(points)));
}

}  // namespace

std::string_view shape_name(const Element& object) {
  for (const char* name : {"ellipse", "point", "capsule"}) {
    if (object[name].flag()) return name;
  }
  for (const char* name : {"polygon", "polyline", "text"}) {
    if (object.has(name)) return name;
  }

  // Before version 1.12, Tiled saves a capsule as the rectangle around it.
  const Value exported = json_property(object["properties"].peek(), placed_property).item(4);
  return exported.has("capsule") && exported.has("radius") ? "capsule" : "rectangle";
}

std::vector<Hitbox> shape_hitboxes(const Element& shape, const Transform& by, Vec2 origin,
                                   ImportNotes& notes, const std::string& where) {
  const std::string_view name = shape_name(shape);
  if (name == "text") return {};
  if (name == "polygon" || name == "polyline") {
    std::vector<Vec2> points = tiled_points(shape[name]);
    for (Vec2& point : points) {
      point = tidy(origin + by(point));
    }
    return hitboxes_through(std::move(points), name == "polygon", notes, where);
  }

  const Vec2 said{shape["width"].number(), shape["height"].number()};
  const Vec2 size{std::max(std::abs(said.x), thinnest_shape),
                  std::max(std::abs(said.y), thinnest_shape)};
  Hitbox hitbox = name == "ellipse"
                      ? transformed({.radius = 0.5}, Transform::stretch(size).then(by))
                  : name == "capsule" ? transformed(capsule_within(size), by)
                                      : transformed({.box = size}, by);
  if (name != "rectangle" && !hitbox.polygon.empty()) {
    notes.add("an ellipse becomes a polygon, true to a quarter of a pixel", where);
  }
  hitbox.offset += origin + by(said / 2);
  return {std::move(hitbox)};
}

std::optional<Value> exported_hitbox(const Element& shape) {
  // The first release wrote only the first five.
  const Value placed = json_property(shape["properties"].peek(), placed_property);
  const std::array keys{"x", "y", "width", "height"};
  bool same = placed.items().size() >= 5 &&
              same_when_saved(placed.item(5).number(), shape["rotation"].number());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    same = same && same_when_saved(placed.item(i).number(), shape[keys[i]].number());
  }
  same = same && std::ranges::equal(tiled_points(placed.item(6)), tiled_points(shape["polygon"]),
                                    [](Vec2 a, Vec2 b) { return same_when_saved(a, b); });
  return same ? std::optional(placed.item(4)) : std::nullopt;
}

Value collision_shapes(std::span<const Hitbox> hitboxes, const Value& written, Vec2 size,
                       Vec2 pixels, double upright_turn) {
  std::vector<Value> shapes;
  for (const Hitbox& hitbox : hitboxes) {
    const Value shape = shape_of_hitbox(hitbox, hitbox.upright ? upright_turn : 0,
                                        {pixels.x / size.x, pixels.y / size.y}, pixels / 2);

    Value exact = written.item(shapes.size());
    std::vector<Value> properties;
    for (const char* key : shape_property_keys) {
      if (!exact.has(key)) continue;
      properties.push_back(make_property(key, exact[key]));
      exact = exact.without(key);
    }
    properties.push_back(make_property(
        placed_property, Value::list({shape["x"], shape["y"], shape["width"], shape["height"],
                                      exact, shape["rotation"], shape["polygon"]})));

    shapes.push_back(shape.with("id", static_cast<int>(shapes.size()) + 1)
                         .with("name", exact["name"].text())
                         .with("properties", Value::list(std::move(properties))));
  }
  return Value::list(std::move(shapes));
}

}  // namespace kasuri::tiled
