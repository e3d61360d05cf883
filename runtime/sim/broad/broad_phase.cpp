#include "runtime/sim/broad/broad_phase.hpp"

#include <fmt/core.h>

#include <cstring>

#include "runtime/sim/broad/sweep_line.hpp"
#include "runtime/sim/motion/edges.hpp"
#include "runtime/sim/state/work.hpp"
#include "runtime/sim/weapons/beams.hpp"
#include "shared/level/limits.hpp"

namespace kasuri {

namespace {

/// Against so few, a plain scan of the other side beats making boxes for it.
constexpr std::uint32_t scan_limit = 8;

/// A grid that has looked at so many boxes for each object suits the scene badly, as when a crowd
/// is far outside the view. A sweep takes over.
constexpr std::uint64_t looks_worth_a_sweep = 4000;

/// More than float rounding can take from a box anywhere near the view.
double slack_of(const Stage& stage) {
  return 0.02 + 1e-6 * std::max(stage.view.x, stage.view.y);
}

Box box_of(Rect rect) {
  return {static_cast<float>(rect.min.x), static_cast<float>(rect.min.y),
          static_cast<float>(rect.max.x), static_cast<float>(rect.max.y)};
}

Rect rect_of(Box box) {
  return {{box.left, box.top}, {box.right, box.bottom}};
}

/// The most that anything solid can shove a ball by.
double fastest_solid(const Tick& tick) {
  double fastest = 0;
  double swing = 0;
  for (std::size_t i = 0; i < tick.state.pools.size(); ++i) {
    const Category& category = tick.stage.categories[i];
    const PoolWork& work = tick.scratch.pools[i];
    if (category.solid) fastest = std::max(fastest, length(work.fastest));
    if (category.solid || category.deflects) {
      swing = std::max(swing, (category.swing + work.swing) * work.stretch);
    }
  }
  fastest += 2 * swing;

  // In a corner, two surfaces can shove it at once.
  return tick.stage.faults.gaps_are_taken_for_still ? fastest : 3 * fastest;
}

/// All that a deflecting object can reach within the tick, whichever way it is turned.
Rect roaming_bounds(const Tick& tick, Slot slot, const Segment& segment, Vec2 reach, double shove) {
  const Kind& kind = tick.kind(slot);
  double speed = length(tick.velocity(slot));
  if (kind.parts.speed_up) {
    speed = std::max(speed, kind.parts.speed_up->limit * tick.actor(slot)->boosts.speed.factor);
  }

  const double range = speed + length(segment.carried) + (kind.is_ball ? shove : 0);
  Rect centres = Rect{segment.from, segment.from}.grown(range);
  if (kind.parts.edge.any(Edge::wrap)) {
    const Rect view{{}, tick.stage.view};
    if (!view.contains(centres.min) || !view.contains(centres.max)) {
      centres = centres.united(view.grown(range));
    }
  }
  return {centres.min - reach, centres.max + reach};
}

bool has_long_beams(const Category& category) {
  return category.reach != category.reach_but_for_beams;
}

/// A beam's reach is a square around its muzzle, of which it takes up little.
[[gnu::noinline]] Rect beam_bounds(const Tick& tick, Slot slot, const Actor& actor, bool swept) {
  const Kind& kind = tick.kind(slot);
  const Vec2 muzzle = tick.at(slot);
  const Vec2 tip = muzzle + whole_beam(tick, slot, 1);
  const double swing =
      swept ? std::abs(actor.showing.turning) * radians_per_degree * kind.reach.x : 0;
  const Rect bounds =
      Rect{muzzle, muzzle}.united({tip, tip}).grown(kind.half.y + swing + slack_of(tick.stage));
  return swept ? bounds.united(bounds.moved(-tick.motion(slot))) : bounds;
}

/// Around a beam, or an actor that is stretched, or that can be turned. Any other has a plain box.
std::optional<Rect> actor_bounds(const Tick& tick, Slot slot, const Actor& actor, bool swept,
                                 double shove) {
  const Segment* segment = swept ? tick.segment(slot) : nullptr;
  const double stretch = actor.boosts.width.factor;
  const Kind& kind = tick.kind(slot);
  if (segment == nullptr && stretch <= 1) {
    const bool is_beam = kind.beam_gun != no_index && kind.turned &&
                         !tick.stage.faults.work_counts_searching &&
                         has_long_beams(tick.stage.categories[slot.pool]);
    return is_beam ? std::optional(beam_bounds(tick, slot, actor, swept)) : std::nullopt;
  }

  const double slack = slack_of(tick.stage);
  const Vec2 wide = stretched_reach(kind.reach, stretch, kind.turned) + Vec2{slack, slack};
  if (segment != nullptr) return roaming_bounds(tick, slot, *segment, wide, shove);

  const Rect bounds = Rect::around(tick.at(slot), wide);
  return swept ? bounds.united(bounds.moved(-tick.motion(slot))) : bounds;
}

void cover_actors(const Tick& tick, std::uint32_t category, bool swept, BoxList& list) {
  const double shove = fastest_solid(tick);
  for (const Actor& actor : tick.state.pools[category].actors) {
    const auto bounds = actor_bounds(tick, {category, actor.index}, actor, swept, shove);
    if (!bounds) continue;

    list.arrays().set(actor.index, box_of(*bounds));
    list.widest = std::max(list.widest, static_cast<float>(bounds->size().x));
    list.tallest = std::max(list.tallest, static_cast<float>(bounds->size().y));
  }
}

/// How far a plain box reaches from a centre, before a kind's own reach is added to it.
float common_reach(const Stage& stage, const Category& category) {
  return static_cast<float>(category.radius.value_or(0) + slack_of(stage));
}

Box widened(Box box, Vec2 reach) {
  const auto x = static_cast<float>(reach.x);
  const auto y = static_cast<float>(reach.y);
  return {box.left - x, box.top - y, box.right + x, box.bottom + y};
}

/// As widened(), for four boxes at once.
void widen_by_kind(const Stage& stage, const Pool& pool, BoxArrays boxes) {
  const Instance* instances = pool.instances.data();
  const Vec2* reaches = stage.reaches.data();
  const std::size_t count = pool.size();
  std::size_t i = 0;
  for (; i + 4 <= count; i += 4) {
    const auto two = [&](std::size_t first) {
      const Vec2& a = reaches[instances[first].kind];
      const Vec2& b = reaches[instances[first + 1].kind];
      return FourFloats{static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(b.x),
                        static_cast<float>(b.y)};
    };
    const auto add = [&](float* side, FourFloats reach) {
      FourFloats four;
      std::memcpy(&four, side + i, sizeof four);
      four += reach;
      std::memcpy(side + i, &four, sizeof four);
    };
    const FourFloats early = two(i);
    const FourFloats late = two(i + 2);
    const FourFloats x = lanes_of<0, 2, 4, 6>(early, late);
    const FourFloats y = lanes_of<1, 3, 5, 7>(early, late);
    add(boxes.left, -x);
    add(boxes.top, -y);
    add(boxes.right, x);
    add(boxes.bottom, y);
  }
  for (; i < count; ++i) {
    boxes.set(i, widened(boxes[i], reaches[instances[i].kind]));
  }
}

/// What boxes_of() would have at an index, for a pool in which nothing is turned within the tick.
class SingleBoxes {
 public:
  SingleBoxes(const Tick& tick, std::uint32_t category, bool swept)
      : tick_(tick), category_(category), swept_(swept) {}

  Box operator[](std::uint32_t index) const {
    if (index < movers_.count) return unwrapped(index);

    const Wrapped& wrapped = work_.wrapped[index - movers_.count];
    return box_of(rect_of(unwrapped(wrapped.index)).moved(wrapped.back));
  }

 private:
  Box unwrapped(std::uint32_t index) const {
    const Slot slot{category_, index};
    if (const Actor* actor = has_odd_boxes_ ? tick_.actor(slot) : nullptr) {
      if (const auto bounds = actor_bounds(tick_, slot, *actor, swept_, 0)) return box_of(*bounds);
    }
    const Box box = covered_by(movers_, index, swept_, reach_, reach_);
    return all_.radius ? box : widened(box, tick_.stage.reaches[tick_.instance(slot).kind]);
  }

  const Tick& tick_;
  std::uint32_t category_;
  bool swept_;
  const Category& all_ = tick_.stage.categories[category_];
  const PoolWork& work_ = tick_.scratch.pools[category_];
  bool has_odd_boxes_ = work_.stretched || has_long_beams(all_);
  Movers movers_ = movers_of(tick_.state.pools[category_]);
  float reach_ = common_reach(tick_.stage, all_);
};

const BoxList& boxes_of(const Tick& tick, std::uint32_t category, bool swept) {
  PoolWork& work = tick.scratch.pools[category];
  if (work.boxes_ready) return work.boxes;
  work.boxes_ready = true;

  Pool& pool = tick.state.pools[category];
  const Category& all = tick.stage.categories[category];
  const auto ghosts = static_cast<std::uint32_t>(swept ? work.wrapped.size() : 0);
  const BoxArrays boxes = work.boxes.reset(pool.size() + ghosts);

  const double slack = slack_of(tick.stage);
  const float radius = common_reach(tick.stage, all);
  tick.scratch.kernels->cover(movers_of(pool), swept, radius, radius, boxes);
  if (!all.radius) widen_by_kind(tick.stage, pool, boxes);

  const Vec2 largest = (all.reach + Vec2{slack, slack}) * 2 + (swept ? work.fastest : Vec2{});
  work.boxes.widest = static_cast<float>(largest.x);
  work.boxes.tallest = static_cast<float>(largest.y);
  if (work.stretched || has_long_beams(all) || (swept && all.deflects)) {
    cover_actors(tick, category, swept, work.boxes);
  }

  for (std::uint32_t i = 0; i < ghosts; ++i) {
    const Wrapped& wrapped = work.wrapped[i];
    boxes.set(pool.size() + i, box_of(rect_of(boxes[wrapped.index]).moved(wrapped.back)));
  }
  return work.boxes;
}

/// Finds, for each box of a small pool, the centres of a large one that could be near enough.
void scan_pool(const Tick& tick, std::uint32_t few, std::uint32_t many, bool few_is_who,
               bool swept) {
  Scratch& scratch = tick.scratch;
  const BoxList& boxes = boxes_of(tick, few, swept);
  Pool& pool = tick.state.pools[many];
  const PoolWork& work = scratch.pools[many];

  // A scan that reached as far as a beam does would take in the whole view. So they are all added.
  const bool exact = !tick.stage.faults.work_counts_searching;
  const Category& all = tick.stage.categories[many];
  const std::size_t followers = exact && has_long_beams(all) ? scratch.followers.size() : 0;
  const Vec2 own_reach = exact ? all.reach_but_for_beams : all.reach;
  const Vec2 reach =
      stretched_reach(own_reach, work.stretch, all.turned) + (swept ? work.fastest : Vec2{});
  std::uint32_t* found = room_for(scratch.found, pool.size() + work.wrapped.size());

  for (std::uint32_t i = 0; i < boxes.size(); ++i) {
    const Rect own = rect_of(boxes.arrays()[i]);
    const Rect near =
        Rect{own.min - reach, own.max + reach}.grown(exact ? 2 * slack_of(tick.stage) : 0);
    std::uint32_t count = scratch.kernels->scan(movers_of(pool), box_of(near), found);

    // Where one that wrapped would have been is outside the view.
    const Rect view{{}, tick.stage.view};
    const bool at_edge = !view.contains(near.min) || !view.contains(near.max);
    for (std::uint32_t n = 0; swept && at_edge && n < work.wrapped.size(); ++n) {
      const Wrapped& wrapped = work.wrapped[n];
      if (near.contains(tick.at({many, wrapped.index}) + wrapped.back)) {
        found[count++] = pool.size() + n;
      }
    }
    std::uint32_t* const scanned = found + count;
    for (std::size_t n = 0; n < followers; ++n) {
      const Slot slot = scratch.followers[n].slot;
      if (slot.pool == many && tick.kind(slot).beam_gun != no_index &&
          !std::binary_search(found, scanned, slot.index)) {
        found[count++] = slot.index;
      }
    }
    if (exact && count > 0) {
      // Only those that the grid would give too, so that the work counted is the same either way.
      const SingleBoxes others(tick, many, swept);
      const auto is_apart = [&](std::uint32_t index) {
        const Rect box = rect_of(others[index]);
        return std::max(std::max(own.min.x - box.max.x, box.min.x - own.max.x),
                        std::max(own.min.y - box.max.y, box.min.y - own.max.y)) > 0;
      };
      count = static_cast<std::uint32_t>(std::remove_if(found, found + count, is_apart) - found);
    }
    if (count == 0) continue;

    PairArrays& pairs = scratch.pairs.reserve(count);
    std::fill_n((few_is_who ? pairs.who : pairs.other) + pairs.count, count, i);
    std::copy_n(found, count, (few_is_who ? pairs.other : pairs.who) + pairs.count);
    pairs.count += count;
  }
}

/// Gives the work that the search itself counts for.
std::uint64_t search_grid(const Tick& tick, Rule::Pairing pairing, bool swept) {
  Scratch& scratch = tick.scratch;
  const BoxList& who = boxes_of(tick, pairing.who, swept);
  const BoxList& other = boxes_of(tick, pairing.other, swept);
  const Rect area = Rect{{}, tick.stage.view}.grown(std::max(tick.stage.view.x, tick.stage.view.y));

  const bool counts = tick.stage.faults.work_counts_searching;
  const auto most_looks = static_cast<std::int64_t>(
      counts ? limits::steps_per_tick : looks_worth_a_sweep * (who.size() + other.size()));
  scratch.pairs.begin(most_looks);
  scratch.grid.find_pairs(*scratch.kernels, who, other, box_of(area), limits::pairs_per_tick,
                          !counts, scratch.pairs);
  const std::int64_t looks_left = scratch.pairs.arrays().looks_left;
  if (counts) return static_cast<std::uint64_t>(most_looks - looks_left);

  if (looks_left < 0) {
    scratch.pairs.begin(0);
    sweep_for_pairs(who, other, limits::pairs_per_tick, scratch.pairs);
  }
  return 0;
}

}  // namespace

bool find_candidates(const Tick& tick, std::size_t rule, Rule::Pairing pairing, bool swept) {
  Scratch& scratch = tick.scratch;
  scratch.pairs.begin(0);
  const std::uint32_t who_count = tick.state.pools[pairing.who].size();
  const std::uint32_t other_count = tick.state.pools[pairing.other].size();
  if (who_count == 0 || other_count == 0) return true;
  if (!afford(tick, rule, steps::filing * (who_count + other_count))) return false;

  const auto can_scan = [&](std::uint32_t category) {
    return !swept || !tick.stage.categories[category].deflects;
  };
  std::uint64_t looks = 0;
  if (who_count <= scan_limit && who_count <= other_count && can_scan(pairing.other)) {
    scan_pool(tick, pairing.who, pairing.other, true, swept);
  } else if (other_count <= scan_limit && can_scan(pairing.who)) {
    scan_pool(tick, pairing.other, pairing.who, false, swept);
  } else {
    looks = search_grid(tick, pairing, swept);
  }

  scratch.pairs_tested += scratch.pairs.size();
  if (scratch.pairs_tested > limits::pairs_per_tick) {
    tick.run_away(Place() / "collisions" / rule,
                  fmt::format("brings more pairs together than the limit of {} a tick",
                              limits::pairs_per_tick));
    return false;
  }

  return afford(tick, rule, looks + steps::filing * scratch.pairs.size());
}

}  // namespace kasuri
