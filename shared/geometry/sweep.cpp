#include "shared/geometry/sweep.hpp"

#include <limits>

#include "shared/geometry/outline.hpp"

// Two outlines first meet where a point of one reaches a side or a corner of the other. Only outer
// sides are tested, so a concave polygon has no seams. A point's path is exactly straight unless
// something turns. It is then cut into chords, which join end to end, so nothing slips between
// them. While the shapes are far apart, time skips ahead by as much as the gap allows.

namespace kasuri {

namespace {

constexpr double most_chords = 1024;

/// In pixels, and as a sine: what rounding may do to an exact meeting of two corners.
constexpr double hair = 1e-6;

/// The furthest that a point of an outline is from a pivot.
double arm_of(const Shape& shape, Vec2 pivot) {
  return length(shape.center - pivot) + length(shape.half);
}

double radians_of(const Motion& motion) {
  return std::abs(motion.turn) * radians_per_degree;
}

/// The most speed at which the gap between two shapes can close.
double closing_bound(const Shape& a, const Motion& of_a, const Shape& b, const Motion& of_b) {
  return length(of_a.by - of_b.by) + radians_of(of_a) * arm_of(a, of_a.pivot) +
         radians_of(of_b) * arm_of(b, of_b.pivot);
}

/// The time that one chord covers.
double chord_time(double swerve) {
  if (swerve <= 8 * sweep_tolerance) return 1;
  return std::max(std::sqrt(8 * sweep_tolerance / swerve), 1 / most_chords);
}

/// Holds all of a shape throughout its motion, but for how far its pivot goes.
Rect held_bounds(const Shape& shape, const Motion& motion) {
  const Rect still = Rect::around(shape.center, shape.reach());
  if (motion.turn == 0) return still;

  const double arm = arm_of(shape, motion.pivot);
  const Rect round = Rect{motion.pivot, motion.pivot}.grown(arm + shape.radius);
  const Rect swung = still.grown(radians_of(motion) * arm);
  return {{std::max(round.min.x, swung.min.x), std::max(round.min.y, swung.min.y)},
          {std::min(round.max.x, swung.max.x), std::min(round.max.y, swung.max.y)}};
}

[[gnu::flatten]] bool can_meet(const Shape& a, const Motion& of_a, const Shape& b,
                               const Motion& of_b) {
  const Rect own = held_bounds(a, of_a);
  return own.united(own.moved(of_a.by - of_b.by)).grown(hair).overlaps(held_bounds(b, of_b));
}

/// A point of an outline, with the unit vectors along its two sides, away from it.
struct Corner {
  Vec2 at;
  Vec2 back;
  Vec2 on;

  Corner(const Outline& outline, std::size_t i)
      : at(outline[i]),
        back(with_length(outline[outline.before(i)] - at, 1)),
        on(with_length(outline[outline.after(i)] - at, 1)) {}

  /// Whether no spot near it lies further that way.
  bool leads(Vec2 way) const { return dot(back, way) <= hair && dot(on, way) <= hair; }
};

bool is_hollow(const Outline& outline, std::size_t i) {
  const Vec2 at = outline[i];
  return outline.size() > 3 &&
         cross(at - outline[outline.before(i)], outline[outline.after(i)] - at) * outline.winding <
             0;
}

/// Of two at one moment, the face comes before the corner.
bool comes_first(const Impact& a, const Impact& b) {
  return a.time + (a.corner ? rounding_of_outlines : 0) <
         b.time + (b.corner ? rounding_of_outlines : 0);
}

/// Finds when the points of one outline, each going straight, first reach another that is still.
class PointCast {
 public:
  PointCast(const Outline& from, const Outline& to, const Outline& target, double slop)
      : from_(from),
        to_(to),
        target_(target),
        radius_(from.radius + target.radius),
        slop_(slop),
        margin_(std::max(slop, hair)) {}

  /// Its normal points out of the target.
  std::optional<Impact> first() {
    const Rect swept = from_.bounds().united(to_.bounds()).grown(radius_ + margin_);
    Vec2 start = target_[0];
    for (std::size_t side = 0; side < target_.size(); ++side) {
      const Vec2 end = target_[target_.after(side)];
      if (swept.overlaps(Rect{start, start}.united({end, end}))) cast_at(side, start, end);
      start = end;
    }
    return first_;
  }

 private:
  void cast_at(std::size_t side, Vec2 start, Vec2 end) {
    const double span = length(end - start);
    const Vec2 along = span > 0 ? (end - start) / span : Vec2{};
    for (std::size_t point = 0; point < from_.size(); ++point) {
      const Vec2 from = from_[point];
      const Vec2 move = to_[point] - from;
      if (span > 0) meet_side(point, side, from - start, move, along, span);
      if (radius_ > 0) meet_corner(side, from - start, move);
    }
  }

  /// `at` is from the start of the side to the point.
  void meet_side(std::size_t point, std::size_t side, Vec2 at, Vec2 move, Vec2 along, double span) {
    const Vec2 normal = target_.outward(along);
    const double closing = -dot(move, normal);
    const double height = dot(at, normal) - radius_;
    if (std::min(closing - height, height + margin_) < 0) return;
    if (closing <= rounding_of_outlines || height == closing) return;

    double time = std::max(height, 0.0) / closing;
    const double spot = dot(at + move * time, along);
    const double past_end = std::max(-spot, spot - span);
    if (past_end > hair) {
      // A ball that rolls a little deep along one side comes onto the next by its end.
      const double gain = dot(move, along) * (spot < 0 ? 1 : -1);
      if (gain <= 0) return;
      time += past_end / gain;
      if (time >= 1 || closing * time - height > margin_) return;
    }
    if (is_hollow(from_, point)) return;

    const std::size_t end = spot < span / 2 ? side : target_.after(side);
    const bool at_corner = radius_ == 0 && past_end > -margin_ && !is_hollow(target_, end);
    if (at_corner && !corners_enter(point, end, normal, move)) return;
    note({time, normal, at_corner, from_[point] + move * time - normal * from_.radius});
  }

  /// Where two sharp corners meet, they overlap only if they close along every line that parts
  /// them. A box that slides past the end of a wall does not.
  [[gnu::noinline]] bool corners_enter(std::size_t point, std::size_t end, Vec2 normal,
                                       Vec2 move) const {
    const Corner own(from_, point);
    const Corner other(target_, end);
    if (!own.leads(-normal)) return false;

    for (const Vec2 way : {target_.outward(other.on), target_.outward(-other.back),
                           -from_.outward(own.on), -from_.outward(-own.back)}) {
      const bool parts_them = way != Vec2{} && own.leads(-way) && other.leads(way);
      if (parts_them && dot(move, way) >= -rounding_of_outlines) return false;
    }
    return true;
  }

  void meet_corner(std::size_t corner, Vec2 at, Vec2 move) {
    const bool is_sharp = target_.size() > 2 || from_.size() > 2;
    auto impact = circle_impact(at, move, radius_, is_sharp);
    if (!impact || !Corner(target_, corner).leads(impact->normal)) return;

    const double closing = -dot(move, impact->normal);
    if (slop_ > 0 && closing <= (is_sharp ? glancing * length(move) : rounding_of_outlines)) return;
    impact->point = target_[corner] + impact->normal * target_.radius;
    note(*impact);
  }

  void note(const Impact& impact) {
    if (!first_ || comes_first(impact, *first_)) first_ = impact;
  }

  const Outline& from_;
  const Outline& to_;
  const Outline& target_;
  double radius_;
  double slop_;
  double margin_;
  std::optional<Impact> first_;
};

/// As Shape::turned().
Stance turned_about(const Shape& shape, const Stance& stance, Vec2 pivot, Vec2 to) {
  return {pivot + rotated_to(stance.center - pivot, to),
          shape.is_circle() ? stance.up : rotated_to(stance.up, to)};
}

Stance stance_after(const Shape& shape, Stance stance, const Motion& motion, double time) {
  if (motion.turn != 0 && time != 0) {
    stance = turned_about(shape, stance, motion.pivot, direction(motion.turn * time));
  }
  return {stance.center + motion.by * time, stance.up};
}

Shape in_stance(Shape shape, const Stance& stance) {
  shape.center = stance.center;
  shape.up = stance.up;
  return shape;
}

/// A shape at the start of some time.
struct Mover {
  const Shape& shape;
  Motion motion;  ///< Over that time.
  Stance stance{shape.center, shape.up};
  Outline outline{shape};

  Outline in(const Stance& other) const {
    Outline moved = outline;
    moved.take(other);
    return moved;
  }

  Stance after(double time) const { return stance_after(shape, stance, motion, time); }

  /// For a part of that time, at whose start it has this stance.
  Mover part(const Stance& then, double from, double lasting) const {
    return {shape,
            {motion.by * lasting, motion.pivot + motion.by * from, motion.turn * lasting},
            then,
            in(then)};
  }
};

/// Where the points of `a` first reach `b`, as a fraction of the chord's time.
[[gnu::flatten]] std::optional<Impact> cast_points(const Mover& a, const Mover& b, double slop) {
  Stance seen = a.after(1);
  seen.center += -b.motion.by;
  if (b.motion.turn != 0) {
    seen = turned_about(a.shape, seen, b.motion.pivot, direction(-b.motion.turn));
  }

  const Outline to = a.in(seen);
  std::optional<Impact> impact = PointCast(a.outline, to, b.outline, slop).first();
  if (!impact) return impact;

  if (b.motion.turn != 0) {
    const Vec2 up = direction(b.motion.turn * impact->time);
    impact->normal = rotated_to(impact->normal, up);
    impact->point = b.motion.pivot + rotated_to(impact->point - b.motion.pivot, up);
  }
  impact->point += b.motion.by * impact->time;
  return impact;
}

/// Whose points are tried against the other's sides.
struct Ways {
  bool ours = false;
  bool theirs = false;
};

/// Against a circle, its centre alone tells all.
Ways ways_for(const Shape& a, const Shape& b) {
  return {a.is_circle() || !b.is_circle(), !a.is_circle()};
}

std::optional<Impact> cast(const Mover& a, const Mover& b, Ways ways, double slop) {
  std::optional<Impact> ours;
  if (ways.ours) ours = cast_points(a, b, slop);
  if (!ways.theirs) return ours;

  std::optional<Impact> theirs = cast_points(b, a, slop);
  if (!theirs || (ours && !comes_first(*theirs, *ours))) return ours;
  theirs->normal = -theirs->normal;
  return theirs;
}

/// Two shapes at one time, and the squares of how near the points of each are to the other's sides.
/// The greater of those may be less than the truth.
struct Spacing {
  Stance a;
  Stance b;
  double ours = 0;
  double theirs = 0;
};

/// Since `before`, no two spots have closed on each other by more than `closed`. Points that were
/// much further off than `clear`, and than the other outline's, need no new look.
[[gnu::flatten]] Spacing spacing_at(const Mover& a, const Mover& b, double time,
                                    const Spacing& before, double closed, double clear) {
  Spacing now{a.after(time), b.after(time)};
  const Outline own = a.in(now.a);
  const Outline other = b.in(now.b);
  const auto at_least = [&](double earlier, double nearest, const Outline& points,
                            const Outline& sides) {
    const double least = std::sqrt(earlier) - closed - hair;
    const bool is_far = least > clear + closed && least * least > nearest;
    return is_far ? least * least : squared_distance(points, sides);
  };
  if (before.ours <= before.theirs) {
    now.ours = squared_distance(own, other);
    now.theirs = at_least(before.theirs, now.ours, other, own);
  } else {
    now.theirs = squared_distance(other, own);
    now.ours = at_least(before.ours, now.theirs, own, other);
  }
  return now;
}

/// For a point that goes straight, by no more than `way`: the least that the square of its distance
/// from anything can be, given those at the start and at the end.
double least_on_the_way(double start, double end, double way) {
  const double dip = std::max(way * way - std::abs(start - end), 0.0);
  return std::min(start, end) - dip * dip / (4 * way * way + hair * hair * hair);
}

/// For shapes that overlap by no more than `slop` at the start.
std::optional<Impact> follow_outlines(const Mover& a, const Mover& b, double slop) {
  const Ways ways = ways_for(a.shape, b.shape);
  const double swerve = swerve_between(a.shape, a.motion, b.shape, b.motion);
  const double chord = chord_time(swerve);
  if (chord == 1) return cast(a, b, ways, slop);

  // Outlines are `tangled` if they may cross, or one may hold the other. Only then does the gap
  // take more than the nearest point to find. No point that stays `clear` of them can meet a side,
  // however far its chord is from its true path.
  const double speed = closing_bound(a.shape, a.motion, b.shape, b.motion);
  const double radius = a.shape.radius + b.shape.radius;
  const double bend = swerve + speed * std::max(radians_of(a.motion), radians_of(b.motion));
  const double margin = 4 * std::max(slop, hair) + bend * chord * chord / 8;
  const double clear = radius + margin;
  bool tangled = slop > 0;

  constexpr double far = 1e100;
  Spacing now{a.stance, b.stance, ways.ours ? squared_distance(a.outline, b.outline) : far,
              ways.theirs ? squared_distance(b.outline, a.outline) : far};
  for (double time = 0; time < 1;) {
    const auto full_gap = [&] {
      return gap_between(in_stance(a.shape, now.a), in_stance(b.shape, now.b));
    };
    const double nearest = std::sqrt(std::min(now.ours, now.theirs));
    const bool are_upright =
        !a.shape.polygon && !b.shape.polygon && now.a.up == straight_up && now.b.up == straight_up;
    const bool is_plain = !tangled && !are_upright && nearest > hair;
    const double gap = is_plain ? nearest - radius : full_gap().distance;
    tangled = gap + radius <= hair;

    if (gap > speed * chord) {
      time += gap / speed;
      if (time < 1) now = spacing_at(a, b, time, now, gap, clear);
      continue;
    }

    // Each of two corners that pass within the tolerance can miss the other's sides.
    if (gap < -std::max(slop, hair)) return Impact{time, full_gap().normal, true, now.a.center};

    const double lasting = std::min(chord, 1 - time);
    const Spacing next = spacing_at(a, b, std::min(time + chord, 1.0), now, speed * lasting, clear);
    const double ours = least_on_the_way(now.ours, next.ours, speed * lasting);
    const double theirs = least_on_the_way(now.theirs, next.theirs, speed * lasting);
    const Ways near{ours <= clear * clear, theirs <= clear * clear};
    if (near.ours || near.theirs) {
      auto impact = cast(a.part(now.a, time, lasting), b.part(now.b, time, lasting), near, slop);
      if (impact) {
        impact->time = time + impact->time * lasting;
        return impact->time < 1 ? impact : std::nullopt;
      }
    }
    tangled |= std::min(ours, theirs) <= margin * margin;
    now = next;
    time += chord;
  }
  return std::nullopt;
}

/// For shapes that start apart. Two sharp corners that slip past each other's sides in the last
/// chord have no next one to show it, so the end is looked at too.
std::optional<Impact> first_overlap(const Mover& a, const Mover& b) {
  const std::optional<Impact> impact = follow_outlines(a, b, 0);
  const bool turns = a.motion.turn != 0 || b.motion.turn != 0;
  if (impact || !turns || a.shape.radius + b.shape.radius > sweep_tolerance) return impact;

  const Outline own = a.in(a.after(1));
  const Outline other = b.in(b.after(1));
  if (!overlaps(own, other)) return std::nullopt;

  const Gap gap = gap_between(own, other);
  if (gap.distance > -sweep_tolerance) return std::nullopt;
  return Impact{1 - hair, gap.normal, true, own.center};
}

/// The least of a function that falls and then rises, by ruling out thirds.
template <class At>
Approach least_between(double early, double late, const At& at) {
  const double end = late;
  for (int round = 0; round < 48; ++round) {
    const double third = (late - early) / 3;
    if (at(early + third).distance <= at(late - third).distance) {
      late -= third;
    } else {
      early += third;
    }
  }
  return at(late == end ? late : early);
}

}  // namespace

Shape Motion::of(const Shape& shape, double time) const {
  return in_stance(shape, Mover{shape, *this}.after(time));
}

Vec2 Motion::swing_at(Vec2 point, double time) const {
  const Vec2 arm = point - (pivot + by * time);
  return Vec2{-arm.y, arm.x} * (turn * radians_per_degree);
}

double swerve_between(const Shape& a, const Motion& of_a, const Shape& b, const Motion& of_b) {
  if (of_a.turn == 0 && of_b.turn == 0) return 0;

  const double speed = length(of_a.by - of_b.by);
  const double apart = length(of_a.pivot - of_b.pivot) + speed;
  const double relative = (of_a.turn - of_b.turn) * radians_per_degree;
  const auto seen_from = [&](const Motion& viewer, const Shape& shape, const Motion& own) {
    const double spin = radians_of(viewer);
    return spin * (spin * apart + 2 * speed) + relative * relative * arm_of(shape, own.pivot);
  };
  return std::max(seen_from(of_b, a, of_a), seen_from(of_a, b, of_b));
}

std::optional<Impact> first_contact(const Shape& a, const Motion& of_a, const Shape& b,
                                    const Motion& of_b) {
  if (a.is_upright() && b.is_upright() && of_a.turn == 0 && of_b.turn == 0) {
    return first_contact(a, b, of_a.by - of_b.by);
  }
  if (!can_meet(a, of_a, b, of_b)) return std::nullopt;
  if (overlaps(a, b)) return Impact{0, gap_between(a, b).normal, false, a.center};
  return first_overlap({a, of_a}, {b, of_b});
}

std::optional<double> time_of_contact(const Shape& a, const Motion& of_a, const Shape& b,
                                      const Motion& of_b, bool start_apart) {
  std::optional<Impact> impact;
  if (a.is_upright() && b.is_upright() && of_a.turn == 0 && of_b.turn == 0) {
    impact = first_contact(a, b, of_a.by - of_b.by);
  } else if (can_meet(a, of_a, b, of_b)) {
    if (!start_apart && overlaps(a, b)) return 0;
    impact = first_overlap({a, of_a}, {b, of_b});
  }
  return impact ? std::optional(impact->time) : std::nullopt;
}

std::optional<Impact> first_solid_impact(const Shape& a, const Motion& of_a, const Shape& b,
                                         const Motion& of_b, double slop) {
  return can_meet(a, of_a, b, of_b) ? follow_outlines({a, of_a}, {b, of_b}, slop) : std::nullopt;
}

Approach closest_approach(const Shape& a, const Motion& of_a, const Shape& b, const Motion& of_b) {
  // As `b` sees it, but for its turning.
  const Motion own{of_a.by - of_b.by, of_a.pivot, of_a.turn};
  const Motion other{{}, of_b.pivot, of_b.turn};
  const auto at = [&](double time) {
    return Approach{time, gap_between(own.of(a, time), other.of(b, time)).distance};
  };
  const double speed = closing_bound(a, own, b, other);
  if (speed == 0) return at(0);

  // The distance to a convex shape is convex along a line. Any other may have several dips, so the
  // deepest is found first, to within half a pixel.
  const bool has_one_dip = own.turn == 0 && other.turn == 0 && !a.polygon && !b.polygon;
  if (has_one_dip) return least_between(0, 1, at);

  const double step = std::clamp(0.5 / speed, 1 / most_chords, 0.25);
  Approach best = at(0);
  for (Approach now = best; now.time < 1;) {
    now = at(std::min(now.time + std::max(step, (now.distance - best.distance) / speed), 1.0));
    if (now.distance < best.distance) best = now;
  }
  const Approach finer =
      least_between(std::max(best.time - step, 0.0), std::min(best.time + step, 1.0), at);
  return finer.distance < best.distance ? finer : best;
}

std::uint64_t tests_to_sweep(const Shape& a, const Motion& of_a, const Shape& b,
                             const Motion& of_b) {
  if (!can_meet(a, of_a, b, of_b)) return 0;

  const auto chords =
      static_cast<std::uint64_t>(std::ceil(1 / chord_time(swerve_between(a, of_a, b, of_b))));
  const Outline own(a);
  const Outline other(b);
  const bool may_seek_depth =
      own.size() > 1 && other.size() > 1 && own.part_count() * other.part_count() > 1;
  return 2 * own.size() * other.size() * (chords + (may_seek_depth ? 16 : 1));
}

}  // namespace kasuri
