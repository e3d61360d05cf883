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
  FourFloats swept_part{1, 1, share, share};
  bool counts_bodies = (hitboxes & category_bit(category)) != 0;

  const KindHulls& hulls(std::uint32_t i) const { return by_kind[instances[i].kind]; }

  /// Whether it is neither stretched, nor flipped by a parent.
  bool keeps_its_hulls(std::uint32_t i) const {
    const Actor* actor = instances[i].actor != no_index ? tick.actor({category, i}) : nullptr;
    return actor == nullptr ||
           (actor->boosts.width.factor == 1 && actor->showing.flip == Flip::none);
  }

  /// As in Course.
  FourFloats path(std::uint32_t i) const {
    return FourFloats{movers.x[i], movers.y[i], movers.dx[i], movers.dy[i]} * swept_part;
  }

  Course course(std::uint32_t i) const {
    Course course{path(i)};
    if (!hulls(i).turns) return course;

    const Parts& parts = tick.stage.kinds[instances[i].kind].parts;
    if (instances[i].actor != no_index) {
      const Pose pose = tick.pose({category, i}, {});
      course.set_turning(picture_bearing(parts, pose), turn_rate(parts, pose) * share);
    } else {
      // As much of Tick::pose() as can turn it.
      const Pose pose{.velocity = {movers.dx[i], movers.dy[i]},
                      .age = 1.0 * (tick.world.tick - instances[i].born)};
      course.set_turning(picture_bearing(parts, pose), turn_rate(parts, pose) * share);
    }
    return course;
  }
};

struct Sifted {
  std::uint32_t contacts = 0;
  std::uint32_t doubtful = 0;
};

/// Writes a contact for each pair whose outer circles meet, and lists those whose inner circles do
/// not overlap at the start. It takes four at once, with no branch on either outcome.
[[gnu::noinline]] Sifted sift_by_circles(const PairArrays pairs, const SiftedSide who,
                                         const SiftedSide other, const Contact model, Contact* out,
                                         std::uint32_t* doubtful) {
  const auto& work = who.tick.scratch.pools;
  const bool trusts_inner = who.counts_bodies && other.counts_bodies &&
                            !work[who.category].stretched && !work[other.category].stretched;
  const bool one_pool = who.category == other.category;

  Sifted sifted;
  for (std::size_t first = 0; first < pairs.count; first += 4) {
    const std::size_t count = std::min<std::size_t>(pairs.count - first, 4);
    FourFloats paths[4] = {};
    FourFloats outer{};
    FourFloats inner{};
#pragma GCC unroll 4
    for (std::size_t n = 0; n < 4; ++n) {
      const std::uint32_t i = pairs.who[first + n];
      const std::uint32_t j = pairs.other[first + n];
      if (n >= count || i >= who.movers.count || j >= other.movers.count || (one_pool && i == j))
        continue;

      paths[n] = who.path(i) - other.path(j);
      outer[n] = who.hulls(i).outer + other.hulls(j).outer;
      inner[n] = who.hulls(i).inner + other.hulls(j).inner;
    }

    const FourFloats places[] = {lanes_of<0, 4, 1, 5>(paths[0], paths[1]),
                                 lanes_of<0, 4, 1, 5>(paths[2], paths[3])};
    const FourFloats ways[] = {lanes_of<2, 6, 3, 7>(paths[0], paths[1]),
                               lanes_of<2, 6, 3, 7>(paths[2], paths[3])};
    const FourFloats dx = lanes_of<0, 1, 4, 5>(ways[0], ways[1]);
    const FourFloats dy = lanes_of<2, 3, 6, 7>(ways[0], ways[1]);
    const FourFloats x = lanes_of<0, 1, 4, 5>(places[0], places[1]) - dx;
    const FourFloats y = lanes_of<2, 3, 6, 7>(places[0], places[1]) - dy;

    const FourFloats nearest = -(x * dx + y * dy) / (dx * dx + dy * dy + 1e-20F);
    const FourFloats time = lower_lanes(higher_lanes(nearest, FourFloats{}), FourFloats{} + 1);
    const FourFloats near_x = x + dx * time;
    const FourFloats near_y = y + dy * time;
    inner = trusts_inner ? higher_lanes(inner, FourFloats{}) : FourFloats{};
    const auto are_near = near_x * near_x + near_y * near_y < outer * outer;
    const auto may_miss = are_near & (x * x + y * y >= inner * inner);

    // A comparison that holds is -1.
#pragma GCC unroll 4
    for (std::size_t n = 0; n < 4; ++n) {
      Contact& contact = out[sifted.contacts] = model;
      contact.who_index = pairs.who[first + n];
      contact.other_index = pairs.other[first + n];
      doubtful[sifted.doubtful] = sifted.contacts;
      sifted.doubtful -= static_cast<std::uint32_t>(may_miss[n]);
      sifted.contacts -= static_cast<std::uint32_t>(are_near[n]);
    }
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

[[gnu::noinline]] std::optional<double> time_in_full(const Tick& tick, const Contact& contact,
                                                     bool start_apart) {
  const Rule& rule = tick.stage.rules[contact.rule];
  std::optional<Touch> touch;
  if (rule.row.detect != Detect::swept) {
    touch = final_touch(tick, rule, contact.who(), contact.other());
  } else if (start_apart) {
    touch = coming_touch(tick, rule, contact.who(), contact.other());
  } else {
    touch = swept_touch(tick, rule, contact.who(), contact.other(), 0);
  }
  return touch ? std::optional(touch->time) : std::nullopt;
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

  return time_in_full(tick, contact, seen == Glance::apart_at_first);
}

}  // namespace

bool can_sift(const Tick& tick, const Contact& model) {
  // Rules 1 counts the work of testing every pair in full, and play may stop by that count.
  return !tick.stage.faults.work_counts_searching &&
         tick.stage.rules[model.rule].row.detect != Detect::center &&
         tick.scratch.pools[model.who_pool].stretch <= 1 &&
         tick.scratch.pools[model.other_pool].stretch <= 1;
}

[[gnu::flatten]] std::size_t sift_pairs(const Tick& tick, const Contact& model, Contact* out) {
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
