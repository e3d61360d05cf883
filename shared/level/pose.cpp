#include "shared/level/pose.hpp"

namespace kasuri {

namespace {

template <class Test>
std::optional<Rect> bounds_where(const Parts& parts, const Pose& pose, const Test& counts) {
  std::optional<Rect> bounds;
  for (const Hitbox& hitbox : parts.hitboxes) {
    if (!counts(hitbox)) continue;
    const Rect one = posed(parts, hitbox, pose).bounds();
    bounds = one.united(bounds.value_or(one));
  }
  return bounds;
}

}  // namespace

Rect hitbox_bounds(const Parts& parts, const Pose& pose) {
  const auto any = [](const Hitbox& /*hitbox*/) { return true; };
  return bounds_where(parts, pose, any).value_or(Rect{pose.at, pose.at});
}

Rect body_bounds(const Parts& parts, const Pose& pose) {
  const std::optional<Rect> own = bounds_where(parts, pose, [&](const Hitbox& hitbox) {
    return hitbox.category.empty() || hitbox.category == parts.category;
  });
  return own ? *own : hitbox_bounds(parts, pose);
}

}  // namespace kasuri
