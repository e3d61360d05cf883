#include "editor/fit/picture_gap.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <utility>

namespace kasuri {
namespace {

Vec2 nearest_in_box(const Shape& box, Vec2 point) {
  const Vec2 own = rotated_to(point - box.center, turned_back(box.up));
  const Vec2 inside{std::clamp(own.x, -box.half.x, box.half.x),
                    std::clamp(own.y, -box.half.y, box.half.y)};
  return box.center + rotated_to(inside, box.up);
}

/// Of two boxes that are apart, one of the nearest points is a corner.
PictureGap nearest_points(const Shape& a, const Shape& b) {
  PictureGap best{std::numeric_limits<double>::infinity(), {}, {}};
  const auto consider = [&](Vec2 from, Vec2 to) {
    if (length(to - from) < best.distance) best = {length(to - from), from, to};
  };
  for (const Vec2 corner : points_of(a)) {
    consider(corner, nearest_in_box(b, corner));
  }
  for (const Vec2 corner : points_of(b)) {
    consider(nearest_in_box(a, corner), corner);
  }
  return best;
}

/// Goes down both trees of blocks, the nearer pair first, and leaves out each pair that is no
/// nearer than the best so far.
struct GapSearch {
  struct Pair {
    std::size_t a = 0;
    std::size_t b = 0;
    double distance = 0;
  };

  const PosedPicture& a;
  const PosedPicture& b;
  double limit = 0;
  std::optional<Pair> best = std::nullopt;

  static Shape box(const PosedPicture& picture, std::size_t block) {
    return picture.on_field(picture.silhouette->blocks[block].bounds);
  }

  Pair measured(std::size_t of_a, std::size_t of_b) const {
    return {of_a, of_b, std::max(gap_between(box(a, of_a), box(b, of_b)).distance, 0.0)};
  }

  void descend(const Pair& pair) {
    if (pair.distance >= limit) return;

    const std::size_t in_a = a.silhouette->blocks[pair.a].halves;
    const std::size_t in_b = b.silhouette->blocks[pair.b].halves;
    if (in_a == 0 && in_b == 0) {
      best = pair;
      limit = pair.distance - 1e-9;
      return;
    }

    const bool splits_a =
        in_b == 0 || (in_a != 0 && length(box(a, pair.a).half) > length(box(b, pair.b).half));
    Pair nearer = splits_a ? measured(in_a, pair.b) : measured(pair.a, in_b);
    Pair further = splits_a ? measured(in_a + 1, pair.b) : measured(pair.a, in_b + 1);
    if (further.distance < nearer.distance) std::swap(nearer, further);
    descend(nearer);
    descend(further);
  }
};

}  // namespace

Shape PosedPicture::on_field(Rect box) const {
  return {at + rotated_to(scaled(box.center(), factors), up),
          scaled(box.size() * 0.5, {std::abs(factors.x), std::abs(factors.y)}), 0, up};
}

PosedPicture posed_picture(std::shared_ptr<const Silhouette> silhouette, const Parts& parts,
                           const Pose& pose) {
  const bool is_built_in = !parts.sprite && cutout_of(parts, pose).image.empty();
  const double own_turn = is_built_in ? art_spin(parts) * pose.age : 0;
  const std::vector<const Hitbox*> drawn = drawn_hitboxes(parts, pose);
  const bool is_upright = !drawn.empty() && std::ranges::all_of(drawn, &Hitbox::upright);
  return {std::move(silhouette), pose.at,
          scaled(offset_factors(parts, pose.flip), {pose.stretch, 1}),
          is_upright ? straight_up : rotated(picture_up(parts, pose), own_turn)};
}

std::optional<PictureGap> gap_between(const PosedPicture& a, const PosedPicture& b, double within) {
  if (a.silhouette->empty() || b.silhouette->empty()) return std::nullopt;

  GapSearch search{a, b, within};
  search.descend(search.measured(0, 0));
  if (!search.best) return std::nullopt;

  PictureGap gap =
      nearest_points(GapSearch::box(a, search.best->a), GapSearch::box(b, search.best->b));
  if (search.best->distance < 1e-9) gap = {0, gap.from, gap.from};
  return gap;
}

}  // namespace kasuri
