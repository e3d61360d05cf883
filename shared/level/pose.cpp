#include "shared/level/pose.hpp"

namespace kasuri {

namespace {

Vec2 factors_of(const Parts& parts, const Pose& pose) {
  return scaled(offset_factors(parts, pose.flip), {pose.stretch, 1});
}

Vec2 hitbox_up(const Parts& parts, const Hitbox& hitbox, const Pose& pose) {
  return hitbox.upright ? straight_up : picture_up(parts, pose);
}

/// All but the picture's turn.
Shape unturned(const Parts& parts, const Hitbox& hitbox, const Pose& pose) {
  const Vec2 origin = posed(parts, hitbox.offset, pose);
  const double radius = hitbox.radius.value_or(0) * parts.scale;
  if (hitbox.outline) return Shape::of(hitbox.outline, origin, factors_of(parts, pose));
  if (!hitbox.capsule.empty()) {
    const Vec2 factors = factors_of(parts, pose);
    return Shape::capsule(scaled(hitbox.capsule[0], factors), scaled(hitbox.capsule[1], factors),
                          radius)
        .moved(origin);
  }

  const Vec2 half = hitbox.box.value_or(Vec2{}) * 0.5 * parts.scale;
  if (hitbox.angle == 0) return {origin, scaled(half, {pose.stretch, 1}), radius};

  // A turned box stays a box: stretching lengthens the sides that are nearer to level.
  const Vec2 up = direction(handedness(parts.flip ^ pose.flip) * hitbox.angle);
  const bool is_level = std::abs(up.y) >= std::abs(up.x);
  return {origin, scaled(half, is_level ? Vec2{pose.stretch, 1} : Vec2{1, pose.stretch}), 0, up};
}

bool is_of_body(const Parts& parts, const Hitbox& hitbox) {
  return hitbox.category.empty() || hitbox.category == parts.category;
}

/// As seen by one to whom `up` is straight up.
template <class Test>
std::optional<Rect> bounds_where(const Parts& parts, const Pose& pose, Vec2 up,
                                 const Test& counts) {
  std::optional<Rect> bounds;
  for (const Hitbox& hitbox : hitboxes_of(parts, pose).hitboxes) {
    if (!counts(hitbox)) continue;
    const Shape shape = posed(parts, hitbox, pose);
    const Rect one = (up == straight_up ? shape : shape.turned(pose.at, turned_back(up))).bounds();
    bounds = one.united(bounds.value_or(one));
  }
  return bounds;
}

}  // namespace

Pose rewound(const Parts& parts, Pose pose, double share) {
  if (!parts.clips.empty()) pose.frame = frame_of(parts, pose);
  if (pose.veer != 0 && pose.heading) pose.heading = rotated(*pose.heading, -pose.veer * share);
  pose.age -= share;
  pose.turn -= pose.turning * share;
  return pose;
}

FrameId frame_of(const Parts& parts, const Pose& pose) {
  if (pose.frame) return *pose.frame;
  return frame_at(parts, parts.clip_for[Occasion::idle],
                  static_cast<std::int64_t>(std::max(pose.age, 0.0)));
}

Vec2 picture_up(const Parts& parts, const Pose& pose) {
  const auto [from, angle] = picture_bearing(parts, pose);
  if (angle == 0) return from;
  return from == straight_up ? direction(angle) : rotated(from, angle);
}

Vec2 posed_muzzle(const Parts& parts, const Weapon& weapon, const Pose& pose) {
  if (weapon.upright || !picture_turns(parts, pose)) return posed(parts, weapon.offset, pose);
  return pose.at +
         rotated_to(scaled(weapon.offset, factors_of(parts, pose)), picture_up(parts, pose));
}

Shape posed(const Parts& parts, const Hitbox& hitbox, const Pose& pose) {
  if (!picture_turns(parts, pose) || ignores_turns(hitbox)) return unturned(parts, hitbox, pose);
  return unturned(parts, hitbox, moved_to(pose, {}))
      .turned({}, picture_up(parts, pose))
      .moved(pose.at);
}

Vec2 posed_point(const Parts& parts, const Hitbox& hitbox, const Pose& pose, Vec2 point) {
  return pose.at +
         rotated_to(scaled(point, factors_of(parts, pose)), hitbox_up(parts, hitbox, pose));
}

Vec2 unposed_point(const Parts& parts, const Hitbox& hitbox, const Pose& pose, Vec2 on_field) {
  const Vec2 point = rotated_to(on_field - pose.at, turned_back(hitbox_up(parts, hitbox, pose)));
  const Vec2 factors = factors_of(parts, pose);
  return {point.x / factors.x, point.y / factors.y};
}

Rect hitbox_bounds(const Parts& parts, const Pose& pose) {
  const auto any = [](const Hitbox& /*hitbox*/) { return true; };
  return bounds_where(parts, pose, straight_up, any).value_or(Rect{pose.at, pose.at});
}

Vec2 body_up(const Parts& parts, const Pose& pose) {
  for (const Hitbox& hitbox : hitboxes_of(parts, pose).hitboxes) {
    if (!is_of_body(parts, hitbox)) continue;

    const Shape shape = posed(parts, hitbox, pose);
    return shape.is_circle() ? hitbox_up(parts, hitbox, pose) : shape.up;
  }
  return straight_up;
}

Rect body_bounds(const Parts& parts, const Pose& pose) {
  const auto is_own = [&](const Hitbox& hitbox) { return is_of_body(parts, hitbox); };
  const std::optional<Rect> own = bounds_where(parts, pose, body_up(parts, pose), is_own);
  return own ? *own : hitbox_bounds(parts, pose);
}

}  // namespace kasuri
