#include "editor/tools/handles/child_grips.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "editor/document/number_text.hpp"
#include "editor/tools/snap.hpp"
#include "shared/geometry/angle.hpp"

namespace kasuri {
namespace {

constexpr Color joint_motion_color{167, 139, 250, 190};

/// In screen pixels: between a child's picture and the grip that turns it.
constexpr double turn_gap = 12;

/// From a child's joint to its far end, or else to its front, on the field.
Vec2 arm_of(const Relative& one) {
  const Shape picture = one.picture();
  const Vec2 way = one.child.pivot != Vec2()
                       ? with_length(one.pose.at - one.joint, 1)
                       : direction(angle_of(picture.up) +
                                   flipped_angle(facing_angle(*one.parts), one.pose.flip));
  const Vec2 own = rotated_to(way, turned_back(picture.up));
  const double depth = std::abs(own.x) * picture.half.x + std::abs(own.y) * picture.half.y;
  return one.pose.at - one.joint + way * depth;
}

/// A move on the field, in the terms of the offsets of an object whose top points `up`.
Vec2 as_offset(Vec2 moved, const Parts& parts, Flip inherited, Vec2 up) {
  const Vec2 own = rotated_to(moved, turned_back(up));
  const Vec2 factors = offset_factors(parts, inherited);
  return {own.x / factors.x, own.y / factors.y};
}

Retune setting_key(const char* key, Value value) {
  return [key, value = std::move(value)](const Value& entry) {
    return entry.is_record() ? entry.with(key, value) : entry;
  };
}

}  // namespace

void add_child_grips(const Shown& shown, std::vector<TuningGrip>& grips) {
  for (std::size_t i = 0; i < shown.family.size(); ++i) {
    // In play, only the joints on the object itself are sure to be where they were at first.
    const Relative& one = shown.family[i];
    if (one.link > 0 || (shown.playing && (one.holder || one.child.trail))) continue;

    const Vec2 joint = shown.view.to_screen(one.joint);
    grips.push_back({GripKind::joint, i, joint, joint});
    if (shown.playing || one.is_option) continue;

    const Vec2 centre = shown.view.to_screen(one.pose.at);
    if (length(centre - joint) > turn_gap * shown.ui_scale) {
      grips.push_back({GripKind::pivot, i, centre, centre});
    }

    const Vec2 arm = arm_of(one) * shown.view.zoom;
    grips.push_back({GripKind::turn, i, joint + arm + with_length(arm, turn_gap * shown.ui_scale),
                     joint + arm});
  }
}

std::string child_value_text(const Relative& one, GripKind kind) {
  const Child& child = one.child;
  const std::string value =
      kind == GripKind::turn
          ? short_number(child.angle) + "\u00b0"
          : pair_text(kind == GripKind::joint ? child.offset : child.pivot, ", ") + " px";
  return "of " + child.type + "  " + value;
}

Retune dragged_child(const Shown& shown, const TuningGrip& grip, Vec2 moved, const Pointer& to) {
  const Relative& one = shown.family[grip.index];
  const Parts& parent = one.holder ? *shown.family[*one.holder].parts : shown.parts;
  const Pose& pose = one.holder ? shown.family[*one.holder].pose : shown.pose;

  if (grip.kind == GripKind::turn) {
    const Vec2 arm = shown.view.to_field(grip.screen) - one.joint;
    const double by = turn_between(angle_of(arm), angle_of(arm + moved));
    const double angle = one.child.angle + handedness(parent.flip ^ pose.flip) * by;
    return setting_key("angle", rounded_to(turn_between(0, angle), to.shift ? 15 : 1));
  }

  const double step = to.ctrl ? 0.1 : 1;
  const auto locked = [&](Vec2 by) { return to.shift ? axis_locked(by) : by; };
  if (grip.kind == GripKind::pivot) {
    const Vec2 by = locked(as_offset(moved, *one.parts, one.pose.flip, one.picture().up));
    return setting_key("pivot", on_steps(one.child.pivot - by, step));
  }

  const Vec2 up = one.child.upright ? Vec2{0, -1} : picture_up(parent, pose);
  return setting_key(
      "offset", on_steps(one.child.offset + locked(as_offset(moved, parent, pose.flip, up)), step));
}

void sketch_child_motion(Sketch& sketch, const Shown& shown) {
  if (shown.playing) return;

  for (const Relative& one : shown.family) {
    const Vec2 joint = shown.view.to_screen(one.joint);
    const Vec2 centre = shown.view.to_screen(one.pose.at);
    if (one.link > 0) continue;

    double from = 0;
    double to = one.parts->spin != 0 && one.child.pivot != Vec2() ? 360 : 0;
    Vec2 arm = centre - joint;
    if (const std::optional<ChildSwing>& swing = one.child.swing; swing && to == 0) {
      const Relative* holder = one.holder ? &shown.family[*one.holder] : nullptr;
      const Flip flip = holder != nullptr ? holder->parts->flip ^ holder->pose.flip
                                          : shown.parts.flip ^ shown.pose.flip;
      const double now = swing->amplitude * sine(swing->phase) * handedness(flip);
      from = -std::abs(swing->amplitude) - now;
      to = std::abs(swing->amplitude) - now;
      arm = arm_of(one) * shown.view.zoom;
    }
    if (from == to) continue;

    constexpr int pieces = 48;
    Sketch::Line arc{{}, joint_motion_color, 1, true};
    for (int i = 0; i <= pieces; ++i) {
      arc.points.push_back(joint + rotated(arm, from + (to - from) * i / pieces));
    }
    sketch.add(std::move(arc));
  }
}

}  // namespace kasuri
