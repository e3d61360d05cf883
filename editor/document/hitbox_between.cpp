#include <algorithm>
#include <cmath>
#include <limits>

#include "editor/document/hitbox_edits.hpp"
#include "editor/fit/trace.hpp"

namespace kasuri {
namespace {

using Corners = std::vector<Vec2>;

/// A turn about a fixed point, with whatever motion is left over.
struct Swing {
  Vec2 pivot;
  double degrees = 0;

  /// The turn by so many degrees that takes one point to another. A slight turn has its pivot too
  /// far away to matter, and is taken for none.
  static Swing of(Vec2 from, Vec2 to, double degrees) {
    if (std::abs(degrees) < 1) return {};

    const Vec2 half = direction(degrees / 2);
    return {lerp(from, to, 0.5) + rotated(to - from, 90) * (-half.y / half.x / 2), degrees};
  }

  Vec2 between(Vec2 from, Vec2 to, double share) const {
    const Vec2 unturned = lerp(from - pivot, rotated(to - pivot, -degrees), share);
    return pivot + rotated(unturned, degrees * share);
  }
};

Vec2 mean_of(const Corners& corners) {
  Vec2 sum;
  for (const Vec2 corner : corners) {
    sum += corner;
  }
  return sum / static_cast<double>(corners.size());
}

/// How alike two lists of points are about their means, as a complex number: its angle is the turn
/// that fits one to the other best, and its length grows as they fit better (Procrustes).
Vec2 likeness(const Corners& from, const Corners& to) {
  const Vec2 from_mean = mean_of(from);
  const Vec2 to_mean = mean_of(to);
  Vec2 sum;
  for (std::size_t i = 0; i < from.size(); ++i) {
    sum += {dot(from[i] - from_mean, to[i] - to_mean), cross(from[i] - from_mean, to[i] - to_mean)};
  }
  return sum;
}

/// Cuts its longest sides in two until it has so many corners.
void split_sides(Corners& corners, std::size_t count) {
  while (corners.size() < count) {
    const auto after = [&](std::size_t i) { return corners[(i + 1) % corners.size()]; };
    std::size_t longest = 0;
    for (std::size_t i = 1; i < corners.size(); ++i) {
      if (length(after(i) - corners[i]) > length(after(longest) - corners[longest])) longest = i;
    }
    const Vec2 middle = lerp(corners[longest], after(longest), 0.5);
    corners.insert(corners.begin() + static_cast<std::ptrdiff_t>(longest) + 1, middle);
  }
}

/// Two polygons need not have as many corners, nor start at the same one, nor go the same way.
void pair_corners(Corners& from, Corners& to) {
  if (signed_area(from) * signed_area(to) < 0) std::ranges::reverse(to);
  split_sides(from, to.size());
  split_sides(to, from.size());

  // Of pairings that fit about as well, the one that turns least wins.
  Corners best = to;
  double best_score = std::numeric_limits<double>::lowest();
  for (std::size_t shift = 0; shift < from.size(); ++shift) {
    const Vec2 alike = likeness(from, to);
    if (const double score = length(alike) + 0.01 * alike.x; score > best_score) {
      best_score = score;
      best = to;
    }
    std::rotate(to.begin(), to.begin() + 1, to.end());
  }
  to = std::move(best);
}

Value box_between(const Hitbox& from, const Hitbox& to, double share) {
  // A box has no front, and is written with its sides swapped after a quarter turn.
  Vec2 size = *to.box;
  double turn = to.angle - from.angle;
  if ((from.box->x - from.box->y) * (size.x - size.y) < 0) {
    size = {size.y, size.x};
    turn += 90;
  }
  turn = turn_between(0, 2 * turn) / 2;

  // A quarter turn could go either way, and goes the way that its centre goes round the object's.
  if (std::abs(turn) == 90) turn = std::copysign(90.0, cross(from.offset, to.offset));
  const Vec2 center =
      Swing::of(from.offset, to.offset, turn).between(from.offset, to.offset, share);
  return box_hitbox(center, lerp(*from.box, size, share), from.angle + turn * share);
}

}  // namespace

std::optional<Value> hitbox_between(const Value& from, const Value& to, double share) {
  const Hitbox first = to_hitbox(from);
  const Hitbox last = to_hitbox(to);
  if (first.kind() != last.kind()) return std::nullopt;
  if (first.box) return with_shape_of(from, box_between(first, last, share));

  const double radius = std::lerp(first.radius.value_or(0), last.radius.value_or(0), share);
  if (first.kind() == ShapeKind::circle) {
    return with_shape_of(from, circle_hitbox(lerp(first.offset, last.offset, share), radius));
  }

  Corners corners = corners_of(from);
  Corners ends = corners_of(to);
  if (first.outline) pair_corners(corners, ends);
  const Vec2 alike = likeness(corners, ends);
  const double turn = alike == Vec2() ? 0 : turn_between(90, angle_of(alike));
  const Swing swing = Swing::of(mean_of(corners), mean_of(ends), turn);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    corners[i] = swing.between(corners[i], ends[i], share);
  }

  if (!first.outline) return with_shape_of(from, capsule_hitbox(corners[0], corners[1], radius));
  const std::optional<Value> polygon = polygon_hitbox(corners);
  return polygon ? std::optional(with_shape_of(from, *polygon)) : std::nullopt;
}

}  // namespace kasuri
