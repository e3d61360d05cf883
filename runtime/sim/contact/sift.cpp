#include "runtime/sim/contact/sift.hpp"

#include <array>
#include <span>

#include "runtime/sim/contact/touch.hpp"
#include "runtime/sim/motion/edges.hpp"
#include "runtime/sim/state/work.hpp"

// Each of three tests takes what the one before leaves in doubt: circles around and within the
// hitboxes, a look at their hulls, and the narrow phase itself. The pairs are sorted only when most
// have been ruled out. Until then, those of one object come together, which suits the processor.

namespace kasuri {

namespace {

constexpr std::size_t batch_size = 16;

/// While pairs are sifted, what is known of each is kept below the index of its `other`.
constexpr std::uint32_t glances = 4;

std::uint32_t marked(std::uint32_t index, Glance seen) {
  return index * glances + static_cast<std::uint32_t>(seen);
}

Glance mark_of(std::uint32_t other) {
  return static_cast<Glance>(other % glances);
}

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

/// Keeps the pairs whose outer circles meet, and those on the far side of an edge, as overlapping.
/// It lists those whose inner circles do not overlap at the start, and gives how many. It takes
/// four at once, with no branch on either outcome.
[[gnu::noinline]] std::uint32_t sift_by_circles(PairArrays& sifted, const SiftedSide who,
                                                const SiftedSide other, std::uint32_t* doubtful) {
  const PairArrays pairs = sifted;
  const auto& work = who.tick.scratch.pools;
  const bool trusts_inner = who.counts_bodies && other.counts_bodies &&
                            !work[who.category].stretched && !work[other.category].stretched;
  const bool one_pool = who.category == other.category;

  std::uint32_t kept = 0;
  std::uint32_t doubts = 0;
  for (std::size_t first = 0; first < pairs.count; first += 4) {
    const std::size_t count = std::min<std::size_t>(pairs.count - first, 4);
    FourFloats paths[4] = {};
    FourFloats outer{};
    FourFloats inner{};
    FourInts is_wrapped{};
#pragma GCC unroll 4
    for (std::size_t n = 0; n < 4; ++n) {
      const std::uint32_t i = pairs.who[first + n];
      const std::uint32_t j = pairs.other[first + n];
      if (n >= count || (one_pool && i == j)) continue;
      if (i >= who.movers.count || j >= other.movers.count) {
        is_wrapped[n] = -1;
        continue;
      }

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
      pairs.who[kept] = pairs.who[first + n];
      pairs.other[kept] = marked(pairs.other[first + n], Glance::overlapping);
      doubtful[doubts] = kept;
      doubts -= static_cast<std::uint32_t>(may_miss[n]);
      kept -= static_cast<std::uint32_t>((are_near | is_wrapped)[n]);
    }
  }
  sifted.count = kept;
  return doubts;
}

/// What a pair's hulls cannot tell more about, or nothing if they can.
std::optional<Glance> without_hulls(const SiftedSide& who, std::uint32_t i, const SiftedSide& other,
                                    std::uint32_t j) {
  const KindHulls& a = who.hulls(i);
  const KindHulls& b = other.hulls(j);
  if (a.is_circle && b.is_circle) {
    return who.counts_bodies && other.counts_bodies ? Glance::unsure : Glance::apart;
  }
  const bool have_hulls =
      a.is_whole && b.is_whole && who.keeps_its_hulls(i) && other.keeps_its_hulls(j);
  return have_hulls ? std::nullopt : std::optional(Glance::unsure);
}

/// Marks some pairs. Each stage of the work is a long chain of arithmetic, and the last ends in
/// branches that cannot be predicted. With a loop for each, the processor works on several pairs.
void glance_at(const PairArrays& pairs, const SiftedSide& who, const SiftedSide& other,
               std::span<const std::uint32_t> batch) {
  struct Look {
    std::uint32_t* mark;
    const Hulls* a;
    const Hulls* b;
    Course of_a;
    Course of_b;
    Views views;
  };
  std::array<Look, batch_size> all;
  std::size_t count = 0;
  for (const std::uint32_t n : batch) {
    const std::uint32_t i = pairs.who[n];
    const std::uint32_t j = pairs.other[n] / glances;
    if (const std::optional<Glance> seen = without_hulls(who, i, other, j)) {
      pairs.other[n] = marked(j, *seen);
      continue;
    }
    Look& look = all[count++];
    look.mark = pairs.other + n;
    look.a = &who.hulls(i);
    look.b = &other.hulls(j);
    look.of_a = who.course(i);
    look.of_b = other.course(j);
  }

  const std::span<Look> looks(all.data(), count);
  for (Look& look : looks) {
    look.views = views_of(*look.a, look.of_a, *look.b, look.of_b);
    who.tick.scratch.work += steps::hitbox_test * look.a->parts.size() * look.b->parts.size();
  }
  for (const Look& look : looks) {
    const Glance seen = glance(*look.a, who.hitboxes, *look.b, other.hitboxes, look.views);
    *look.mark = marked(*look.mark / glances, seen);
  }
}

/// Marks the doubtful pairs, and drops those that are apart. False if play has stopped.
bool sift_by_hulls(PairArrays& pairs, const SiftedSide& who, const SiftedSide& other,
                   std::span<const std::uint32_t> doubtful, std::size_t row) {
  for (std::size_t first = 0; first < doubtful.size(); first += batch_size) {
    glance_at(pairs, who, other,
              doubtful.subspan(first, std::min(batch_size, doubtful.size() - first)));
    if (!afford(who.tick, row, 0)) return false;
  }

  std::size_t kept = 0;
  for (std::size_t n = 0; n < pairs.count; ++n) {
    pairs.who[kept] = pairs.who[n];
    const Glance seen = mark_of(pairs.other[kept] = pairs.other[n]);
    kept += static_cast<std::size_t>(seen != Glance::apart);
  }
  pairs.count = kept;
  return true;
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

/// Rows that bring the same two hitboxes together must find the same moment, so that they act in
/// their own order. So it matters not which is `who`, and a kind of which a row may see only some
/// parts is left to the sweep. So are straight paths, on which different pairs can tie exactly.
Foresight foresee_pair(const SiftedSide& who, std::uint32_t i, const SiftedSide& other,
                       std::uint32_t j) {
  const KindHulls& a = who.hulls(i);
  const KindHulls& b = other.hulls(j);
  const Course of_a = who.course(i);
  const Course of_b = other.course(j);
  if (a.is_mixed || b.is_mixed || (!of_a.turns() && !of_b.turns())) return {0, false};

  const bool in_order = std::pair(who.category, i) < std::pair(other.category, j);
  const Foresight ahead = in_order ? foresee(a, of_a, b, of_b) : foresee(b, of_b, a, of_a);
  if (ahead.time > 0) {
    who.tick.scratch.work += 8 * steps::hitbox_test * a.parts.size() * b.parts.size();
  }
  return ahead;
}

/// When a pair first touches. Under `overlap`, the time says nothing.
std::optional<double> settle(const SiftedSide& who, const SiftedSide& other, const Contact& contact,
                             Glance seen) {
  const std::uint32_t i = contact.who_index;
  const std::uint32_t j = contact.other_index;
  if (who.hulls(i).is_circle && other.hulls(j).is_circle) return circles_meet(who, other, contact);

  if (seen == Glance::apart_at_first) {
    const Foresight ahead = foresee_pair(who, i, other, j);
    if (ahead.is_sure) return ahead.time <= 1 ? std::optional<double>(ahead.time) : std::nullopt;
  }
  return time_in_full(who.tick, contact, seen == Glance::apart_at_first);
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

  PairArrays& pairs = tick.scratch.pairs.reserve(0);
  std::uint32_t* doubtful = room_for(tick.scratch.doubtful, pairs.count);
  std::uint32_t doubts = sift_by_circles(pairs, who, other, doubtful);
  if (!sift_by_hulls(pairs, who, other, {doubtful, doubts}, model.rule)) pairs.count = 0;
  tick.scratch.pairs.sort();

  // A pair on the far side of an edge is marked as overlapping, and so is never doubtful.
  std::uint32_t contacts = 0;
  doubts = 0;
  for (std::size_t n = 0; n < pairs.count; ++n) {
    const Glance seen = mark_of(pairs.other[n]);
    Contact& contact = out[contacts] = model;
    contact.who_index = pairs.who[n];
    contact.other_index = pairs.other[n] /= glances;
    contact.moment = swept ? 0 : end_of_tick;
    doubtful[doubts] = marked(contacts, seen);
    doubts += static_cast<std::uint32_t>(seen != Glance::overlapping);
    contacts += static_cast<std::uint32_t>(contact.who_index < who.movers.count &&
                                           contact.other_index < other.movers.count);
  }

  for (std::uint32_t n = 0; n < doubts; ++n) {
    Contact& contact = out[doubtful[n] / glances];
    const std::optional<double> time = settle(who, other, contact, mark_of(doubtful[n]));
    if (!afford(tick, model.rule, 0)) return 0;
    if (swept || !time) contact.moment = time ? moment_of(*time) : no_moment;
  }

  std::size_t count = 0;
  for (std::uint32_t n = 0; n < contacts; ++n) {
    out[count] = out[n];
    count += static_cast<std::size_t>(out[n].moment != no_moment);
  }
  return count;
}

}  // namespace kasuri
