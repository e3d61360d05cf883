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

  /// What a child has from its parents. It mirrors all of its own keys, its rotation too.
  Flip flip = Flip::none;

  /// The degrees that it is then turned by: by a parent, a swing, an aim, or a `spin` that it had
  /// before. `turning` is how many of those came in the last tick.
  double turn = 0;
  double turning = 0;
};

/// One flip after another.
constexpr Flip operator^(Flip a, Flip b) {
  return static_cast<Flip>(static_cast<unsigned>(a) ^ static_cast<unsigned>(b));
}

/// What a flip multiplies a point by.
constexpr Vec2 signs_of(Flip flip) {
  return {flip == Flip::x || flip == Flip::xy ? -1.0 : 1.0,
          flip == Flip::y || flip == Flip::xy ? -1.0 : 1.0};
}

/// -1 for a flip that makes clockwise anticlockwise, or else 1.
constexpr double handedness(Flip flip) {
  return flip == Flip::x || flip == Flip::y ? -1 : 1;
}

/// Where a direction points after a flip.
constexpr double flipped_angle(double degrees, Flip flip) {
  return handedness(flip) * degrees + (signs_of(flip).y < 0 ? 180 : 0);
}

/// The pose as it was turned some of a tick earlier. Its place and its frame stay.
Pose rewound(const Parts& parts, Pose pose, double share);

FrameId frame_of(const Parts& parts, const Pose& pose);

/// The hitboxes that it has in this pose.
inline HitboxRun hitboxes_of(const Parts& parts, const Pose& pose) {
  if (parts.clips.empty()) return {{parts.hitboxes.data(), parts.hitboxes.size()}};
  return hitboxes_on(parts, frame_of(parts, pose));
}

/// Where the top of its picture points: by `rotation`, `spin`, `face` and the pose's turn.
inline Bearing picture_bearing(const Parts& parts, const Pose& pose) {
  const double angle = handedness(pose.flip) * (parts.rotation + parts.spin * pose.age) + pose.turn;
  if (!parts.front) return {straight_up, angle};

  Vec2 way = pose.heading.value_or(pose.velocity);
  if (way == Vec2{}) way = scaled(parts.velocity, signs_of(pose.flip));
  if (way == Vec2{}) return {straight_up, angle};
  return {way / length(way), angle - flipped_angle(*parts.front, pose.flip)};
}

/// The same as a unit vector,
Vec2 picture_up(const Parts& parts, const Pose& pose);

/// and in degrees, in [0, 360).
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
inline Vec2 offset_factors(const Parts& parts, Flip inherited = Flip::none) {
  return signs_of(parts.flip ^ inherited) * parts.scale;
}

/// Where an offset from an object's centre is, once flipped, scaled and stretched. It is not
/// turned: this is for options and drops.
inline Vec2 posed(const Parts& parts, Vec2 offset, const Pose& pose) {
  return scaled(scaled(offset, offset_factors(parts, pose.flip)), {pose.stretch, 1}) + pose.at;
}

/// Where a weapon's bullets start.
Vec2 posed_muzzle(const Parts& parts, const Weapon& weapon, const Pose& pose);

/// A hitbox as it collides: scaled, flipped, stretched and then turned. Stretching leaves a radius
/// as it is.
Shape posed(const Parts& parts, const Hitbox& hitbox, const Pose& pose);

/// Where a point that is given in the terms of a hitbox's `offset` lies on the field, and back.
Vec2 posed_point(const Parts& parts, const Hitbox& hitbox, const Pose& pose, Vec2 point);
Vec2 unposed_point(const Parts& parts, const Hitbox& hitbox, const Pose& pose, Vec2 on_field);

/// The degrees that its picture turned by in the last tick, but for any that it jumped by.
inline double turn_rate(const Parts& parts, const Pose& pose) {
  return handedness(pose.flip) * parts.spin + pose.veer + pose.turning;
}

/// How a hitbox moves from a pose on, over some of a tick in which its object goes `by` so far.
inline Motion motion_of(const Parts& parts, const Hitbox& hitbox, const Pose& pose, Vec2 by,
                        double share = 1) {
  const double turn = turn_rate(parts, pose);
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
