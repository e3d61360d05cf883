#include "editor/fit/polygon_trace.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <initializer_list>
#include <limits>
#include <optional>
#include <utility>

#include "shared/geometry/polygon.hpp"

// The polygon starts as the exact outline of the cells that it should cover. It gives up the point
// that it misses least until it has few enough, and then each point moves while that helps. No step
// is taken that would make it meet itself.

namespace kasuri {
namespace {

constexpr double impossible = std::numeric_limits<double>::infinity();

/// The loss of a step that breaks the promise to cover all, or to stay inside.
constexpr double forbidden = 1e12;

/// The art, worn away from its edge in the upper half of `forgiving`, and in one piece.
Mask cells_to_cover(const TracedArt& art, double forgiving) {
  const double deepest_cut =
      std::min(std::max(0.35 * art.greatest_depth, art.rim()), 0.99 * art.greatest_depth);
  const double cut = (2 * forgiving - 1) * deepest_cut;

  Mask kept = art.mask;
  for (std::size_t i = 0; i < kept.cells.size(); ++i) {
    if (art.depths[i] <= cut) kept.cells[i] = 0;
  }
  return without_holes(joined(std::move(kept), art.mask, forgiving));
}

/// A blade has little area, but it is what the picture is about. So its cells count for more.
Mask with_blades_stressed(const Mask& mask) {
  const auto is_thin = [&](int x, int y, int across, int down) {
    const auto at = [&](int by) { return mask.at(x + by * across, y + by * down); };
    return (!at(-1) && (!at(1) || !at(2))) || (!at(1) && !at(-2));
  };

  Mask stressed = mask;
  for (int y = 0; y < mask.height; ++y) {
    for (int x = 0; x < mask.width; ++x) {
      if (mask.at(x, y) && (is_thin(x, y, 1, 0) || is_thin(x, y, 0, 1))) {
        stressed.cells[mask.index(x, y)] = 2;
      }
    }
  }
  return stressed;
}

/// Says how much worse a change makes a polygon, as an area.
class Loss {
 public:
  Loss(const Mask& target, double forgiving)
      : forgiving_(forgiving),
        coverage_(forgiving > 0 && forgiving <= 0.6 ? with_blades_stressed(target) : target),
        rounding_(1e-6 * target.cell.x * target.cell.y) {}

  /// For adding the area that a clockwise loop encloses, or cutting that of an anticlockwise one.
  double of(std::initializer_list<Vec2> loop) const {
    const double art = coverage_.within(loop);
    const double clear = signed_area(loop) - art;
    if (forgiving_ == 0) return art < -rounding_ ? forbidden - art : clear;
    if (forgiving_ == 1) return clear > rounding_ ? forbidden + clear : -art;

    const double odds = (1 - forgiving_) / forgiving_;
    return odds > 1 ? clear - art * odds : clear / odds - art;
  }

 private:
  double forgiving_;
  Coverage coverage_;
  double rounding_;
};

bool segments_meet(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  constexpr double slack = 1e-7;
  if (std::max(a.x, b.x) < std::min(c.x, d.x) - slack ||
      std::max(c.x, d.x) < std::min(a.x, b.x) - slack ||
      std::max(a.y, b.y) < std::min(c.y, d.y) - slack ||
      std::max(c.y, d.y) < std::min(a.y, b.y) - slack) {
    return false;
  }
  const auto straddle = [](double first, double second) {
    return std::min(first, second) <= slack && std::max(first, second) >= -slack;
  };
  return straddle(cross(b - a, c - a), cross(b - a, d - a)) &&
         straddle(cross(d - c, a - c), cross(d - c, b - c));
}

bool folds_back(Vec2 a, Vec2 b, Vec2 c) {
  return std::abs(cross(b - a, c - b)) < 1e-7 && dot(b - a, c - b) < 1e-7;
}

/// A polygon that stays simple and clockwise as it changes.
class Ring {
 public:
  explicit Ring(std::vector<Vec2> given) : points(std::move(given)), area_(signed_area(points)) {}

  std::vector<Vec2> points;

  std::size_t size() const { return points.size(); }
  std::size_t round(std::size_t i, int by) const {
    return (i + static_cast<std::size_t>(static_cast<int>(size()) + by)) % size();
  }
  Vec2 at(std::size_t i, int by = 0) const { return points[round(i, by)]; }

  /// Whether the `count` points from `first` on, one or two, can give way to `point` or to none.
  bool allows(std::size_t first, int count, std::optional<Vec2> point) const {
    const Vec2 from = at(first, -1);
    const Vec2 to = at(first, count);
    if (area_ + added_area(first, count, point) < 1e-6) return false;
    if (folds_back(at(first, -2), from, point.value_or(to)) ||
        folds_back(point.value_or(from), to, at(first, count + 1)) ||
        (point && folds_back(from, *point, to))) {
      return false;
    }

    // Of the sides that stay, the first and the last each share a point with a new one.
    const std::size_t staying = size() - static_cast<std::size_t>(count) - 1;
    std::size_t i = round(first, count);
    for (std::size_t side = 0; side < staying; ++side) {
      const Vec2 a = points[i];
      i = i + 1 == size() ? 0 : i + 1;
      const bool is_first = side == 0;
      const bool is_last = side + 1 == staying;
      const bool meets = point ? (!is_last && segments_meet(from, *point, a, points[i])) ||
                                     (!is_first && segments_meet(*point, to, a, points[i]))
                               : !is_first && !is_last && segments_meet(from, to, a, points[i]);
      if (meets) return false;
    }
    return true;
  }

  void move(std::size_t i, Vec2 to) {
    area_ += added_area(i, 1, to);
    points[i] = to;
  }

  void remove(std::size_t i) {
    area_ += added_area(i, 1, std::nullopt);
    points.erase(points.begin() + static_cast<std::ptrdiff_t>(i));
  }

 private:
  double added_area(std::size_t first, int count, std::optional<Vec2> point) const {
    const Vec2 from = at(first, -1);
    return signed_area(
        std::array{from, point.value_or(from), at(first, count), at(first, count - 1), at(first)});
  }

  double area_;
};

/// A way to have one point fewer: to drop this one, or to merge it and the next into another.
struct Saving {
  double loss = impossible;
  std::optional<Vec2> merged = std::nullopt;
};

Saving saving_at(const Ring& ring, std::size_t i, const Loss& loss, double reach, bool checks) {
  const Vec2 a = ring.at(i, -1);
  const Vec2 b = ring.at(i);
  const Vec2 c = ring.at(i, 1);
  const Vec2 d = ring.at(i, 2);

  Saving best;
  const auto consider = [&](double lost, std::optional<Vec2> merged) {
    if (lost >= best.loss || (checks && !ring.allows(i, merged ? 2 : 1, merged))) return;
    best.loss = lost;
    best.merged = merged;
  };
  const auto merge = [&](Vec2 point) { consider(loss.of({a, point, d, c, b}) + 1e-9, point); };

  consider(loss.of({a, c, b}), std::nullopt);
  merge((b + c) / 2);
  if (const double across = cross(b - a, d - c); across != 0) {
    const Vec2 meeting = a + (b - a) * (cross(c - a, d - c) / across);
    if (length(meeting - b) < reach) merge(meeting);
  }
  return best;
}

/// Goes on below `most_points` for as long as a point is worth less than `trifle`.
void thin_out(Ring& ring, const Loss& loss, std::size_t most_points, double trifle, double reach) {
  std::vector<Saving> savings;
  const auto look_again = [&](bool checks) {
    savings.resize(ring.size());
    for (std::size_t i = 0; i < ring.size(); ++i) {
      savings[i] = saving_at(ring, i, loss, reach, checks);
    }
  };
  look_again(false);

  // Whether a saving is allowed is costly to find, and changes with any other. So it is asked only
  // of the one that is about to be made.
  bool is_fresh = false;
  while (ring.size() > 3) {
    const auto least = std::ranges::min_element(savings, {}, &Saving::loss);
    const auto i = static_cast<std::size_t>(least - savings.begin());
    if (ring.size() <= most_points && least->loss > trifle) return;
    if (least->loss >= forbidden && !is_fresh) {
      look_again(true);
      is_fresh = true;
      continue;
    }
    if (least->loss == impossible) return;
    if (!ring.allows(i, least->merged ? 2 : 1, least->merged)) {
      *least = saving_at(ring, i, loss, reach, true);
      continue;
    }

    if (least->merged) ring.move(ring.round(i, 1), *least->merged);
    ring.remove(i);
    savings.erase(least);
    is_fresh = false;
    for (int by = -2; by <= 1; ++by) {
      savings[ring.round(i, by)] = saving_at(ring, ring.round(i, by), loss, reach, false);
    }
  }
}

/// Moves a point to the best of nine spots around `middle`, if one loses less than `limit`.
bool move_near(Ring& ring, std::size_t i, const Loss& loss, Vec2 middle, double by, double limit) {
  std::optional<Vec2> best;
  for (const double x : {0.0, -by, by}) {
    for (const double y : {0.0, -by, by}) {
      const Vec2 spot = middle + Vec2{x, y};
      const double lost = loss.of({ring.at(i, -1), spot, ring.at(i, 1), ring.at(i)});
      if (lost >= limit || !ring.allows(i, 1, spot)) continue;
      limit = lost - 1e-9;
      best = spot;
    }
  }
  if (best) ring.move(i, *best);
  return best.has_value();
}

void settle(Ring& ring, const Loss& loss, const TracedArt& art, double trifle) {
  // A point takes finer numbers only where no tidy spot near it will do, as at the tip of a blade.
  for (std::size_t i = 0; i < ring.size(); ++i) {
    for (int halvings = 0; halvings < 6; ++halvings) {
      const double step = std::ldexp(art.step, -halvings);
      const Vec2 spot = snapped(ring.at(i), step);
      if (spot == ring.at(i) || move_near(ring, i, loss, spot, step, forbidden)) break;
    }
  }

  const int doublings = std::max(std::ilogb(art.extent / 16 / art.step), 0);
  for (int level = doublings; level >= std::max(doublings - 4, 0); --level) {
    bool has_moved = true;
    for (int round = 0; round < 4 && has_moved; ++round) {
      has_moved = false;
      for (std::size_t i = 0; i < ring.size(); ++i) {
        has_moved |= move_near(ring, i, loss, snapped(ring.at(i), art.step),
                               std::ldexp(art.step, level), -trifle / 16);
      }
    }
  }
}

/// A box or a triangle that is sure to cover the art.
std::vector<Vec2> polygon_around(const TracedArt& art, std::size_t most_points) {
  const Rect loose = art.mask.bounds().grown(art.step * 0.499);
  const Vec2 from = snapped(loose.min, art.step);
  const Vec2 to = snapped(loose.max, art.step);
  if (most_points > 3) return {from, {to.x, from.y}, to, {from.x, to.y}};

  const Vec2 size = to - from;
  return {{from.x + size.x / 2, from.y - size.y},
          {to.x + size.x / 2, to.y},
          {from.x - size.x / 2, to.y}};
}

}  // namespace

std::vector<Vec2> traced_polygon(const TracedArt& art, std::size_t most_points, double forgiving) {
  const Mask target = cells_to_cover(art, forgiving);
  const Loss loss(target, forgiving);

  // The time goes with the square of the points, so a ragged outline is taken from larger cells.
  constexpr std::size_t most_corners = 1500;
  std::vector<Vec2> outline = outline_of(target);
  for (Mask rough = target; outline.size() > most_corners; outline = outline_of(rough)) {
    rough = coarser(rough);
  }

  const double trifle =
      std::min(std::max(0.75 * target.cell.x * target.cell.y, art.coverage.total() / 2000),
               art.coverage.total() / 50);
  Ring ring(std::move(outline));
  thin_out(ring, loss, most_points, trifle, 2 * art.extent);
  settle(ring, loss, art, trifle);
  thin_out(ring, loss, most_points, trifle / 16, 0);
  settle(ring, loss, art, trifle);

  const bool leaves_some = art.coverage.within(ring.points) < art.coverage.total() * (1 - 1e-6);
  if (ring.size() > most_points || !is_simple_polygon(ring.points) ||
      (forgiving == 0 && leaves_some)) {
    return polygon_around(art, most_points);
  }
  return std::move(ring.points);
}

}  // namespace kasuri
