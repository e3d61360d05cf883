#include "shared/level/children.hpp"

#include <cmath>

namespace kasuri {

Vec2 Joint::arm() const {
  const Vec2 offset = focused ? child.focus_offset.value_or(child.offset) : child.offset;
  return posed(parent, offset, {.stretch = pose.stretch, .flip = pose.flip});
}

Vec2 Joint::at() const {
  return pose.at + (child.upright ? arm() : rotated_to(arm(), picture_up(parent, pose)));
}

double Joint::bend(double age) const {
  double own = child.angle;
  if (const std::optional<ChildSwing>& swing = child.swing) {
    own +=
        swing->amplitude * sine(swing->phase + 360 * std::fmod(age, swing->period) / swing->period);
  }
  return handedness(parent.flip ^ pose.flip) * own;
}

double Joint::turn(double age) const {
  const bool follows = !child.upright && picture_turns(parent, pose);
  return (follows ? picture_angle(parent, pose) : 0) + bend(age);
}

Vec2 Joint::centre(const Parts& parts, const Pose& own) const {
  if (child.pivot == Vec2{}) return at();
  return at() - rotated_to(posed(parts, child.pivot, moved_to(own, {})), picture_up(parts, own));
}

Pose Joint::first_pose(const Parts& parts) const {
  Pose own{.flip = flip(), .turn = turn(0)};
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
