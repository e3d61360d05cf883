#include "runtime/sim/motion/edges.hpp"

#include <memory>

#include "runtime/sim/motion/children.hpp"
#include "runtime/sim/state/attachment.hpp"
#include "runtime/sim/state/roster.hpp"
#include "shared/geometry/lanes.hpp"

namespace kasuri {

namespace {

/// What began outside the view, and never came in, can be removed after this long.
constexpr int longest_astray = 600;

Vec2 half_of(const Kind& kind, double stretch) {
  return stretch == 1 ? kind.half : picture_size(kind.parts, {.stretch = stretch}) * 0.5;
}

/// With a lane for each side of the view: left, top, right, bottom.
FourInts sides_that_wrap(const Edges& edges) {
  return -FourInts{edges.left == Edge::wrap, edges.top == Edge::wrap, edges.right == Edge::wrap,
                   edges.bottom == Edge::wrap};
}

void wrap_leavers(const Tick& tick, std::uint32_t category) {
  Pool& pool = tick.state.pools[category];
  PoolWork& work = tick.scratch.pools[category];
  if (work.outside_count == 0) return;

  const Movers movers = movers_of(pool);
  const bool each_wraps = tick.stage.categories[category].wraps;
  const auto width = static_cast<float>(tick.stage.view.x);
  const auto height = static_cast<float>(tick.stage.view.y);
  const FourFloats size{width, height, width, height};
  const FourFloats line{0, 0, width, height};
  const FourFloats outward{-1, -1, 1, 1};
  const FourInts leaves_on_line =
      FourInts{0, 0, -1, -1} * (tick.stage.faults.ties_lean_one_way ? 1 : 0);

  // All four sides are tried at once, since the one that it left by cannot be predicted.
  for (std::uint32_t n = 0; n < work.outside_count; ++n) {
    const std::uint32_t i = work.outside[n];
    FourInts wraps{-1, -1, -1, -1};
    if (!each_wraps) {
      const Kind& kind = tick.kind({category, i});
      if (kind.deflects || !kind.parts.edge.any(Edge::wrap)) continue;
      wraps = sides_that_wrap(kind.parts.edge);
    }

    const FourFloats at{movers.x[i], movers.y[i], movers.x[i], movers.y[i]};
    const FourFloats motion{movers.dx[i], movers.dy[i], movers.dx[i], movers.dy[i]};
    const FourInts is_past = (at * outward > line) | ((at == line) & leaves_on_line);
    const FourInts leaves = wraps & is_past & (motion * outward > 0);

    const FourFloats views = leaves ? at / size : FourFloats{};
    const FourInts is_whole = views * outward >= 0x1p23F;
    const FourInts truncated = __builtin_convertvector(is_whole ? FourFloats{} : views, FourInts);
    const FourInts whole = truncated + (views < __builtin_convertvector(truncated, FourFloats));
    const FourFloats ways = (is_whole ? views : __builtin_convertvector(whole, FourFloats)) * size;
    const float across = ways[0] + ways[2];
    const float down = ways[1] + ways[3];
    if (std::abs(across) + std::abs(down) == 0) continue;

    Actor* actor = pool.actors.empty() ? nullptr : tick.actor({category, i});
    if (actor != nullptr && actor->is_fixed()) continue;

    movers.x[i] -= across;
    movers.y[i] -= down;
    Wrapped& wrapped = work.wrapped.emplace_back();
    wrapped.index = i;
    wrapped.back = {across, down};
    if (actor != nullptr) wrap_path(tick, *actor, -wrapped.back);
  }
}

void begin_segments(const Tick& tick, std::uint32_t category) {
  const std::vector<Actor>& actors = tick.state.pools[category].actors;
  Segment* segments = room_for(tick.scratch.pools[category].segments, actors.size());
  for (std::size_t i = 0; i < actors.size(); ++i) {
    const Slot slot{category, actors[i].index};
    const Vec2 motion = tick.motion(slot);

    // The difference from its velocity is mere rounding, unless something carries it.
    Vec2 carried = motion - actors[i].velocity;
    if (!tick.stage.faults.clamp_outlasts_bounce) carried -= actors[i].clamped;

    // One that is made elsewhere and copied in would stall the processor.
    Segment& segment = *std::construct_at(segments + i);
    segment.from = tick.at(slot);
    segment.motion = motion;
    segment.carried = without_rounding(carried);
  }
}

/// Whether it is outside the view and going further off, with nothing to bring it back.
bool is_fleeing(const Tick& tick, Slot slot) {
  const Parts& parts = tick.kind(slot).parts;
  if (parts.path || parts.homing || parts.sine || parts.control ||
      tick.kind(slot).next_phase != no_index)
    return false;

  const Vec2 at = tick.at(slot);
  const Vec2 motion = tick.motion(slot);
  return (at.x < 0 && motion.x < 0) || (at.x > tick.stage.view.x && motion.x > 0) ||
         (at.y < 0 && motion.y < 0) || (at.y > tick.stage.view.y && motion.y > 0);
}

void remove_if_gone(const Tick& tick, Slot slot, Vec2 from) {
  Instance& instance = tick.instance(slot);
  const Kind& kind = tick.kind(slot);
  const Vec2 view = tick.stage.view;
  const Vec2 at = tick.at(slot);
  const Vec2 half = half_of(kind, tick.stretch(slot));

  if (!instance.was_inside) {
    instance.was_inside =
        Rect{{}, view}.grown(-1).contains(from) ||
        first_contact(Shape::box(from, half * 2), Shape::box(view * 0.5, view), at - from);
  }

  // Most are yet to get clear of the view, and the side that they leave by cannot be predicted.
  if (std::max(std::max(-(at.x + half.x), at.x - half.x - view.x),
               std::max(-(at.y + half.y), at.y - half.y - view.y)) < 0) {
    return;
  }

  const Edges& edges = kind.parts.edge;
  const bool gone = (at.x + half.x <= 0 && edges.left == Edge::remove) ||
                    (at.x - half.x >= view.x && edges.right == Edge::remove) ||
                    (at.y + half.y <= 0 && edges.top == Edge::remove) ||
                    (at.y - half.y >= view.y && edges.bottom == Edge::remove);
  if (!gone) return;

  const bool astray = tick.world.tick - instance.born > longest_astray &&
                      (instance.order >= tick.stage.placements.size() || is_fleeing(tick, slot));
  const Actor* actor = tick.actor(slot);
  if (!instance.was_inside && !astray) return;
  if (actor == nullptr || (actor->attachment.holder == 0 && !has_child_in_view(tick, slot)))
    remove(tick, slot);
}

}  // namespace

Movers movers_of(Pool& pool) {
  return {pool.x.data(), pool.y.data(), pool.dx.data(), pool.dy.data(), pool.size()};
}

void move_all(const Tick& tick) {
  for (std::uint32_t category = 0; category < tick.state.pools.size(); ++category) {
    Pool& pool = tick.state.pools[category];
    if (pool.size() == 0) continue;
    if (tick.stage.categories[category].deflects) begin_segments(tick, category);

    PoolWork& work = tick.scratch.pools[category];
    const Moved moved = tick.scratch.kernels->move(
        movers_of(pool), static_cast<float>(tick.stage.view.x),
        static_cast<float>(tick.stage.view.y), room_for(work.outside, pool.size()));
    work.outside_count = moved.outside;
    work.fastest = {moved.fastest_x, moved.fastest_y};
    wrap_leavers(tick, category);
  }
}

void remove_leavers(const Tick& tick) {
  const Rect well_inside = Rect{{}, tick.stage.view}.grown(-1);
  for (std::uint32_t category = 0; category < tick.state.pools.size(); ++category) {
    if (tick.stage.categories[category].wraps) continue;

    const PoolWork& work = tick.scratch.pools[category];
    for (std::uint32_t n = 0; n < work.outside_count; ++n) {
      const Slot slot{category, work.outside[n]};
      if (tick.segment(slot) == nullptr)
        remove_if_gone(tick, slot, tick.at(slot) - tick.motion(slot));
    }

    if (!tick.stage.categories[category].deflects) continue;
    for (const Actor& actor : tick.state.pools[category].actors) {
      const Slot slot{category, actor.index};
      if (tick.instance(slot).was_inside && well_inside.contains(tick.at(slot))) continue;
      if (const Segment* segment = tick.segment(slot)) remove_if_gone(tick, slot, segment->from);
    }
  }
}

Vec2 clamped_to_view(const Stage& stage, const Kind& kind, double stretch, Vec2 at, Edge sort) {
  const Edges& edges = kind.parts.edge;
  const Vec2 half = half_of(kind, stretch);
  const Vec2 least{std::min(half.x, stage.view.x / 2), std::min(half.y, stage.view.y / 2)};

  if (edges.left == sort) at.x = std::max(at.x, least.x);
  if (edges.right == sort) at.x = std::min(at.x, stage.view.x - least.x);
  if (edges.top == sort) at.y = std::max(at.y, least.y);
  if (edges.bottom == sort) at.y = std::min(at.y, stage.view.y - least.y);
  return at;
}

void set_out(const Tick& tick, Slot slot, Actor& actor, const Kind& kind, Vec2 motion) {
  if (kind.parts.edge.any(Edge::clamp)) {
    const Vec2 end = tick.at(slot) + motion;
    actor.clamped = clamped_to_view(tick.stage, kind, actor.boosts.width.factor, end) - end;
    motion += actor.clamped;
  }
  tick.set_motion(slot, motion);
}

void keep_in_view(const Tick& tick, Slot slot) {
  tick.scratch.displaced = true;
  if (tick.stage.faults.edges_act_a_tick_late || tick.actor(slot)->is_fixed()) return;
  tick.set_at(slot,
              clamped_to_view(tick.stage, tick.kind(slot), tick.stretch(slot), tick.at(slot)));
}

std::optional<EdgeImpact> next_edge(const Tick& tick, Slot slot, const Segment& segment) {
  if (tick.actor(slot)->is_fixed()) return std::nullopt;

  const Kind& kind = tick.kind(slot);
  const Edges& edges = kind.parts.edge;
  const Vec2 half = half_of(kind, tick.stretch(slot));
  EdgeImpact first{.time = 1};

  const auto consider = [&](double from, double motion, double size, double margin, Edge edge,
                            Vec2 normal) {
    if (motion == 0 || edge == Edge::remove || edge == Edge::ignore) return;

    // The first segment was clamped before it began.
    if (edge == Edge::clamp && segment.turns == 0) return;

    if (edge == Edge::wrap) margin = 0;
    const double line = motion < 0 ? margin : size - margin;
    const double time = segment.began + std::max(0.0, (line - from) / motion);
    if (time < first.time) first = {time, normal, edge};
  };

  const bool leftward = segment.motion.x < 0;
  const bool upward = segment.motion.y < 0;
  consider(segment.from.x, segment.motion.x, tick.stage.view.x, half.x,
           leftward ? edges.left : edges.right, {leftward ? 1.0 : -1.0, 0});
  consider(segment.from.y, segment.motion.y, tick.stage.view.y, half.y,
           upward ? edges.top : edges.bottom, {0, upward ? 1.0 : -1.0});
  if (first.time == 1) return std::nullopt;
  return first;
}

}  // namespace kasuri
