#include "runtime/sim/contact/sift.hpp"

#include "runtime/sim/contact/touch.hpp"
#include "runtime/sim/motion/edges.hpp"
#include "runtime/sim/state/work.hpp"

// Each of three tests takes what the one before leaves in doubt: circles around and within the
// hitboxes, a glance at their hulls, and the narrow phase itself.

namespace kasuri {

namespace {

constexpr Moment no_moment = no_index;

/// The objects of one side of a row.
struct SiftedSide {
  const Tick& tick;
  std::uint32_t category;
  CategoryMask hitboxes;  ///< Those that the row looks at.
  float share;            ///< Of the tick that is swept.

  Movers movers = movers_of(tick.state.pools[category]);
  const Instance* instances = tick.state.pools[category].instances.data();
  const KindHulls* by_kind = tick.stage.hulls.data();
  bool counts_bodies = (hitboxes & category_bit(category)) != 0;

  const KindHulls& hulls(std::uint32_t i) const { return by_kind[instances[i].kind]; }

  /// Whether it is neither stretched, nor flipped by a parent.
  bool keeps_its_hulls(std::uint32_t i) const {
    const Actor* actor = instances[i].actor != no_index ? tick.actor({category, i}) : nullptr;
    return actor == nullptr ||
           (actor->boosts.width.factor == 1 && actor->showing.flip == Flip::none);
  }

  Course course(std::uint32_t i) const {
    Course course{FourFloats{movers.x[i], movers.y[i], movers.dx[i] * share, movers.dy[i] * share}};
    if (!hulls(i).turns) return course;

    const Parts& parts = tick.stage.kinds[instances[i].kind].parts;
    const auto turn_to = [&](const Pose& pose) {
      course.set_turning(picture_bearing(parts, pose), turn_rate(parts, pose) * share);
    };
    if (instances[i].actor != no_index) {
      turn_to(tick.pose({category, i}, {}));
    } else {
      turn_to({.velocity = {movers.dx[i], movers.dy[i]},
               .age = 1.0 * (tick.world.tick - instances[i].born)});
    }
    return course;
  }
};

struct Sifted {
  std::uint32_t contacts = 0;
  std::uint32_t doubtful = 0;
};

/// Writes a contact for each pair whose outer circles meet, and lists those whose inner circles do
/// not overlap at the start. It has no branch on either, since they cannot be predicted.
Sifted sift_by_circles(const PairArrays pairs, const SiftedSide who, const SiftedSide other,
                       Contact contact, Contact* out, std::uint32_t* doubtful) {
  const auto& work = who.tick.scratch.pools;
  const bool trusts_inner = who.counts_bodies && other.counts_bodies;
  const bool any_stretched = work[who.category].stretched || work[other.category].stretched;
  const bool one_pool = who.category == other.category;

  Sifted sifted;
  for (std::size_t n = 0; n < pairs.count; ++n) {
    const std::uint32_t i = pairs.who[n];
    const std::uint32_t j = pairs.other[n];
    if (i >= who.movers.count || j >= other.movers.count || (one_pool && i == j)) continue;

    const float dx = (who.movers.dx[i] - other.movers.dx[j]) * who.share;
    const float dy = (who.movers.dy[i] - other.movers.dy[j]) * who.share;
    const float x = (who.movers.x[i] - other.movers.x[j]) - dx;
    const float y = (who.movers.y[i] - other.movers.y[j]) - dy;
    const float speed = dx * dx + dy * dy + 1e-20F;
    const FourFloats nearest{-(x * dx + y * dy) / speed};
    const float time = lower_lanes(higher_lanes(nearest, FourFloats{}), FourFloats{1})[0];
    const float near_x = x + dx * time;
    const float near_y = y + dy * time;

    const KindHulls& a = who.hulls(i);
    const KindHulls& b = other.hulls(j);
    const float outer = a.outer + b.outer;
    const bool knows_inner =
        trusts_inner && (!any_stretched || (who.keeps_its_hulls(i) && other.keeps_its_hulls(j)));
    const float inner = knows_inner ? a.inner + b.inner : 0;
    const auto is_near =
        static_cast<std::uint32_t>(near_x * near_x + near_y * near_y < outer * outer);
    const auto may_miss = static_cast<std::uint32_t>(x * x + y * y >= inner * std::abs(inner));

    out[sifted.contacts] = contact;
    out[sifted.contacts].who_index = i;
    out[sifted.contacts].other_index = j;
    doubtful[sifted.doubtful] = sifted.contacts;
    sifted.doubtful += is_near & may_miss;
    sifted.contacts += is_near;
  }
  return sifted;
}

/// When two plain circles first touch, with the arithmetic of first_contact().
std::optional<double> circles_meet(const SiftedSide& who, const SiftedSide& other,
                                   const Contact& contact) {
  const Tick& tick = who.tick;
  const Vec2 own = tick.motion(contact.who()) * who.share;
  const Vec2 theirs = tick.motion(contact.other()) * who.share;
  const Vec2 apart = (tick.at(contact.who()) - own) - (tick.at(contact.other()) - theirs);
  const double radius = tick.stage.reaches[who.instances[contact.who_index].kind].x +
                        tick.stage.reaches[other.instances[contact.other_index].kind].x;
  if (dot(apart, apart) < radius * radius) return 0;

  const std::optional<Impact> impact = circle_impact(apart, own - theirs, radius, false);
  return impact ? std::optional(impact->time) : std::nullopt;
}

/// When a pair first touches. Under `overlap`, the time says nothing.
std::optional<double> settle(const SiftedSide& who, const SiftedSide& other,
                             const Contact& contact) {
  const Tick& tick = who.tick;
  const std::uint32_t i = contact.who_index;
  const std::uint32_t j = contact.other_index;
  const KindHulls& a = who.hulls(i);
  const KindHulls& b = other.hulls(j);
  if (a.is_circle && b.is_circle) {
    return who.counts_bodies && other.counts_bodies ? circles_meet(who, other, contact)
                                                    : std::nullopt;
  }

  Glance seen = Glance::unsure;
  if (a.is_whole && b.is_whole && who.keeps_its_hulls(i) && other.keeps_its_hulls(j)) {
    tick.scratch.work += steps::hitbox_test * a.parts.size() * b.parts.size();
    seen = glance(a, who.course(i), who.hitboxes, b, other.course(j), other.hitboxes);
  }
  if (seen == Glance::apart) return std::nullopt;
  if (seen == Glance::overlapping) return 0;

  const Rule& rule = tick.stage.rules[contact.rule];
  std::optional<Touch> touch;
  if (rule.row.detect != Detect::swept) {
    touch = final_touch(tick, rule, contact.who(), contact.other());
  } else if (seen == Glance::apart_at_first) {
    touch = coming_touch(tick, rule, contact.who(), contact.other());
  } else {
    touch = swept_touch(tick, rule, contact.who(), contact.other(), 0);
  }
  return touch ? std::optional(touch->time) : std::nullopt;
}

}  // namespace

bool can_sift(const Tick& tick, const Contact& model) {
  // Rules 1 counts the work of testing every pair in full, and play may stop by that count.
  return !tick.stage.faults.work_counts_searching &&
         tick.stage.rules[model.rule].row.detect != Detect::center &&
         tick.scratch.pools[model.who_pool].stretch <= 1 &&
         tick.scratch.pools[model.other_pool].stretch <= 1;
}

std::size_t sift_pairs(const Tick& tick, const Contact& model, Contact* out) {
  const Rule& rule = tick.stage.rules[model.rule];
  const bool swept = rule.row.detect == Detect::swept;
  const SiftedSide who{tick, model.who_pool, category_bit(rule.who), swept ? 1.0F : 0.0F};
  const SiftedSide other{tick, model.other_pool, rule.hits, who.share};

  Contact at_once = model;
  at_once.moment = swept ? 0 : end_of_tick;
  std::uint32_t* doubtful = room_for(tick.scratch.doubtful, tick.scratch.pairs.size());
  const Sifted sifted =
      sift_by_circles(tick.scratch.pairs.arrays(), who, other, at_once, out, doubtful);

  for (std::uint32_t n = 0; n < sifted.doubtful; ++n) {
    Contact& contact = out[doubtful[n]];
    const std::optional<double> time = settle(who, other, contact);
    if (!afford(tick, model.rule, 0)) return 0;
    if (swept || !time) contact.moment = time ? moment_of(*time) : no_moment;
  }

  std::size_t count = 0;
  for (std::uint32_t n = 0; n < sifted.contacts; ++n) {
    const Contact contact = out[count] = out[n];
    count += static_cast<std::size_t>(contact.moment != no_moment);
  }
  return count;
}

}  // namespace kasuri
