#pragma once

#include "shared/level/pose.hpp"

// Where a parent has its children. The simulation and the canvas both ask here.

namespace kasuri {

/// A parent at one moment, and what it says of one child.
struct Joint {
  const Parts& parent;
  const Pose& pose;
  const Child& child;
  bool focused = false;

  /// On the field.
  Vec2 at() const;

  /// The child's turn at an age, unless it aims or trails.
  double turn(double age) const;

  /// Where the child's centre is when its pivot is at the joint. The place of `own` is not used.
  Vec2 centre(const Parts& parts, const Pose& own) const;

  /// The child as it enters.
  Pose first_pose(const Parts& parts) const;
};

/// An option, as the child that it stands for.
Child child_of(const Option& option);

}  // namespace kasuri
