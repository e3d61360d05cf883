#include "runtime/sim/contact/touch.hpp"

#include "runtime/sim/state/work.hpp"

namespace kasuri {

namespace {

/// A corner that is brushed at less than this sine of an angle is a seam in a flat wall.
constexpr double glancing = 0.01;

/// Calls `visit(who's hitbox, the other's)` for each two that the row brings together.
template <class Visit>
void for_each_hitbox_pair(const Tick& tick, const Rule& rule, Slot who, Slot other,
                          const Visit& visit) {
  const std::vector<std::uint32_t>& own = tick.kind(who).category_of_hitbox;
  const std::vector<std::uint32_t>& theirs = tick.kind(other).category_of_hitbox;
  const auto row = static_cast<std::size_t>(&rule - tick.stage.rules.data());
  if (!afford(tick, row, steps::hitbox_test * own.size() * theirs.size())) return;
  for (std::size_t a = 0; a < own.size(); ++a) {
    if (own[a] != rule.who) continue;
    for (std::size_t b = 0; b < theirs.size(); ++b) {
      if ((category_bit(theirs[b]) & rule.hits) == 0) continue;
      visit(static_cast<std::uint16_t>(a), static_cast<std::uint16_t>(b));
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

/// The impact that turns a ball: only while it approaches, and not at a seam.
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
  const bool is_in_middle = std::abs(dot(own.center - other.center, normal)) < contact_slop;
  const bool heads_in = dot(tick.velocity(who), normal) < 0;
  return is_in_middle && heads_in && !tick.stage.faults.ties_lean_one_way ? -normal : normal;
}

/// Two objects over the rest of a tick.
struct Sweep {
  Vec2 who_at;
  Vec2 other_at;
  Vec2 motion;  ///< Of `who`, as the other sees it.
};

Sweep sweep_of(const Tick& tick, Slot who, Slot other, double from, Vec2 shift) {
  return {position_at(tick, who, from) + shift, position_at(tick, other, from),
          (current_motion(tick, who) - current_motion(tick, other)) * (1 - from)};
}

std::optional<Touch> solid_touch(const Tick& tick, const Rule& rule, Slot who, Slot other,
                                 double from, Vec2 shift) {
  const Sweep sweep = sweep_of(tick, who, other, from, shift);
  PairState* passing =
      find_pair(tick.state.passing, {tick.instance(who).key, tick.instance(other).key});
  if (passing != nullptr && passing->seen < 0) passing = nullptr;

  std::optional<Touch> first;
  bool still_passing = false;
  for_each_hitbox_pair(tick, rule, who, other, [&](std::uint16_t a, std::uint16_t b) {
    const Shape ball = hitbox_at(tick, who, a, sweep.who_at);
    const Shape solid = hitbox_at(tick, other, b, sweep.other_at);
    const Gap gap = gap_between(ball, solid);
    if (passing != nullptr && gap.distance < contact_slop) {
      still_passing = true;
      return;
    }

    const bool inside = gap.distance < -contact_slop;
    const auto impact = inside ? Impact{0, way_out(tick, who, ball, solid, gap.normal)}
                               : solid_impact(ball, solid, sweep.motion, gap);
    if (!impact) return;

    const double time = from + impact->time * (1 - from);
    if (!first || time < first->time) first = {time, impact->normal, a, b, impact->corner, inside};
  });

  if (passing != nullptr && shift == Vec2{}) passing->seen = still_passing ? tick.world.tick : -1;
  return first;
}

std::optional<Touch> plain_touch(const Tick& tick, const Rule& rule, Slot who, Slot other,
                                 double from, Vec2 shift) {
  const Sweep sweep = sweep_of(tick, who, other, from, shift);

  std::optional<Touch> first;
  for_each_hitbox_pair(tick, rule, who, other, [&](std::uint16_t a, std::uint16_t b) {
    const auto impact = first_contact(hitbox_at(tick, who, a, sweep.who_at),
                                      hitbox_at(tick, other, b, sweep.other_at), sweep.motion);
    if (!impact) return;

    const double time = from + impact->time * (1 - from);
    if (!first || time < first->time) first = {time, impact->normal, a, b};
  });
  return first;
}

/// The way to where an object would be had it not wrapped; zero if it did not.
Vec2 way_back(const Tick& tick, Slot slot) {
  const std::vector<Wrapped>& all = tick.scratch.pools[slot.pool].wrapped;
  const auto found = std::lower_bound(
      all.begin(), all.end(), slot.index,
      [](const Wrapped& wrapped, std::uint32_t index) { return wrapped.index < index; });
  return found != all.end() && found->index == slot.index ? found->back : Vec2{};
}

}  // namespace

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

Shape hitbox_at(const Tick& tick, Slot slot, std::size_t hitbox, Vec2 at) {
  return tick.kind(slot).colliders(tick.pose(slot, at))[hitbox].shape;
}

std::optional<Touch> swept_touch(const Tick& tick, const Rule& rule, Slot who, Slot other,
                                 double from) {
  const auto touch = rule.row.bounces() ? solid_touch : plain_touch;
  if (auto found = touch(tick, rule, who, other, from, {})) return found;

  const Vec2 who_back = way_back(tick, who);
  const Vec2 other_back = way_back(tick, other);
  for (const Vec2 shift : {who_back, -other_back, who_back - other_back}) {
    if (shift == Vec2{}) continue;
    if (auto found = touch(tick, rule, who, other, from, shift)) return found;
  }
  return std::nullopt;
}

std::optional<Touch> final_touch(const Tick& tick, const Rule& rule, Slot who, Slot other) {
  const bool by_center = rule.row.detect == Detect::center;
  std::optional<Touch> first;
  for_each_hitbox_pair(tick, rule, who, other, [&](std::uint16_t a, std::uint16_t b) {
    const Shape own = hitbox_at(tick, who, a, tick.at(who));
    const Shape theirs = hitbox_at(tick, other, b, tick.at(other));
    if (first || !(by_center ? center_touches(own, theirs) : overlaps(own, theirs))) return;

    const Vec2 face{0, own.center.y > theirs.center.y ? 1.0 : -1.0};
    first = {1, by_center ? face : way_out(tick, who, own, theirs, gap_between(own, theirs).normal),
             a, b};
  });
  return first;
}

}  // namespace kasuri
