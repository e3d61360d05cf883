#pragma once

#include "shared/level/parts.hpp"

// Where an object's hitboxes, picture and muzzles are at one moment. The simulation, the overlays,
// the grips, the lab and the checks all ask here, so that none can disagree with another.

namespace kasuri {

/// What can differ between two objects with the same parts. The defaults suit editing.
struct Pose {
  Vec2 at;
  Vec2 velocity;       ///< What `face` turns the picture to. Zero: the velocity in its parts.
  double stretch = 1;  ///< What pickups have multiplied its width by.
  double age = 0;      ///< Ticks since it entered.
};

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

/// Where an offset from an object's centre is, once flipped, scaled and stretched.
inline Vec2 posed(const Parts& parts, Vec2 offset, const Pose& pose) {
  return scaled(scaled(offset, offset_factors(parts)), {pose.stretch, 1}) + pose.at;
}

/// A hitbox as it collides. Stretching widens a box, and leaves a radius as it is.
inline Shape posed(const Parts& parts, const Hitbox& hitbox, const Pose& pose) {
  const Vec2 half = hitbox.box.value_or(Vec2{}) * 0.5 * parts.scale;
  return {posed(parts, hitbox.offset, pose), scaled(half, {pose.stretch, 1}),
          hitbox.radius.value_or(0) * parts.scale};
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

/// The same without hitboxes of other categories, such as a graze ring, if it has any of its own.
/// Zones lie across its width, and a served ball rests on it.
Rect body_bounds(const Parts& parts, const Pose& pose = {});

}  // namespace kasuri
