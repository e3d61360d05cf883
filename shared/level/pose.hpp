#pragma once

#include "shared/geometry/sweep.hpp"
#include "shared/level/clips.hpp"

// Where an object's hitboxes, picture and muzzles are at one moment. The simulation, the overlays,
// the grips, the lab and the checks all ask here, so that none can disagree with another.

namespace kasuri {

/// What can differ between two objects with the same parts. The defaults suit editing.
struct Pose {
  Vec2 at;
  Vec2 velocity;       ///< Zero: the velocity in its parts.
  double stretch = 1;  ///< What pickups have multiplied its width by.
  double age = 0;      ///< Ticks since it entered.

  /// What `face` turns the picture to, at any length. Left out: its velocity.
  std::optional<Vec2> heading;
  double veer = 0;               ///< The degrees that `heading` turned by in the last tick.
  std::optional<FrameId> frame;  ///< Empty: the idle clip's, at its age.

  double turn = 0;     ///< The degrees that a child's parent, swing or aim have turned it by,
  double turning = 0;  ///< and how many of those came in the last tick.
};

/// The pose as it was turned some of a tick earlier. Its place and its frame stay.
Pose rewound(const Parts& parts, Pose pose, double share);

FrameId frame_of(const Parts& parts, const Pose& pose);

/// The hitboxes that it has in this pose.
inline HitboxRun hitboxes_of(const Parts& parts, const Pose& pose) {
  if (parts.clips.empty()) return {{parts.hitboxes.data(), parts.hitboxes.size()}};
  return hitboxes_on(parts, frame_of(parts, pose));
}

/// Where the top of its picture points: by `rotation`, `spin`, `face` and the pose's turn.
Vec2 picture_up(const Parts& parts, const Pose& pose);

/// The same in degrees, in [0, 360).
inline double picture_angle(const Parts& parts, const Pose& pose) {
  return angle_of(picture_up(parts, pose));
}

inline bool picture_turns(const Parts& parts, const Pose& pose = {}) {
  return parts.rotation != 0 || parts.spin != 0 || parts.front || pose.turn != 0;
}

/// Whether a turn of the picture would make no difference to a hitbox.
inline bool ignores_turns(const Hitbox& hitbox) {
  return hitbox.upright || (hitbox.offset == Vec2{} && hitbox.kind() == ShapeKind::circle);
}

inline Pose moved_to(Pose pose, Vec2 at) {
  pose.at = at;
  return pose;
}

/// What `flip` and `scale` multiply an offset by.
inline Vec2 offset_factors(const Parts& parts) {
  const bool across = parts.flip == Flip::x || parts.flip == Flip::xy;
  const bool down = parts.flip == Flip::y || parts.flip == Flip::xy;
  return {across ? -parts.scale : parts.scale, down ? -parts.scale : parts.scale};
}

/// Where an offset from an object's centre is, once flipped, scaled and stretched. It is not
/// turned: this is for muzzles, options and drops.
inline Vec2 posed(const Parts& parts, Vec2 offset, const Pose& pose) {
  return scaled(scaled(offset, offset_factors(parts)), {pose.stretch, 1}) + pose.at;
}

/// A hitbox as it collides: scaled, flipped, stretched and then turned. Stretching leaves a radius
/// as it is.
Shape posed(const Parts& parts, const Hitbox& hitbox, const Pose& pose);

/// Where a point that is given in the terms of a hitbox's `offset` lies on the field, and back.
Vec2 posed_point(const Parts& parts, const Hitbox& hitbox, const Pose& pose, Vec2 point);
Vec2 unposed_point(const Parts& parts, const Hitbox& hitbox, const Pose& pose, Vec2 on_field);

/// How a hitbox moves from a pose on, over some of a tick in which its object goes `by` so far.
inline Motion motion_of(const Parts& parts, const Hitbox& hitbox, const Pose& pose, Vec2 by,
                        double share = 1) {
  const double turn = parts.spin + pose.veer + pose.turning;
  return {by, pose.at, turn == 0 || ignores_turns(hitbox) ? 0 : turn * share};
}

/// The size of the picture on the field.
inline Vec2 picture_size(const Parts& parts, const Pose& pose = {}) {
  return scaled(parts.size * parts.scale, {pose.stretch, 1});
}

/// Around the picture, before it is turned. This is what meets the edges of the view.
inline Rect picture_bounds(const Parts& parts, const Pose& pose = {}) {
  return Rect::around(pose.at, picture_size(parts, pose) * 0.5);
}

/// Around all hitboxes.
Rect hitbox_bounds(const Parts& parts, const Pose& pose = {});

/// Where the top of its body points: that of its first hitbox of its own category.
Vec2 body_up(const Parts& parts, const Pose& pose = {});

/// Around its hitboxes, without those of other categories, such as a graze ring, if it has any of
/// its own. Zones lie across its width, and a served ball rests on it. The box is as if the body
/// were upright: turn it about `pose.at` to body_up().
Rect body_bounds(const Parts& parts, const Pose& pose = {});

}  // namespace kasuri
