#include "editor/tools/handles/grips.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include <array>
#include "editor/document/number_text.hpp"
#include "editor/document/zones.hpp"
#include "editor/tools/handles/child_grips.hpp"
#include "editor/tools/handles/hitbox_grips.hpp"
#include "editor/tools/snap.hpp"
#include "shared/geometry/angle.hpp"
#include "shared/level/limits.hpp"

namespace kasuri {
namespace {

// In screen pixels, before the interface's scale.

constexpr double divider_lift = 8;
constexpr double arrow_start = 26;
constexpr double arrow_per_speed = 9;
constexpr double extend_gap = 22;

Vec2 leg_start(const Path& path, std::size_t point) {
  return point == 0 ? Vec2() : path.points[point - 1].to;
}

Vec2 leg_middle(const Path& path, std::size_t point) {
  const Vec2 straight = lerp(leg_start(path, point), path.points[point].to, 0.5);
  return lerp(straight, path.points[point].via.value_or(straight), 0.5);
}

void add_divider_grips(const Shown& shown, std::vector<TuningGrip>& grips) {
  const std::vector<Zone>& zones = shown.parts.zones;
  const Rect bar = shown.screen_bounds();

  double sum = 0;
  for (const Zone& zone : zones) {
    sum += zone.weight;
  }

  double passed = 0;
  for (std::size_t i = 0; i + 1 < zones.size(); ++i) {
    passed += zones[i].weight;
    const Vec2 root{bar.min.x + bar.size().x * passed / sum, bar.min.y};
    const Vec2 lifted = root - Vec2{0, divider_lift * shown.ui_scale};
    grips.push_back({GripKind::divider, i, shown.tilted(lifted), shown.tilted(root)});
  }
}

void add_path_grips(const Shown& shown, const Path& path, std::vector<TuningGrip>& grips) {
  const auto add = [&](GripKind kind, std::size_t index, Vec2 at) {
    const Vec2 screen = shown.view.to_screen(shown.home + at);
    grips.push_back({kind, index, screen, screen});
  };
  for (std::size_t i = 0; i < path.points.size(); ++i) {
    add(GripKind::point, i, path.points[i].to);
    add(GripKind::bend, i, leg_middle(path, i));
  }

  const std::size_t count = path.points.size();
  const Vec2 end = leg_start(path, count);
  Vec2 onward =
      count == 0 ? Vec2() : end - path.points.back().via.value_or(leg_start(path, count - 1));
  if (onward == Vec2()) onward = {0, 1};

  add(GripKind::extend, count, end);
  grips.back().screen += with_length(onward, extend_gap * shown.ui_scale);
}

Retune dragged_divider(const Shown& shown, const TuningGrip& grip, Vec2 moved, const Pointer& to) {
  const Rect bar = shown.screen_bounds();
  const double width = std::max(bar.size().x, 1.0);
  const Vec2 along = rotated_to({1, 0}, body_up(shown.parts, shown.pose));
  const double free =
      dot(grip.root + moved * shown.view.zoom - shown.tilted(bar.min), along) / width;
  const double position =
      to.ctrl ? rounded_to(free, 0.001) : snapped_divider(free, std::min(0.012, 2.5 / width));

  return [index = grip.index, position, both = to.shift](const Value& zones) {
    return with_divider(zones, index, position, both);
  };
}

Retune dragged_velocity(const Shown& shown, const TuningGrip& grip, Vec2 moved, const Pointer& to) {
  const Vec2 arrow = (grip.screen + moved * shown.view.zoom - grip.root) / shown.ui_scale;
  const double speed =
      std::clamp((length(arrow) - arrow_start) / arrow_per_speed, 0.0, limits::speed);

  const Vec2 velocity =
      to.shift
          ? on_steps(direction(rounded_to(angle_of(arrow), 15)) * rounded_to(speed, 0.1), 0.001)
          : on_steps(with_length(arrow, speed), to.ctrl ? 0.01 : 0.1);
  return [velocity](const Value&) { return Value(velocity); };
}

Retune dragged_path(const Path& path, const TuningGrip& grip, Vec2 moved, const Pointer& from,
                    const Pointer& to) {
  const std::size_t index = grip.index;
  const double step = to.ctrl ? 0.1 : 1;

  if (grip.kind == GripKind::point) {
    const Vec2 at = on_steps(path.points[index].to + (to.shift ? axis_locked(moved) : moved), step);
    return [=](const Value& old) {
      if (index >= old["points"].items().size()) return old;
      return with_at(old, Place() / "points" / index / "to", at);
    };
  }

  const Vec2 middle = on_steps(leg_middle(path, index) + moved, step);
  if (!from.shift) return [=](const Value& old) { return with_path_bend(old, index, middle); };

  return [=](const Value& old) {
    std::vector<Value> points(old["points"].items().begin(), old["points"].items().end());
    if (index >= points.size()) return old;

    points[index] = points[index].without("via");
    points.insert(points.begin() + static_cast<std::ptrdiff_t>(index),
                  Value::record({{"to", middle}}));
    const Value longer = old.with("points", Value::list(std::move(points)));
    const double loop_from = old["loop_from"].number();
    return loop_from > static_cast<double>(index) ? longer.with("loop_from", loop_from + 1)
                                                  : longer;
  };
}

}  // namespace

Rect Shown::screen_bounds() const {
  return view.to_screen(body_bounds(parts, pose));
}

Vec2 Shown::tilted(Vec2 screen) const {
  const Vec2 pivot = view.to_screen(pose.at);
  return pivot + rotated_to(screen - pivot, body_up(parts, pose));
}

Vec2 on_steps(Vec2 v, double step) {
  return {rounded_to(v.x, step), rounded_to(v.y, step)};
}

std::string pair_text(Vec2 pair, std::string_view between) {
  return fmt::format("{}{}{}", short_number(pair.x), between, short_number(pair.y));
}

std::vector<TuningGrip> grips_of(const Shown& shown) {
  const Parts& parts = shown.parts;
  std::vector<TuningGrip> grips;
  add_hitbox_grips(shown, grips);
  add_divider_grips(shown, grips);
  add_child_grips(shown, grips);
  if (!shown.placed) return grips;

  if (parts.velocity != Vec2()) {
    const Vec2 root = shown.view.to_screen(shown.pose.at);
    const double arrow = (arrow_start + arrow_per_speed * length(parts.velocity)) * shown.ui_scale;
    grips.push_back({GripKind::velocity, 0, root + with_length(parts.velocity, arrow), root});
  }
  if (parts.path) add_path_grips(shown, *parts.path, grips);
  if (parts.wave && parts.wave->count > 1 && parts.wave->step != Vec2()) {
    const Vec2 second = shown.view.to_screen(shown.home + parts.wave->step);
    grips.push_back({GripKind::step, 0, second, second});
  }
  return grips;
}

Place place_of(const Shown& shown, const TuningGrip& grip) {
  const GripKind kind = grip.kind;
  if (is_on_child(kind)) return shown.family[grip.index].place();
  if (kind == GripKind::velocity) return Place() / "velocity";
  if (kind > GripKind::velocity) return Place() / (kind == GripKind::step ? "wave" : "path");

  const Place place =
      kind == GripKind::divider
          ? Place() / "zones"
          : hitbox_place(shown.parts, hitboxes_of(shown.parts, shown.pose).first + grip.index);
  for (const Place& change : shown.changes) {
    if (change.steps.back().key == place.steps.front().key) return change.parent() / place;
  }

  const auto phase = phase_that_set(shown.parts, shown.phase, place.steps.front().key);
  return phase ? Place() / "phases" / *phase / "set" / place : place;
}

std::string name_of(GripKind kind) {
  constexpr std::array names{"Radius",    "Box width",    "Box height",    "Polygon size",
                             "Box angle", "Hitbox point", "Hitbox offset", "Zone divider",
                             "Velocity",  "Path point",   "Path curve",    "New path point",
                             "Wave step", "Joint",        "Pivot",         "Angle"};
  return names.at(static_cast<std::size_t>(kind));
}

std::string value_text(const Shown& shown, const TuningGrip& grip) {
  const Parts& parts = shown.parts;
  const std::size_t i = grip.index;
  if (is_on_child(grip.kind)) {
    return i < shown.family.size() ? child_value_text(shown.family[i], grip.kind) : "";
  }
  if (grip.kind <= GripKind::offset) {
    const std::span<const Hitbox> hitboxes = hitboxes_of(parts, shown.pose).hitboxes;
    return i < hitboxes.size() ? hitbox_value_text(hitboxes[i], grip) : "";
  }

  if (grip.kind == GripKind::divider && i + 1 < parts.zones.size()) {
    double sum = 0;
    for (const Zone& zone : parts.zones) {
      sum += zone.weight;
    }
    return fraction_text(parts.zones[i].weight / sum) + " | " +
           fraction_text(parts.zones[i + 1].weight / sum);
  }

  if (grip.kind == GripKind::velocity) {
    return fmt::format("{}  ({} px/tick at {}\u00b0)", pair_text(parts.velocity, ", "),
                       short_number(rounded_to(length(parts.velocity), 0.01)),
                       short_number(rounded_to(angle_of(parts.velocity), 1)));
  }

  if (grip.kind == GripKind::step && parts.wave) return pair_text(parts.wave->step, ", ") + " px";
  if (grip.kind != GripKind::bend && parts.path && i < parts.path->points.size()) {
    return pair_text(parts.path->points[i].to, ", ") + " px";
  }
  return {};
}

std::string hint_of(GripKind kind) {
  constexpr std::array hints{"Ctrl: finer",
                             "Shift: this side only",
                             "Shift: this side only",
                             "Ctrl: finer",
                             "Shift: steps of 15\u00b0",
                             "Shift: one axis",
                             "Shift: one axis",
                             "Shift: both sides",
                             "Shift: steps of 15\u00b0",
                             "Double-click: remove",
                             "Shift: insert a point   Double-click: straighten",
                             "Drag it to its place",
                             "Shift: one axis",
                             "Double-click: go to its type",
                             "Shift: one axis",
                             "Shift: steps of 15\u00b0"};
  return hints.at(static_cast<std::size_t>(kind));
}

Cursor cursor_of(GripKind kind) {
  if (kind == GripKind::height) return Cursor::resize_y;
  if (kind <= GripKind::size || kind == GripKind::divider) return Cursor::resize_x;
  return Cursor::hand;
}

Retune dragged(const Shown& shown, const TuningGrip& grip, const Pointer& from, const Pointer& to) {
  // By the screen, since in a playtest the field can scroll under a still pointer.
  const Vec2 moved = (to.screen - from.screen) / shown.view.zoom;

  if (is_on_child(grip.kind)) return dragged_child(shown, grip, moved, to);
  if (grip.kind <= GripKind::offset) return dragged_hitbox(shown, grip, moved, to);
  if (grip.kind == GripKind::divider) return dragged_divider(shown, grip, moved, to);
  if (grip.kind == GripKind::velocity) return dragged_velocity(shown, grip, moved, to);

  if (grip.kind == GripKind::step) {
    const Vec2 free = shown.parts.wave.value_or(Wave()).step + moved;
    const Vec2 step = on_steps(to.shift ? axis_locked(free) : free, 1);
    return [step](const Value& wave) { return wave.is_null() ? wave : wave.with("step", step); };
  }

  if (grip.kind == GripKind::extend) {
    const Vec2 at = on_steps(shown.view.to_field(grip.screen) + moved - shown.home, 1);
    return [at](const Value& path) { return with_path_point(path, at); };
  }
  return dragged_path(shown.parts.path.value_or(Path()), grip, moved, from, to);
}

Value with_path_point(const Value& path, Vec2 to) {
  const Value points = path["points"].is_list() ? path["points"] : Value::list();
  return path.with("points", points.with_item(points.items().size(), Value::record({{"to", to}})));
}

Value with_path_bend(const Value& path, std::size_t point, Vec2 middle) {
  const Value& points = path["points"];
  if (point >= points.items().size()) return path;

  const Vec2 start = point == 0 ? Vec2() : points.item(point - 1)["to"].pair().value_or(Vec2());
  const Vec2 straight = lerp(start, points.item(point)["to"].pair().value_or(Vec2()), 0.5);
  const Place via = Place() / "points" / point / "via";

  // A quadratic curve goes half way to its control point.
  if (length(middle - straight) < 1.5) return without_at(path, via);
  return with_at(path, via, on_steps(middle * 2 - straight, 0.1));
}

}  // namespace kasuri
