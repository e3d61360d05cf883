#include "shared/geometry/hulls.hpp"

#include <limits>

#include "shared/geometry/outline.hpp"

// Two convex parts are apart for as long as all the points of one stay beyond one side of the
// other. A point's height over a side is worked out at both ends of the motion, and cannot sag
// between them by more than an eighth of its acceleration.

namespace kasuri {

namespace {

constexpr float endless = std::numeric_limits<float>::max();

/// In pixels, and as a share of the distances at hand: well above the tolerance of a sweep, and the
/// rounding of floats.
constexpr float least_doubt = 0.005F;
constexpr float share_of_doubt = 1e-5F;

constexpr float whole_turn = static_cast<float>(360 * radians_per_degree);

/// Two floats for each lane: a vector, or a turn as its cosine and sine.
struct FourVectors {
  FourFloats x;
  FourFloats y;

  /// Turned back by a turn.
  FourVectors against(const FourVectors& turn) const {
    return {x * turn.x + y * turn.y, y * turn.x - x * turn.y};
  }
};

FourFloats halves_swapped(FourFloats lanes) {
  return lanes_of<2, 3, 0, 1>(lanes);
}

float highest_of(FourFloats lanes) {
  lanes = higher_lanes(lanes, halves_swapped(lanes));
  return higher_lanes(lanes, lanes_of<1, 0, 3, 2>(lanes))[0];
}

/// For shares of a whole turn, to six digits: the series of half the angle, which is then doubled.
FourVectors turns_of(FourFloats shares) {
  constexpr float huge = 0x1.8p23F;
  const FourFloats x = (shares - ((shares + huge) - huge)) * (whole_turn / 2);
  const FourFloats x2 = x * x;
  const FourFloats x4 = x2 * x2;
  const FourFloats sine =
      x * ((1 - x2 * (1.F / 6)) +
           x4 * ((1.F / 120 - x2 * (1.F / 5040)) + x4 * (1.F / 362880 - x2 * (1 / 39916800.F))));
  const FourFloats cosine = (1 - x2 * (1.F / 2)) + x4 * ((1.F / 24 - x2 * (1.F / 720)) +
                                                         x4 * (1.F / 40320 - x2 * (1.F / 3628800)));
  return {1 - 2 * sine * sine, 2 * sine * cosine};
}

/// How each set sees the other. The lanes are: `a` seeing `b` at the times 0 and 1, and then `b`
/// seeing `a`.
struct Views {
  FourVectors turn;    ///< The viewer's own, in the terms of the other.
  FourVectors origin;  ///< The other's, in the terms of the viewer.
  FourFloats sag;      ///< The most that a height can sag by, and its doubt.
  float doubt = 0;

  Views(const Hulls& a, const Course& of_a, const Hulls& b, const Course& of_b) {
    const FourFloats earlier{1, 0, 1, 0};
    const FourFloats turned = lanes_of<3, 3, 7, 7>(of_a.turning, of_b.turning);
    const FourFloats angle = lanes_of<2, 2, 6, 6>(of_a.turning, of_b.turning);
    const FourVectors own = FourVectors{lanes_of<0, 0, 4, 4>(of_a.turning, of_b.turning),
                                        lanes_of<1, 1, 5, 5>(of_a.turning, of_b.turning)}
                                .against(turns_of(turned * earlier - angle));
    turn = own.against({halves_swapped(own.x), halves_swapped(own.y)});

    const FourFloats path = of_b.path - of_a.path;
    const FourFloats back = -path;
    origin =
        FourVectors{lanes_of<0, 0, 4, 4>(path, back) - lanes_of<2, 2, 6, 6>(path, back) * earlier,
                    lanes_of<1, 1, 5, 5>(path, back) - lanes_of<3, 3, 7, 7>(path, back) * earlier}
            .against(own);

    // As in swerve_between().
    const FourFloats squares = path * path;
    const float speed = std::sqrt(squares[2] + squares[3]);
    const float apart = std::sqrt(squares[0] + squares[1]) + speed;
    const FourFloats spin = turned * whole_turn;
    const FourFloats rate = higher_lanes(spin, -spin);
    const FourFloats relative = spin - halves_swapped(spin);
    doubt = least_doubt + share_of_doubt * (apart + a.outer + b.outer);
    sag = (rate * (rate * apart + 2 * speed) +
           relative * relative * FourFloats{b.outer, b.outer, a.outer, a.outer}) /
              8 +
          doubt;
  }
};

/// How far all the points of one part are beyond sides of another. The highest lane counts.
struct Heights {
  FourFloats at_start;
  FourFloats throughout;  ///< But for the sag.
};

/// `view` is the first lane of Views in which the part with the sides is the viewer.
template <int view, std::uint32_t groups>
Heights heights_over_groups(const Hull& viewer, const Hull& other, const Views& views) {
  // Two points at once, at both times, in the viewer's terms.
  const auto twice = [](FourFloats lanes) {
    return lanes_of<view, view + 1, view, view + 1>(lanes);
  };
  const FourVectors turn{twice(views.turn.x), twice(views.turn.y)};
  const FourVectors origin{twice(views.origin.x), twice(views.origin.y)};
  const auto seen = [&](FourFloats points) {
    const FourVectors turned =
        FourVectors{lanes_of<0, 0, 2, 2>(points), lanes_of<1, 1, 3, 3>(points)}.against(turn);
    return FourVectors{turned.x + origin.x, turned.y + origin.y};
  };

  FourFloats first[2] = {FourFloats{} + endless, FourFloats{} + endless};
  FourFloats last[2] = {first[0], first[0]};
  for (std::uint32_t i = 0; 2 * i < other.count; ++i) {
    const FourVectors at = seen(other.points[i]);
#pragma GCC unroll 2
    for (std::uint32_t group = 0; group < groups; ++group) {
      const Hull::Sides& sides = viewer.sides[group];
      const auto height = [&](int lane) { return sides.x * at.x[lane] + sides.y * at.y[lane]; };
      first[group] = lower_lanes(first[group], lower_lanes(height(0), height(2)));
      last[group] = lower_lanes(last[group], lower_lanes(height(1), height(3)));
    }
  }

  const auto over = [&](std::uint32_t group) {
    const FourFloats out = viewer.sides[group].out;
    return Heights{first[group] - out, lower_lanes(first[group], last[group]) - out};
  };
  return {higher_lanes(over(0).at_start, over(groups - 1).at_start),
          higher_lanes(over(0).throughout, over(groups - 1).throughout)};
}

template <int view>
Heights heights_over(const Hull& viewer, const Hull& other, const Views& views) {
  return viewer.count > 4 ? heights_over_groups<view, 2>(viewer, other, views)
                          : heights_over_groups<view, 1>(viewer, other, views);
}

/// Whether a point of the other is within some distance of a side, at the time 0.
template <int view>
bool has_point_within(const Hull& viewer, const Hull& other, const Views& views, float distance) {
  const float cosine = views.turn.x[view];
  const float sine = views.turn.y[view];
  FourFloats least = FourFloats{} + endless;
  for (std::uint32_t i = 0; i < other.count; ++i) {
    const float own_x = other.points[i / 2][i % 2 * 2];
    const float own_y = other.points[i / 2][i % 2 * 2 + 1];
    const float x = own_x * cosine + own_y * sine + views.origin.x[view];
    const float y = own_y * cosine - own_x * sine + views.origin.y[view];
    for (std::uint32_t group = 0; 4 * group < viewer.count; ++group) {
      const Hull::Sides& sides = viewer.sides[group];
      const FourFloats height = sides.x * x + sides.y * y - sides.out;
      const FourFloats along = sides.x * y - sides.y * x;
      const FourFloats past = along - lower_lanes(higher_lanes(along, sides.from), sides.to);
      least = lower_lanes(least, height * height + past * past);
    }
  }
  return -highest_of(-least) < distance * distance;
}

/// `view` is that of `a`, which has no fewer points.
template <int view>
Glance glance_at_parts(const Hull& a, const Hull& b, const Views& views) {
  const float radius = a.radius + b.radius;
  const Heights ours = heights_over<view>(a, b, views);
  if (highest_of(ours.throughout) > radius + views.sag[view]) return Glance::apart;

  const Heights theirs = heights_over<2 - view>(b, a, views);
  const float height = highest_of(higher_lanes(ours.at_start, theirs.at_start));
  if (height < -views.doubt) return Glance::overlapping;
  if (highest_of(theirs.throughout) > radius + views.sag[2 - view]) return Glance::apart;
  if (height > radius + views.doubt) return Glance::apart_at_first;

  const float near = radius - views.doubt;
  const bool overlaps = near > 0 && (has_point_within<view>(a, b, views, near) ||
                                     has_point_within<2 - view>(b, a, views, near));
  return overlaps ? Glance::overlapping : Glance::unsure;
}

Hull hull_of(const Outline& outline, std::uint64_t mask) {
  Hull part{.count = static_cast<std::uint32_t>(outline.size()),
            .radius = static_cast<float>(outline.radius),
            .mask = mask};
  for (std::size_t i = 0; i < Polygon::most_points_of_a_part; ++i) {
    const std::size_t index = i % outline.size();
    Vec2 from = outline[index];
    Vec2 to = outline[outline.after(index)];
    part.points[i / 2][i % 2 * 2] = static_cast<float>(from.x);
    part.points[i / 2][i % 2 * 2 + 1] = static_cast<float>(from.y);

    Vec2 along = from == to ? Vec2{1, 0} : with_length(to - from, 1);
    if (outline.size() == 1 && i % 2 == 1) along = -along;
    Vec2 way = outline.outward(along);
    if (outline.size() <= 2 && i >= 2) {
      way = along;
      from = to;
    }

    Hull::Sides& sides = part.sides[i / 4];
    sides.x[i % 4] = static_cast<float>(way.x);
    sides.y[i % 4] = static_cast<float>(way.y);
    sides.out[i % 4] = static_cast<float>(dot(way, to));
    sides.from[i % 4] = static_cast<float>(std::min(cross(way, from), cross(way, to)));
    sides.to[i % 4] = static_cast<float>(std::max(cross(way, from), cross(way, to)));
  }
  return part;
}

}  // namespace

void Hulls::add(const Shape& shape, std::uint64_t mask) {
  const Outline outline(shape);
  for (std::size_t i = 0; i < outline.part_count(); ++i) {
    parts.push_back(hull_of(outline.part(i), mask));
  }
}

[[gnu::flatten]] Glance glance(const Hulls& a, const Course& of_a, std::uint64_t mask_a,
                               const Hulls& b, const Course& of_b, std::uint64_t mask_b) {
  const Views views(a, of_a, b, of_b);
  Glance all = Glance::apart;
  for (const Hull& own : a.parts) {
    if ((own.mask & mask_a) == 0) continue;

    for (const Hull& other : b.parts) {
      if ((other.mask & mask_b) == 0) continue;

      const Glance one = own.count >= other.count ? glance_at_parts<0>(own, other, views)
                                                  : glance_at_parts<2>(other, own, views);
      if (one == Glance::overlapping) return one;
      all = std::max(all, one);
    }
  }
  return all;
}

}  // namespace kasuri
