#include "editor/exchange/tiled/hitboxes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "editor/exchange/tiled/geometry.hpp"

namespace kasuri::tiled {
namespace {

constexpr double unseen_distortion = 0.5;
constexpr double thinnest_hitbox = 0.001;

/// How far the shorter of two sides leans along the longer.
double lean_between(Vec2 a, Vec2 b) {
  return std::abs(dot(a, b)) / std::max({length(a), length(b), thinnest_hitbox});
}

void set_box_from_sides(Hitbox& hitbox, Vec2 across, Vec2 down) {
  const double angle = length(across) >= length(down) ? angle_of(across) - 90 : angle_of(down);

  // Half a turn changes nothing, and a quarter only swaps the sides.
  hitbox.angle = tidy(turn_between(0, 2 * angle) / 2);
  hitbox.box = {std::max(length(across), thinnest_hitbox), std::max(length(down), thinnest_hitbox)};
  if (std::abs(hitbox.angle) != 90) return;

  hitbox.angle = 0;
  std::swap(hitbox.box->x, hitbox.box->y);
}

void set_polygon_from_corners(Hitbox& hitbox, const Transform& by) {
  std::vector<Vec2> points = corners_of(hitbox, std::max(length(by.across), length(by.down)));
  Rect bounds{by(points.front()), by(points.front())};
  for (Vec2& point : points) {
    point = tidy(by(point));
    bounds = bounds.united({point, point});
  }

  hitbox = {.offset = hitbox.offset,
            .category = hitbox.category,
            .vulnerability = hitbox.vulnerability,
            .name = hitbox.name,
            .upright = hitbox.upright};
  if (is_simple_polygon(points)) {
    hitbox.polygon = std::move(points);
    return;
  }

  // It is squeezed so flat that its points run together.
  hitbox.offset += bounds.center();
  set_box_from_sides(hitbox, {bounds.size().x, 0}, {0, bounds.size().y});
}

Value points_value(const std::vector<Vec2>& points) {
  std::vector<Value> list;
  list.reserve(points.size());
  for (const Vec2 point : points) {
    list.emplace_back(tidy(point));
  }
  return Value::list(std::move(list));
}

}  // namespace

std::vector<Vec2> corners_of(const Hitbox& hitbox, double zoom) {
  if (!hitbox.polygon.empty()) return hitbox.polygon;
  if (hitbox.box) return points_of(Shape::box({}, *hitbox.box).turned({}, direction(hitbox.angle)));

  // The side of a polygon of n points lies about r * (pi / n)^2 / 2 within its circle.
  const double radius = hitbox.radius.value_or(1);
  const double wanted = std::numbers::pi * std::sqrt(2 * radius * zoom);
  const int in_a_half = 2 * static_cast<int>(std::clamp(std::ceil(wanted / 4), 3.0, 64.0));
  const std::vector<Vec2> ends = hitbox.capsule.empty() ? std::vector<Vec2>(2) : hitbox.capsule;

  std::vector<Vec2> points;
  double from = angle_of(ends[0] - ends[1]) - 90;
  for (const Vec2 end : ends) {
    for (int i = ends[0] == ends[1] ? 1 : 0; i <= in_a_half; ++i) {
      points.push_back(end + direction(from + 180.0 * i / in_a_half) * radius);
    }
    from += 180;
  }
  return points;
}

Hitbox transformed(Hitbox hitbox, const Transform& by, Circles circles) {
  hitbox.offset = by(hitbox.offset);

  if (hitbox.box) {
    const Vec2 across = by(rotated({hitbox.box->x, 0}, hitbox.angle));
    const Vec2 down = by(rotated({0, hitbox.box->y}, hitbox.angle));
    if (lean_between(across, down) <= unseen_distortion) {
      set_box_from_sides(hitbox, across, down);
      return hitbox;
    }
  } else if (hitbox.radius) {
    const double unevenness =
        std::max(std::abs(length(by.across) - length(by.down)), lean_between(by.across, by.down));
    if (circles == Circles::stay_round || 2 * *hitbox.radius * unevenness <= unseen_distortion) {
      const double area = std::abs(by.across.x * by.down.y - by.across.y * by.down.x);
      hitbox.radius = std::max(*hitbox.radius * std::sqrt(area), thinnest_hitbox);
      std::ranges::transform(hitbox.capsule, hitbox.capsule.begin(), by);
      return hitbox;
    }
  }
  set_polygon_from_corners(hitbox, by);
  return hitbox;
}

bool is_of_rules_1(const Hitbox& hitbox) {
  return hitbox.polygon.empty() && hitbox.capsule.empty() && hitbox.angle == 0;
}

Value hitbox_value(const Hitbox& hitbox) {
  std::vector<Member> members;
  if (!hitbox.name.empty()) members.push_back({"name", hitbox.name});
  if (!hitbox.capsule.empty()) members.push_back({"capsule", points_value(hitbox.capsule)});
  if (hitbox.radius) members.push_back({"radius", tidy(*hitbox.radius)});
  if (hitbox.box) members.push_back({"box", tidy(*hitbox.box)});
  if (hitbox.angle != 0) members.push_back({"angle", hitbox.angle});
  if (!hitbox.polygon.empty()) members.push_back({"polygon", points_value(hitbox.polygon)});
  if (tidy(hitbox.offset) != Vec2{}) members.push_back({"offset", tidy(hitbox.offset)});
  if (hitbox.upright) members.push_back({"upright", true});
  if (!hitbox.category.empty()) members.push_back({"category", hitbox.category});
  if (hitbox.vulnerability != 1) members.push_back({"vulnerability", hitbox.vulnerability});
  return Value::record(std::move(members));
}

Value hitboxes_value(const std::vector<Hitbox>& hitboxes) {
  std::vector<Value> list(hitboxes.size());
  std::ranges::transform(hitboxes, list.begin(), hitbox_value);
  return Value::list(std::move(list));
}

Value stretched_keys(const Value& record, const Parts& parts, Vec2 stretch, Circles circles) {
  const auto stretched = [&](std::vector<Hitbox> hitboxes) {
    for (Hitbox& hitbox : hitboxes) {
      hitbox = transformed(hitbox, Transform::stretch(stretch), circles);
    }
    return hitboxes_value(hitboxes);
  };

  Value keys = Value::record({{"hitboxes", stretched(parts.hitboxes)}});
  for (const auto& [name, clip] : parts.clips) {
    const Value& written = record["clips"][name];
    std::vector<Value> frames(written["frames"].items().begin(), written["frames"].items().end());
    bool has_keys = false;
    for (std::size_t i = 0; i < std::min(frames.size(), clip.frames.size()); ++i) {
      if (!clip.frames[i].hitboxes) continue;
      frames[i] = frames[i].with("hitboxes", stretched(*clip.frames[i].hitboxes));
      has_keys = true;
    }
    if (!has_keys) continue;

    const Value clips = (keys.has("clips") ? keys : record)["clips"];
    keys = keys.with("clips",
                     clips.with(name, written.with("frames", Value::list(std::move(frames)))));
  }
  return keys;
}

}  // namespace kasuri::tiled
