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

/// In pixels. With the rounding of floats, the two add up to the tolerance of a sweep.
constexpr float straight_sag = 0.0015F;
constexpr float touching = 0.0003F;

constexpr int most_rounds = 6;

constexpr float whole_turn = static_cast<float>(360 * radians_per_degree);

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

/// One lane of Views.
struct View {
  float cosine = 1;
  float sine = 0;
  float x = 0;
  float y = 0;
};

View view_in(const Views& views, int lane) {
  return {views.turn.x[lane], views.turn.y[lane], views.origin.x[lane], views.origin.y[lane]};
}

/// As if each point went straight from one lane to the next.
View view_after(const Views& views, int lane, float share) {
  const auto part = [&](FourFloats ends) {
    return ends[lane] + (ends[lane + 1] - ends[lane]) * share;
  };
  return {part(views.turn.x), part(views.turn.y), part(views.origin.x), part(views.origin.y)};
}

/// Two sets on their courses, in the lanes of Views.
struct Passing {
  FourFloats turned;
  FourFloats angle;
  FourVectors base;
  FourFloats path;
  FourFloats sag;  ///< Over the whole motion.
  float doubt = 0;

  Passing(const Hulls& a, const Course& of_a, const Hulls& b, const Course& of_b)
      : turned(lanes_of<3, 3, 7, 7>(of_a.turning, of_b.turning)),
        angle(lanes_of<2, 2, 6, 6>(of_a.turning, of_b.turning)),
        base{lanes_of<0, 0, 4, 4>(of_a.turning, of_b.turning),
             lanes_of<1, 1, 5, 5>(of_a.turning, of_b.turning)},
        path(of_b.path - of_a.path) {
    // As in swerve_between().
    const FourFloats squares = path * path;
    const float speed = std::sqrt(squares[2] + squares[3]);
    const float apart = std::sqrt(squares[0] + squares[1]) + speed;
    const FourFloats spin = turned * whole_turn;
    const FourFloats rate = higher_lanes(spin, -spin);
    const FourFloats relative = spin - halves_swapped(spin);
    doubt = least_doubt + share_of_doubt * (apart + (a.outer + b.outer));
    sag = (rate * (rate * apart + 2 * speed) +
           relative * relative * FourFloats{b.outer, b.outer, a.outer, a.outer}) /
          8;
  }

  Views between(float from, float to) const {
    const FourFloats earlier = 1 - FourFloats{from, to, from, to};
    const FourVectors own = base.against(turns_of(turned * earlier - angle));
    const FourFloats back = -path;
    const FourVectors apart{
        lanes_of<0, 0, 4, 4>(path, back) - lanes_of<2, 2, 6, 6>(path, back) * earlier,
        lanes_of<1, 1, 5, 5>(path, back) - lanes_of<3, 3, 7, 7>(path, back) * earlier};
    return {own.against({halves_swapped(own.x), halves_swapped(own.y)}), apart.against(own),
            sag * ((to - from) * (to - from)), doubt};
  }
};

/// How far all the points of one part are beyond each side of another, at two times.
struct Heights {
  FourFloats first[2];
  FourFloats last[2];

  FourFloats at_start() const { return higher_lanes(first[0], first[1]); }
  FourFloats at_end() const { return higher_lanes(last[0], last[1]); }

  /// But for the sag.
  FourFloats throughout() const {
    return higher_lanes(lower_lanes(first[0], last[0]), lower_lanes(first[1], last[1]));
  }

  /// For what share of the time all the points are sure to stay above a level over one side.
  float share_above(float level, float sag) const {
    const auto over = [&](std::size_t group) {
      // The height less its sag is a parabola. This is two steps towards its root, from below.
      const FourFloats room = higher_lanes(first[group] - level, FourFloats{});
      const FourFloats fall = higher_lanes(first[group] - last[group] + 4 * sag, room);
      const FourFloats per_fall = 1 / (fall + 1e-20F);
      const FourFloats rough = room * per_fall;
      return rough + 4 * sag * rough * rough * per_fall;
    };
    return highest_of(higher_lanes(over(0), over(1)));
  }

  /// At what share of the time they would come down to it, if they went straight.
  float share_down_to(float level) const {
    const auto over = [&](std::size_t group) {
      const FourFloats room = higher_lanes(first[group] - level, FourFloats{});
      return room / (higher_lanes(first[group] - last[group], room * 0.5F) + 1e-20F);
    };
    return highest_of(higher_lanes(over(0), over(1)));
  }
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

  const FourFloats low = viewer.sides[0].out;
  const FourFloats high = viewer.sides[groups - 1].out;
  return {{first[0] - low, first[groups - 1] - high}, {last[0] - low, last[groups - 1] - high}};
}

template <int view>
Heights heights_over(const Hull& viewer, const Hull& other, const Views& views) {
  return viewer.count > 4 ? heights_over_groups<view, 2>(viewer, other, views)
                          : heights_over_groups<view, 1>(viewer, other, views);
}

/// Whether a point of the other is within some distance of a side.
bool has_point_within(const Hull& viewer, const Hull& other, const View& view, float distance) {
  FourFloats least = FourFloats{} + endless;
  for (std::uint32_t i = 0; i < other.count; ++i) {
    const float own_x = other.points[i / 2][i % 2 * 2];
    const float own_y = other.points[i / 2][i % 2 * 2 + 1];
    const float x = own_x * view.cosine + own_y * view.sine + view.x;
    const float y = own_y * view.cosine - own_x * view.sine + view.y;
    for (std::uint32_t group = 0; 4 * group < viewer.count; ++group) {
      const Hull::Sides& sides = viewer.sides[group];
      const FourFloats height = sides.x * x + sides.y * y - sides.out;
      const FourFloats along = sides.x * y - sides.y * x;
      const FourFloats past = along - lower_lanes(higher_lanes(along, sides.from), sides.to);
      least = lower_lanes(least, height * height + past * past);
    }
  }
  return distance > 0 && -highest_of(-least) < distance * distance;
}

/// `view` is that of `a`, which has no fewer points.
template <int view>
Glance glance_at_parts(const Hull& a, const Hull& b, const Views& views) {
  const float doubt = views.doubt;
  const float radius = a.radius + b.radius;
  const FourFloats sag = views.sag + doubt;
  const Heights ours = heights_over<view>(a, b, views);
  if (highest_of(ours.throughout()) > radius + sag[view]) return Glance::apart;

  const Heights theirs = heights_over<2 - view>(b, a, views);
  const float height = highest_of(higher_lanes(ours.at_start(), theirs.at_start()));
  if (height < -doubt) return Glance::overlapping;
  if (highest_of(theirs.throughout()) > radius + sag[2 - view]) return Glance::apart;
  if (height > radius + doubt) return Glance::apart_at_first;

  const bool overlaps = has_point_within(a, b, view_in(views, view), radius - doubt) ||
                        has_point_within(b, a, view_in(views, 2 - view), radius - doubt);
  return overlaps ? Glance::overlapping : Glance::unsure;
}

/// Each round passes over the time in which the two are sure to be apart, and closes in on where
/// they seem to meet. It ends with a time so short that paths are as good as straight.
Foresight foresee_parts(const Hull& a, const Hull& b, const Passing& passing, const Views& whole) {
  const float radius = a.radius + b.radius;
  const float clear = radius + passing.doubt;
  const float short_time = std::sqrt(straight_sag / (highest_of(passing.sag) + 1e-20F));

  float from = 0;
  float lasting = 1;
  Views views = whole;
  for (int round = 0; round < most_rounds; ++round) {
    const float to = std::min(from + lasting, 1.0F);
    if (round > 0) views = passing.between(from, to);
    const Heights ours = heights_over<0>(a, b, views);
    const Heights theirs = heights_over<2>(b, a, views);
    const float own_meeting = ours.share_down_to(radius);
    const float their_meeting = theirs.share_down_to(radius);
    const float meeting = std::max(own_meeting, their_meeting);

    if (lasting <= short_time && meeting < 1) {
      const int lane = own_meeting < their_meeting ? 2 : 0;
      const auto is_within = [&](float share, float distance) {
        return has_point_within(lane == 0 ? a : b, lane == 0 ? b : a,
                                view_after(views, lane, share), distance);
      };

      // Sides alone cannot tell when one corner comes to another.
      if (!is_within(meeting, radius + touching)) break;

      const float height = highest_of(higher_lanes(ours.at_end(), theirs.at_end()));
      if (height < -passing.doubt || is_within(1, radius - passing.doubt)) {
        return {from + (to - from) * meeting, true};
      }
    }

    const float safe =
        std::max(ours.share_above(clear, views.sag[0]), theirs.share_above(clear, views.sag[2]));
    if (safe >= 1 && to == 1) return {};

    // The next round goes well past where they seem to meet, or else looks at half as much.
    const float ahead = safe >= 1 ? 1 : (meeting < 1 ? 2 * (meeting - safe) : 0.5F) * (to - from);
    from += (to - from) * std::min(safe, 1.0F);
    lasting = std::max(ahead, short_time);
  }
  return {from, false};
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

[[gnu::flatten]] Views views_of(const Hulls& a, const Course& of_a, const Hulls& b,
                                const Course& of_b) {
  return Passing(a, of_a, b, of_b).between(0, 1);
}

[[gnu::flatten]] Glance glance(const Hulls& a, std::uint64_t mask_a, const Hulls& b,
                               std::uint64_t mask_b, const Views& views) {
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

[[gnu::flatten]] Foresight foresee(const Hulls& a, const Course& of_a, const Hulls& b,
                                   const Course& of_b) {
  const Passing passing(a, of_a, b, of_b);

  // Across more than 500 px, floats are too coarse.
  if (passing.doubt > 2 * least_doubt) return {0, false};

  const Views views = passing.between(0, 1);
  Foresight first;
  for (const Hull& own : a.parts) {
    for (const Hull& other : b.parts) {
      const Foresight one = foresee_parts(own, other, passing, views);
      if (one.time < first.time) first = one;
    }
  }
  return first;
}

}  // namespace kasuri
