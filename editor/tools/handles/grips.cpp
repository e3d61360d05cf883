#include "editor/tools/handles/grips.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "editor/document/number_text.hpp"
#include "editor/document/zones.hpp"
#include "shared/geometry/angle.hpp"
#include "shared/level/limits.hpp"

namespace kasuri {
namespace {

// In screen pixels, before the interface's scale.
constexpr double nearest_grip = 12;
constexpr double divider_lift = 8;
constexpr double arrow_start = 26;
constexpr double arrow_per_speed = 9;
constexpr double extend_gap = 22;

constexpr double smallest_size = 0.5;

Vec2 on_steps(Vec2 v, double step) {
  return {rounded_to(v.x, step), rounded_to(v.y, step)};
}

Vec2 along_one_axis(Vec2 v) {
  return std::abs(v.x) >= std::abs(v.y) ? Vec2{v.x, 0} : Vec2{0, v.y};
}

Vec2 leg_start(const Path& path, std::size_t point) {
  return point == 0 ? Vec2() : path.points[point - 1].to;
}

Vec2 leg_middle(const Path& path, std::size_t point) {
  const Vec2 straight = lerp(leg_start(path, point), path.points[point].to, 0.5);
  return lerp(straight, path.points[point].via.value_or(straight), 0.5);
}

void add_hitbox_grips(const Shown& shown, std::vector<TuningGrip>& grips) {
  for (std::size_t i = 0; i < shown.parts.hitboxes.size(); ++i) {
    const Hitbox& hitbox = shown.parts.hitboxes[i];
    const Shape shape = posed(shown.parts, hitbox, shown.pose);
    const Vec2 center = shown.view.to_screen(shape.center);
    const Vec2 reach = shape.reach() * shown.view.zoom;

    const auto add = [&](GripKind kind, Vec2 way) {
      const double distance = std::abs(dot(reach, way));
      const double clear = std::max(distance, nearest_grip * shown.ui_scale);
      grips.push_back({kind, i, center + way * clear, center + way * distance});
    };
    add(hitbox.box ? GripKind::width : GripKind::radius, {1, 0});
    if (hitbox.box) add(GripKind::height, {0, 1});
    add(GripKind::offset, {-1, 0});
  }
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
    grips.push_back({GripKind::divider, i, root - Vec2{0, divider_lift * shown.ui_scale}, root});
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

std::string pair_text(Vec2 pair, std::string_view between) {
  return fmt::format("{}{}{}", short_number(pair.x), between, short_number(pair.y));
}

/// Edits one hitbox, in each subject that has one of the same form.
Retune hitbox_edit(std::size_t index, const char* needs, const Retune& edit) {
  return [=](const Value& list) {
    const Value& hitbox = list.item(index);
    if (!hitbox.is_record() || (needs != nullptr && !hitbox.has(needs))) return list;
    return list.with_item(index, edit(hitbox));
  };
}

Value with_offset(const Value& hitbox, Vec2 offset) {
  return offset == Vec2() ? hitbox.without("offset") : hitbox.with("offset", offset);
}

Retune dragged_hitbox(const Shown& shown, const TuningGrip& grip, Vec2 moved, const Pointer& to) {
  const Hitbox& hitbox = shown.parts.hitboxes[grip.index];
  const Vec2 factors = offset_factors(shown.parts);
  const double step = to.ctrl ? 0.1 : 1;
  const auto size = [&](double wanted, double grain) {
    return std::clamp(rounded_to(wanted, grain), smallest_size, limits::coordinate);
  };

  if (grip.kind == GripKind::radius) {
    const double radius =
        size(hitbox.radius.value_or(0) + moved.x / shown.parts.scale, to.ctrl ? 0.05 : 0.5);
    return hitbox_edit(grip.index, "radius",
                       [=](const Value& old) { return old.with("radius", radius); });
  }

  moved.x /= shown.pose.stretch;
  if (grip.kind == GripKind::offset) {
    if (to.shift) moved = along_one_axis(moved);
    const Vec2 offset =
        on_steps(hitbox.offset + Vec2{moved.x / factors.x, moved.y / factors.y}, step);
    return hitbox_edit(grip.index, nullptr,
                       [=](const Value& old) { return with_offset(old, offset); });
  }

  const bool wide = grip.kind == GripKind::width;
  const bool one_side = to.shift;
  const Vec2 box = hitbox.box.value_or(Vec2());
  const double growth = (wide ? moved.x : moved.y) * (one_side ? 1 : 2) / shown.parts.scale;
  const double side = size((wide ? box.x : box.y) + growth, step);

  return hitbox_edit(grip.index, "box", [=](const Value& old) {
    const Vec2 before = old["box"].pair().value_or(box);
    const Vec2 after = wide ? Vec2{side, before.y} : Vec2{before.x, side};
    if (!one_side) return old.with("box", after);

    const Vec2 half{std::copysign(0.5, factors.x), std::copysign(0.5, factors.y)};
    const Vec2 offset = old["offset"].pair().value_or(Vec2()) + scaled(after - before, half);
    return with_offset(old.with("box", after), on_steps(offset, 0.001));
  });
}

Retune dragged_divider(const Shown& shown, const TuningGrip& grip, Vec2 moved, const Pointer& to) {
  const Rect bar = shown.screen_bounds();
  const double width = std::max(bar.size().x, 1.0);
  const double free = (grip.root.x + moved.x * shown.view.zoom - bar.min.x) / width;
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
    const Vec2 at =
        on_steps(path.points[index].to + (to.shift ? along_one_axis(moved) : moved), step);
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

std::vector<TuningGrip> grips_of(const Shown& shown) {
  const Parts& parts = shown.parts;
  std::vector<TuningGrip> grips;
  add_hitbox_grips(shown, grips);
  add_divider_grips(shown, grips);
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

Place place_of(const Shown& shown, GripKind kind) {
  if (kind == GripKind::velocity) return Place() / "velocity";
  if (kind > GripKind::velocity) return Place() / (kind == GripKind::step ? "wave" : "path");

  const char* key = kind == GripKind::divider ? "zones" : "hitboxes";
  const auto phase = phase_that_set(shown.parts, shown.phase, key);
  return phase ? Place() / "phases" / *phase / "set" / key : Place() / key;
}

std::string name_of(GripKind kind) {
  constexpr std::array names{"Radius",         "Box width", "Box height", "Hitbox offset",
                             "Zone divider",   "Velocity",  "Path point", "Path curve",
                             "New path point", "Wave step"};
  return names.at(static_cast<std::size_t>(kind));
}

std::string value_text(const Parts& parts, const TuningGrip& grip) {
  const std::size_t i = grip.index;
  if (grip.kind <= GripKind::offset && i < parts.hitboxes.size()) {
    const Hitbox& hitbox = parts.hitboxes[i];
    if (grip.kind == GripKind::offset) return pair_text(hitbox.offset, ", ") + " px";
    if (hitbox.box) return pair_text(*hitbox.box, " \u00d7 ") + " px";
    return short_number(hitbox.radius.value_or(0)) + " px";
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
  constexpr std::array hints{
      "Ctrl: finer",           "Shift: this side only",
      "Shift: this side only", "Shift: one axis",
      "Shift: both sides",     "Shift: steps of 15\u00b0",
      "Double-click: remove",  "Shift: insert a point   Double-click: straighten",
      "Drag it to its place",  "Shift: one axis"};
  return hints.at(static_cast<std::size_t>(kind));
}

Cursor cursor_of(GripKind kind) {
  if (kind == GripKind::height) return Cursor::resize_y;
  if (kind < GripKind::height || kind == GripKind::divider) return Cursor::resize_x;
  return Cursor::hand;
}

Retune dragged(const Shown& shown, const TuningGrip& grip, const Pointer& from, const Pointer& to) {
  // By the screen, since in a playtest the field can scroll under a still pointer.
  const Vec2 moved = (to.screen - from.screen) / shown.view.zoom;

  if (grip.kind <= GripKind::offset) return dragged_hitbox(shown, grip, moved, to);
  if (grip.kind == GripKind::divider) return dragged_divider(shown, grip, moved, to);
  if (grip.kind == GripKind::velocity) return dragged_velocity(shown, grip, moved, to);

  if (grip.kind == GripKind::step) {
    const Vec2 free = shown.parts.wave.value_or(Wave()).step + moved;
    const Vec2 step = on_steps(to.shift ? along_one_axis(free) : free, 1);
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
