#include "shared/level/children.hpp"

#include <cmath>

namespace kasuri {

Vec2 Joint::at() const {
  const Vec2 offset = focused ? child.focus_offset.value_or(child.offset) : child.offset;
  const Vec2 arm = posed(parent, offset, {});
  return pose.at + (child.upright ? arm : rotated_to(arm, picture_up(parent, pose)));
}

double Joint::turn(double age) const {
  double own = child.angle;
  if (const std::optional<ChildSwing>& swing = child.swing) {
    own +=
        swing->amplitude * sine(swing->phase + 360 * std::fmod(age, swing->period) / swing->period);
  }

  const Vec2 factors = offset_factors(parent);
  const bool follows = !child.upright && picture_turns(parent, pose);
  return (follows ? picture_angle(parent, pose) : 0) + (factors.x * factors.y < 0 ? -own : own);
}

Vec2 Joint::centre(const Parts& parts, const Pose& own) const {
  if (child.pivot == Vec2{}) return at();
  return at() - rotated_to(posed(parts, child.pivot, {}), picture_up(parts, own));
}

Pose Joint::first_pose(const Parts& parts) const {
  Pose own{.turn = turn(0)};
  own.at = centre(parts, own);
  return own;
}

Child child_of(const Option& option) {
  return {.type = option.type,
          .offset = option.offset,
          .upright = true,
          .focus_offset = option.focus_offset,
          .follow = option.follow};
}

}  // namespace kasuri
