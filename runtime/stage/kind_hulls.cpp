#include "runtime/stage/kind_hulls.hpp"

#include "runtime/stage/stage.hpp"

namespace kasuri {

namespace {

/// A glance at more parts than this would be no quicker than the sweep itself.
constexpr std::size_t most_hulls = 32;

/// Well above the rounding of floats, and how far the chords of a sweep can be from their arcs.
double doubt_at(double distance) {
  return 0.05 + 1e-4 * distance;
}

/// A box's is looser, so that it still holds when the box is turned and then made narrower.
double furthest_of(const Shape& shape) {
  if (shape.kind() == ShapeKind::box) return length(shape.center) + length(shape.half);

  double furthest = 0;
  for (const Vec2 point : points_of(shape)) {
    furthest = std::max(furthest, length(point));
  }
  return furthest + shape.radius;
}

bool is_centred_circle(const Shape& shape) {
  return shape.is_circle() && shape.center == Vec2{};
}

}  // namespace

KindHulls hulls_of(const Stage& stage, const Kind& kind) {
  const Parts& parts = kind.parts;
  KindHulls hulls;
  hulls.inner = -1e15F;

  int runs = 0;
  double furthest = 0;
  for_each_hitbox_run(parts, [&](const HitboxRun& run, FrameId /*key*/) {
    ++runs;
    for (const Hitbox& hitbox : run.hitboxes) {
      furthest = std::max(furthest, furthest_of(posed(parts, hitbox, {})));
      hulls.turns |= kind.turned && !ignores_turns(hitbox);
    }
  });
  hulls.outer = static_cast<float>(furthest + doubt_at(furthest));
  if (runs > 1 || (kind.beam_gun != no_index && stage.guns[kind.beam_gun].beam_stops != 0)) {
    return hulls;
  }

  hulls.is_whole = true;
  for (const Collider& collider : kind.colliders()) {
    const Shape& shape = collider.shape;
    if (collider.category == kind.category) {
      const double depth = -gap_between(Shape::circle({}, 0), shape).distance;
      hulls.inner = std::max(hulls.inner, static_cast<float>(depth - doubt_at(furthest)));
      hulls.is_circle = parts.hitboxes.size() == 1 && is_centred_circle(shape);
    }

    const bool stays = hulls.turns && parts.hitboxes[collider.index].upright;
    const std::size_t count = shape.polygon ? shape.polygon->parts.size() : 1;
    hulls.is_whole &=
        (!stays || is_centred_circle(shape)) && hulls.parts.size() + count <= most_hulls;
    if (!hulls.is_whole) continue;

    const Vec2 back = hulls.turns ? turned_back(picture_up(parts, {})) : straight_up;
    hulls.add(shape.turned({}, back), category_bit(collider.category));
    hulls.is_mixed |= hulls.parts.back().mask != hulls.parts.front().mask ||
                      (hulls.turns && ignores_turns(parts.hitboxes[collider.index]));
  }
  return hulls;
}

}  // namespace kasuri
