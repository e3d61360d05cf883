#include "editor/lab/resize.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "shared/level/fields.hpp"
#include "shared/level/limits.hpp"

namespace kasuri {
namespace {

/// The line that a side of a clockwise polygon lies on.
struct SideLine {
  Vec2 outward;
  double offset = 0;

  Vec2 along() const { return {-outward.y, outward.x}; }
};

bool are_parallel(const SideLine& a, const SideLine& b) {
  return std::abs(cross(a.outward, b.outward)) < 1e-9;
}

/// Lines that each meet the next at a corner, and that move outward together.
struct SideLines {
  std::vector<SideLine> all;

  const SideLine& at(std::size_t i) const { return all[i % all.size()]; }

  /// Where line `i` starts.
  Vec2 corner(std::size_t i, double by) const {
    const SideLine& a = at(i + all.size() - 1);
    const SideLine& b = at(i);
    return (a.along() * (b.offset + by) - b.along() * (a.offset + by)) /
           cross(a.outward, b.outward);
  }

  double length_of(std::size_t i, double by) const {
    return dot(corner(i + 1, by) - corner(i, by), at(i).along());
  }

  /// Takes out a side of no length. If the sides that this brings together are parallel, they are
  /// one side, or the two edges of a blade that has worn away, and the shorter goes as well.
  void drop(std::size_t i, double by) {
    const std::size_t before = (i + all.size() - 1) % all.size();
    const std::size_t after = (i + 1) % all.size();
    std::vector<std::size_t> going{i};
    if (are_parallel(all[before], all[after])) {
      going.push_back(length_of(before, by) < length_of(after, by) ? before : after);
    }

    std::ranges::sort(going, std::greater());
    for (const std::size_t index : going) {
      all.erase(all.begin() + static_cast<std::ptrdiff_t>(index));
    }
  }
};

SideLines side_lines_of(std::span<const Vec2> points, bool blunts_tips) {
  const std::shared_ptr<const Polygon> polygon = make_polygon(points);
  const std::vector<Vec2> corners = points_of(Shape::of(polygon));

  SideLines lines;
  Vec2 before = with_length(corners.front() - corners.back(), 1);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 along = with_length(corners[(i + 1) % corners.size()] - corners[i], 1);
    if (blunts_tips && cross(before, along) > 0 && dot(before, along) < -0.5) {
      const Vec2 tip = with_length(before - along, 1);
      lines.all.push_back({tip, dot(tip, corners[i])});
    }
    const Vec2 outward{along.y, -along.x};
    if (lines.all.empty() || !are_parallel(lines.all.back(), {outward})) {
      lines.all.push_back({outward, dot(outward, corners[i])});
    }
    before = along;
  }
  return lines;
}

}  // namespace

std::vector<Measure> measures_of(const Hitbox& hitbox, const Place& place) {
  if (hitbox.kind() == ShapeKind::polygon) return {{"outline", place / "polygon"}};
  if (hitbox.kind() != ShapeKind::box) return {{"radius", place / "radius"}};
  return {{"width", place / "box" / 0}, {"height", place / "box" / 1}};
}

bool is_outline(const Place& place) {
  return !place.empty() && place.steps.back().key == "polygon" &&
         field_at(place) == field_at(Place() / "types" / "any" / "hitboxes" / 0 / "polygon");
}

std::optional<std::vector<Vec2>> grown_polygon(std::span<const Vec2> points, double by) {
  if (!is_simple_polygon(points)) return std::nullopt;
  if (by == 0) return std::vector<Vec2>(points.begin(), points.end());

  // A side's length changes evenly, so this goes from one side that vanishes to the next.
  SideLines lines = side_lines_of(points, by > 0);
  for (double reached = 0; lines.all.size() >= 3;) {
    std::optional<std::pair<double, std::size_t>> first;
    for (std::size_t i = 0; i < lines.all.size(); ++i) {
      const double at_end = lines.length_of(i, by);
      if (at_end > 1e-6) continue;

      const double now = lines.length_of(i, reached);
      const double share = now <= 1e-6 ? 0 : now / (now - at_end);
      if (!first || share < first->first) first = {share, i};
    }
    if (!first) break;

    reached += (by - reached) * first->first;
    lines.drop(first->second, reached);
  }

  std::vector<Vec2> grown;
  for (std::size_t i = 0; i < lines.all.size() && lines.all.size() >= 3; ++i) {
    const Vec2 corner = lines.corner(i, by) * 1000;
    if (!(length(corner) < limits::coordinate * 1000)) return std::nullopt;
    grown.push_back({std::round(corner.x) / 1000 + 0.0, std::round(corner.y) / 1000 + 0.0});
  }

  const double area = signed_area(grown);
  const bool is_sound = area > 0 && (area > std::abs(signed_area(points))) == (by > 0) &&
                        std::ssize(grown) <= limits::polygon_points && is_simple_polygon(grown);
  return is_sound ? std::optional(std::move(grown)) : std::nullopt;
}

std::optional<Value> grown_outline(const Value& polygon, double by) {
  std::vector<Vec2> points;
  for (const Value& point : polygon.items()) {
    points.push_back(point.pair().value_or(Vec2{}));
  }
  const std::optional<std::vector<Vec2>> grown = grown_polygon(points, by);
  if (!grown) return std::nullopt;
  return Value::list(std::vector<Value>(grown->begin(), grown->end()));
}

double feasible_growth(const Value& polygon, double by) {
  if (grown_outline(polygon, by)) return by;

  double feasible = 0;
  for (int halvings = 1; halvings <= 8; ++halvings) {
    const double tried = std::trunc((feasible + std::ldexp(by, -halvings)) * 10) / 10;
    if (grown_outline(polygon, tried)) feasible = tried;
  }
  return feasible;
}

std::optional<Level> with_measure(const Level& level, const Place& place, double value) {
  if (!is_outline(place)) return with_effective_value(level, place, value);

  const std::optional<Value> grown =
      grown_outline(effective_value(level, place).value_or(Value()), value);
  if (!grown) return std::nullopt;
  return with_effective_value(level, place, *grown);
}

std::vector<Place> on_other_frames(const Level& level, const Place& measure) {
  // A place on a frame ends in frames/N/hitboxes/N/radius, or in one more step for a box.
  const std::size_t tail = !measure.empty() && measure.steps.back().index ? 2 : 1;
  if (measure.steps.size() < tail + 6) return {};
  const std::size_t depth = measure.steps.size() - tail;
  if (measure.steps[depth - 4].key != "frames") return {};

  const Place frames{{measure.steps.begin(), measure.steps.begin() + std::ptrdiff_t(depth - 3)}};
  const Value all = effective_value(level, frames).value_or(Value());
  const std::size_t own_frame = measure.steps[depth - 3].index.value_or(0);
  const std::size_t position = measure.steps[depth - 1].index.value_or(0);
  const std::string name = all.item(own_frame)["hitboxes"].item(position)["name"].text();
  const Place within = measure.after(depth);

  std::vector<Place> places;
  for (std::size_t frame = 0; frame < all.items().size(); ++frame) {
    const std::span<const Value> hitboxes = all.item(frame)["hitboxes"].items();
    for (std::size_t i = 0; i < hitboxes.size() && frame != own_frame; ++i) {
      const bool is_same = hitboxes[i]["name"].text() == name && (!name.empty() || i == position);
      if (is_same && find_at(hitboxes[i], within) != nullptr) {
        places.push_back(frames / frame / "hitboxes" / i / within);
      }
    }
  }
  return places;
}

}  // namespace kasuri
