#include "runtime/sim/contact/touch.hpp"

#include <utility>
#include "runtime/sim/state/work.hpp"

namespace kasuri {

namespace {

std::size_t row_of(const Tick& tick, const Rule& rule) {
  return static_cast<std::size_t>(&rule - tick.stage.rules.data());
}

/// An object from some time within the tick until its end.
struct Party {
  Slot slot;
  Vec2 at;
  Vec2 motion;  ///< Over that time.
};

/// A hitbox over that time.
struct Moving {
  Shape shape;
  Motion motion;
  std::uint32_t number = 0;

  bool is_simple() const { return shape.is_upright() && motion.turn == 0; }
};

Colliders colliders_of(const Tick& tick, const Party& party, double time) {
  const Kind& kind = tick.kind(party.slot);
  const bool is_circle = tick.stage.hulls[tick.instance(party.slot).kind].is_circle;
  return kind.colliders(is_circle ? Pose{.at = party.at} : tick.pose(party.slot, party.at, time));
}

/// Calls `visit(who's hitbox, the other's)` for each two that the row brings together.
template <class Visit>
void for_each_hitbox_pair(const Tick& tick, const Rule& rule, const Party& who, const Party& other,
                          double from, const Visit& visit) {
  const Colliders own = colliders_of(tick, who, from);
  const Colliders theirs = colliders_of(tick, other, from);
  const std::size_t row = row_of(tick, rule);
  if (!afford(tick, row, steps::hitbox_test * own.size() * theirs.size())) return;

  const auto moving = [from](const Colliders& all, std::size_t position, Vec2 motion) {
    Collider collider = all[position];
    return Moving{std::move(collider.shape), all.motion(position, motion, 1 - from),
                  static_cast<std::uint32_t>(collider.index)};
  };
  for (std::size_t i = 0; i < own.size(); ++i) {
    if (own.category(i) != rule.who) continue;

    const Moving a = moving(own, i, who.motion);
    for (std::size_t j = 0; j < theirs.size(); ++j) {
      if ((category_bit(theirs.category(j)) & rule.hits) == 0) continue;

      const Moving b = moving(theirs, j, other.motion);
      if (!a.is_simple() || !b.is_simple()) {
        const std::uint64_t tests = tests_to_sweep(a.shape, a.motion, b.shape, b.motion);
        if (!afford(tick, row, steps::side_test * tests)) return;
      }
      visit(a, b);
    }
  }
}

/// Two boxes that meet by a sliver meet at a seam, or at a corner. The contact waits until there is
/// more than a sliver, so that the neighbour's face comes first, and a slide goes on.
std::optional<Impact> past_sliver(const Shape& a, const Shape& b, Vec2 motion, Impact impact) {
  const Vec2 along{std::abs(impact.normal.y), std::abs(impact.normal.x)};
  const double apart = dot(a.center + motion * impact.time - b.center, along);
  const double shared = dot(a.half + b.half, along) - std::abs(apart);
  if (shared >= contact_slop / 2 || std::abs(apart) < contact_slop) return impact;

  const Vec2 normal = apart > 0 ? along : -along;
  const double closing = -dot(motion, normal);
  if (closing <= 0) return std::nullopt;

  const double time = impact.time + (contact_slop / 2 - shared) / closing;
  if (time >= 1 || !overlaps(a.moved(motion * time), b)) return std::nullopt;
  return Impact{time, normal, true};
}

/// For upright shapes that do not turn, the impact that turns a ball: only while it approaches, and
/// not at a seam.
std::optional<Impact> solid_impact(const Shape& a, const Shape& b, Vec2 motion, const Gap& gap) {
  std::optional<Impact> impact = Impact{0, gap.normal, gap.normal.x != 0 && gap.normal.y != 0};
  if (gap.distance > 0) impact = first_contact(a, b, motion);
  if (!impact) return std::nullopt;

  const double closing = -dot(motion, impact->normal);
  if (closing <= 1e-9) return std::nullopt;
  if (a.radius + b.radius == 0) return past_sliver(a, b, motion, *impact);

  const bool at_a_box = !a.is_circle() || !b.is_circle();
  if (at_a_box && impact->corner && closing < glancing * length(motion)) return std::nullopt;
  return impact;
}

/// The way out for `who`, which overlaps the other. From the very middle either way is as near, as
/// for a ball that is fired from there, and it takes the way that it is going.
Vec2 way_out(const Tick& tick, Slot who, const Shape& own, const Shape& other, Vec2 normal) {
  const bool is_in_middle = !own.polygon && !other.polygon &&
                            std::abs(dot(own.center - other.center, normal)) < contact_slop;
  const bool heads_in = dot(tick.velocity(who), normal) < 0;
  return is_in_middle && heads_in && !tick.stage.faults.ties_lean_one_way ? -normal : normal;
}

/// Two objects over the rest of a tick, as the other sees them.
std::pair<Party, Party> parties_of(const Tick& tick, Slot who, Slot other, double from,
                                   Vec2 shift) {
  return {{who, position_at(tick, who, from) + shift,
           (current_motion(tick, who) - current_motion(tick, other)) * (1 - from)},
          {other, position_at(tick, other, from), {}}};
}

/// How their turning moves the solid's surface at an impact, in a whole tick. A surface that swings
/// on would catch a ball that only kept pace with it again at once, so it is taken to be a little
/// faster: by enough to part them for a chord of the sweep, and for a 32nd of the tick.
Vec2 swing_of(const Moving& ball, const Moving& solid, const Impact& impact, double share) {
  if (ball.motion.turn == 0 && solid.motion.turn == 0) return {};

  const Vec2 swing = solid.motion.swing_at(impact.point, impact.time) -
                     ball.motion.swing_at(impact.point, impact.time);
  const double swerve =
      swerve_between(ball.shape, ball.motion, solid.shape, solid.motion) / (share * share);
  return swing / share + impact.normal * (2 * std::sqrt(sweep_tolerance * swerve) + swerve / 64);
}

std::optional<Touch> solid_touch(const Tick& tick, const Rule& rule, Slot who, Slot other,
                                 double from, Vec2 shift) {
  const auto [own, theirs] = parties_of(tick, who, other, from, shift);
  PairState* passing =
      find_pair(tick.state.passing, {tick.instance(who).key, tick.instance(other).key});
  if (passing != nullptr && passing->seen < 0) passing = nullptr;

  std::optional<Touch> first;
  bool still_passing = false;
  for_each_hitbox_pair(tick, rule, own, theirs, from, [&](const Moving& ball, const Moving& solid) {
    const Gap gap = gap_between(ball.shape, solid.shape);
    if (passing != nullptr && gap.distance < contact_slop) {
      still_passing = true;
      return;
    }

    const bool inside = gap.distance < -contact_slop;
    std::optional<Impact> impact;
    if (inside) {
      impact = Impact{0, way_out(tick, who, ball.shape, solid.shape, gap.normal)};
    } else if (ball.is_simple() && solid.is_simple()) {
      impact = solid_impact(ball.shape, solid.shape, ball.motion.by, gap);
    } else {
      impact = first_solid_impact(ball.shape, ball.motion, solid.shape, solid.motion, contact_slop);
    }
    if (!impact) return;

    const double time = from + impact->time * (1 - from);
    if (first && time >= first->time) return;
    first = {time,
             impact->normal,
             ball.number,
             solid.number,
             impact->corner,
             inside,
             inside ? Vec2{} : swing_of(ball, solid, *impact, 1 - from)};
  });

  if (passing != nullptr && shift == Vec2{}) passing->seen = still_passing ? tick.world.tick : -1;
  return first;
}

template <bool start_apart>
std::optional<Touch> plain_touch(const Tick& tick, const Rule& rule, Slot who, Slot other,
                                 double from, Vec2 shift) {
  const auto [own, theirs] = parties_of(tick, who, other, from, shift);

  std::optional<Touch> first;
  for_each_hitbox_pair(tick, rule, own, theirs, from, [&](const Moving& a, const Moving& b) {
    const auto share = time_of_contact(a.shape, a.motion, b.shape, b.motion, start_apart);
    if (!share) return;

    const double time = from + *share * (1 - from);
    if (!first || time < first->time) first = {time, {}, a.number, b.number};
  });
  return first;
}

}  // namespace

Vec2 way_back(const Tick& tick, Slot slot) {
  const std::vector<Wrapped>& all = tick.scratch.pools[slot.pool].wrapped;
  const auto found = std::lower_bound(
      all.begin(), all.end(), slot.index,
      [](const Wrapped& wrapped, std::uint32_t index) { return wrapped.index < index; });
  return found != all.end() && found->index == slot.index ? found->back : Vec2{};
}

Vec2 position_at(const Tick& tick, Slot slot, double time) {
  if (time >= 1) return tick.at(slot);
  if (const Segment* segment = tick.segment(slot))
    return segment->from + segment->motion * (time - segment->began);
  return tick.at(slot) - tick.motion(slot) * (1 - time);
}

Vec2 current_motion(const Tick& tick, Slot slot) {
  const Segment* segment = tick.segment(slot);
  return segment != nullptr ? segment->motion : tick.motion(slot);
}

std::optional<Touch> swept_touch(const Tick& tick, const Rule& rule, Slot who, Slot other,
                                 double from) {
  const auto touch = rule.row.bounces() ? solid_touch : plain_touch<false>;
  if (auto found = touch(tick, rule, who, other, from, {})) return found;

  const Vec2 who_back = way_back(tick, who);
  const Vec2 other_back = way_back(tick, other);
  for (const Vec2 shift : {who_back, -other_back, who_back - other_back}) {
    if (shift == Vec2{}) continue;
    if (auto found = touch(tick, rule, who, other, from, shift)) return found;
  }
  return std::nullopt;
}

std::optional<Touch> coming_touch(const Tick& tick, const Rule& rule, Slot who, Slot other) {
  return plain_touch<true>(tick, rule, who, other, 0, {});
}

std::optional<Touch> final_touch(const Tick& tick, const Rule& rule, Slot who, Slot other) {
  const bool by_center = rule.row.detect == Detect::center;
  std::optional<Touch> first;
  for_each_hitbox_pair(
      tick, rule, {who, tick.at(who)}, {other, tick.at(other)}, 1,
      [&](const Moving& a, const Moving& b) {
        const Shape& own = a.shape;
        const Shape& theirs = b.shape;
        if (first || !(by_center ? center_touches(own, theirs) : overlaps(own, theirs))) return;

        first = {1, {}, a.number, b.number};
        if (!rule.row.bounces()) return;

        const Vec2 face = dot(own.center - theirs.center, theirs.up) < 0 ? -theirs.up : theirs.up;
        first->normal =
            by_center ? face : way_out(tick, who, own, theirs, gap_between(own, theirs).normal);
      });
  return first;
}

}  // namespace kasuri
