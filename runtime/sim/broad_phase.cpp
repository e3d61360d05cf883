#include "runtime/sim/broad_phase.hpp"

#include <fmt/core.h>

#include "runtime/sim/edges.hpp"
#include "runtime/sim/work.hpp"
#include "shared/level/limits.hpp"

namespace kasuri {

namespace {

/// Against so few, a plain scan of the other side beats making boxes for it.
constexpr std::uint32_t scan_limit = 8;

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
  for (std::size_t i = 0; i < tick.world.pools.size(); ++i) {
    if (!tick.stage.categories[i].solid) continue;
    fastest = std::max(fastest, length(tick.scratch.pools[i].fastest));
  }
  return fastest;
}

/// All that a deflecting object can reach within the tick, whichever way it is turned.
Rect roaming_bounds(const Tick& tick, Slot slot, const Leg& leg, Vec2 reach, double shove) {
  const Kind& kind = tick.kind(slot);
  double speed = length(tick.velocity(slot));
  if (kind.parts.speed_up) {
    speed = std::max(speed, kind.parts.speed_up->limit * tick.actor(slot)->speed.factor);
  }

  const double range = speed + length(leg.carried) + (kind.is_ball ? shove : 0);
  Rect centres = Rect{leg.from, leg.from}.grown(range);
  if (kind.parts.edge.any(Edge::wrap)) {
    const Rect view{{}, tick.stage.view};
    if (!view.contains(centres.min) || !view.contains(centres.max)) {
      centres = centres.united(view.grown(range));
    }
  }
  return {centres.min - reach, centres.max + reach};
}

/// Boxes for actors that are stretched, or that can be turned.
void cover_actors(const Tick& tick, std::uint32_t category, bool swept, BoxList& list) {
  const double slack = slack_of(tick.stage);
  const double shove = fastest_solid(tick);

  for (const Actor& actor : tick.world.pools[category].actors) {
    const Slot slot{category, actor.index};
    const Leg* leg = swept ? tick.leg(slot) : nullptr;
    if (leg == nullptr && actor.width.factor <= 1) continue;

    const Vec2 reach = tick.kind(slot).reach;
    const Vec2 wide{reach.x * std::max<double>(actor.width.factor, 1) + slack, reach.y + slack};
    Rect bounds = Rect::around(tick.at(slot), wide);
    if (leg != nullptr) {
      bounds = roaming_bounds(tick, slot, *leg, wide, shove);
    } else if (swept) {
      bounds = bounds.united(bounds.moved(-tick.motion(slot)));
    }

    list.arrays().set(actor.index, box_of(bounds));
    list.widest = std::max(list.widest, static_cast<float>(bounds.size().x));
    list.tallest = std::max(list.tallest, static_cast<float>(bounds.size().y));
  }
}

const BoxList& boxes_of(const Tick& tick, std::uint32_t category, bool swept) {
  PoolWork& work = tick.scratch.pools[category];
  if (work.boxes_ready) return work.boxes;
  work.boxes_ready = true;

  Pool& pool = tick.world.pools[category];
  const Category& all = tick.stage.categories[category];
  const auto ghosts = static_cast<std::uint32_t>(swept ? work.wrapped.size() : 0);
  const BoxArrays boxes = work.boxes.reset(pool.size() + ghosts);

  const double slack = slack_of(tick.stage);
  const auto radius = static_cast<float>(all.radius.value_or(0) + slack);
  tick.scratch.kernels->cover(movers_of(pool), swept, radius, radius, boxes);
  for (std::uint32_t i = 0; !all.radius && i < pool.size(); ++i) {
    const Vec2 reach = tick.stage.reaches[pool.facts[i].kind];
    boxes.left[i] -= static_cast<float>(reach.x);
    boxes.top[i] -= static_cast<float>(reach.y);
    boxes.right[i] += static_cast<float>(reach.x);
    boxes.bottom[i] += static_cast<float>(reach.y);
  }

  const Vec2 largest = (all.reach + Vec2{slack, slack}) * 2 + (swept ? work.fastest : Vec2{});
  work.boxes.widest = static_cast<float>(largest.x);
  work.boxes.tallest = static_cast<float>(largest.y);
  if (work.stretched || (swept && all.deflects)) cover_actors(tick, category, swept, work.boxes);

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
  Pool& pool = tick.world.pools[many];
  const PoolWork& work = scratch.pools[many];

  const Vec2 reach = scaled(tick.stage.categories[many].reach, {work.stretch, 1}) +
                     (swept ? work.fastest : Vec2{});
  std::uint32_t* found = room_for(scratch.found, pool.size() + work.wrapped.size());

  for (std::uint32_t i = 0; i < boxes.size(); ++i) {
    const Rect own = rect_of(boxes.arrays()[i]);
    const Rect near{own.min - reach, own.max + reach};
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
    if (count == 0) continue;

    PairArrays& pairs = scratch.pairs.reserve(count);
    std::fill_n((few_is_who ? pairs.who : pairs.other) + pairs.count, count, i);
    std::copy_n(found, count, (few_is_who ? pairs.other : pairs.who) + pairs.count);
    pairs.count += count;
  }
}

}  // namespace

bool find_candidates(const Tick& tick, std::size_t rule, Rule::Pairing pairing, bool swept) {
  Scratch& scratch = tick.scratch;
  constexpr auto most_looks = static_cast<std::int64_t>(limits::steps_per_tick);
  scratch.pairs.begin(most_looks);
  const std::uint32_t who_count = tick.world.pools[pairing.who].size();
  const std::uint32_t other_count = tick.world.pools[pairing.other].size();
  if (who_count == 0 || other_count == 0) return true;
  if (!afford(tick, rule, steps::filing * (who_count + other_count))) return false;

  const auto can_scan = [&](std::uint32_t category) {
    return !swept || !tick.stage.categories[category].deflects;
  };
  if (who_count <= scan_limit && who_count <= other_count && can_scan(pairing.other)) {
    scan_pool(tick, pairing.who, pairing.other, true, swept);
  } else if (other_count <= scan_limit && can_scan(pairing.who)) {
    scan_pool(tick, pairing.other, pairing.who, false, swept);
  } else {
    const Rect area =
        Rect{{}, tick.stage.view}.grown(std::max(tick.stage.view.x, tick.stage.view.y));
    const BoxList& who = boxes_of(tick, pairing.who, swept);
    scratch.grid.find_pairs(*scratch.kernels, who, boxes_of(tick, pairing.other, swept),
                            box_of(area), limits::pairs_per_tick, scratch.pairs);
  }

  scratch.pairs_tested += scratch.pairs.size();
  if (scratch.pairs_tested > limits::pairs_per_tick) {
    tick.run_away(Place() / "collisions" / rule,
                  fmt::format("brings more pairs together than the limit of {} a tick",
                              limits::pairs_per_tick));
    return false;
  }

  const auto looks = static_cast<std::uint64_t>(most_looks - scratch.pairs.arrays().looks_left);
  if (!afford(tick, rule, looks + steps::filing * scratch.pairs.size())) return false;

  if (scratch.pairs.size() > 1) scratch.pairs.sort();
  return true;
}

}  // namespace kasuri
