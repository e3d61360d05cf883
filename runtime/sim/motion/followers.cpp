#include "runtime/sim/motion/followers.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "runtime/sim/motion/children.hpp"
#include "runtime/sim/motion/edges.hpp"
#include "runtime/sim/motion/showing.hpp"
#include "runtime/sim/state/attachment.hpp"
#include "runtime/sim/state/roster.hpp"
#include "runtime/sim/state/work.hpp"
#include "runtime/sim/weapons/beams.hpp"
#include "shared/geometry/angle.hpp"

namespace kasuri {

namespace {

/// A sticky bar lets go by itself after this long, if the ball has no `serve` that says otherwise.
constexpr int longest_stuck = 300;

bool is_let_go(const Tick& tick, const Actor& ball, const Kind& kind) {
  std::optional<int> after = kind.parts.serve ? kind.parts.serve->after : std::nullopt;
  if (!ball.is_serving() && !after) after = longest_stuck;
  if (!ball.is_serving() && !holder_of(tick, ball)) return true;
  return tick.input.fire || (after && tick.world.tick - ball.attachment.rest_since > *after);
}

/// Takes a follower round the view after a holder that has wrapped, and not across it.
void wrap_after(const Tick& tick, Slot slot, Slot holder, Vec2 goal) {
  const Edges& edges = tick.kind(holder).parts.edge;
  if (!edges.any(Edge::wrap)) return;

  const auto way_round = [](double apart, double size, Edge low, Edge high) {
    if (apart > size / 2 && low == Edge::wrap) return size;
    return apart < -size / 2 && high == Edge::wrap ? -size : 0;
  };
  const Vec2 apart = goal - tick.at(slot);
  tick.set_at(slot,
              tick.at(slot) + Vec2{way_round(apart.x, tick.stage.view.x, edges.left, edges.right),
                                   way_round(apart.y, tick.stage.view.y, edges.top, edges.bottom)});
}

/// Moves a child or a beam by as much as its holder has jumped since it last looked.
void keep_up(const Tick& tick, Slot slot, Slot holder) {
  const Vec2 was = std::exchange(tick.actor(slot)->attachment.seat, tick.at(holder));
  tick.set_at(slot, tick.at(slot) + (tick.at(holder) - was));
}

void follow_holder(const Tick& tick, Follower& follower) {
  const Slot slot = follower.slot;
  Actor& actor = *tick.actor(slot);
  const auto holder = holder_of(tick, actor);
  if (!holder) {
    actor.attachment.holder = 0;
    tick.set_motion(slot, {});
    if (actor.is_carried()) remove(tick, slot);
    if (actor.attachment.is_left) sweep_beam(tick, slot, std::nullopt);
    return;
  }

  follower.holder_goal = tick.at(*holder) + tick.motion(*holder);
  if (actor.is_resting()) {
    const Vec2 seat = follower.holder_goal + seat_on(tick, *holder, actor);
    wrap_after(tick, slot, *holder, seat);
    tick.set_motion(slot, seat - tick.at(slot));
    return;
  }

  if (actor.attachment.depth > 0) {
    keep_up(tick, slot, *holder);
    actor.attachment.seat = follower.holder_goal;
  }
  if (!actor.is_child()) {
    carry_beam(tick, slot, *holder, follower.holder_goal);
    return;
  }

  const ChildLink* link = link_of(tick, actor, *holder);
  if (link == nullptr) {
    remove(tick, slot);
    return;
  }
  if (!link->is_option) {
    carry_child(tick, slot, *holder, follower.holder_goal);
    return;
  }

  const Parts& parts = tick.kind(*holder).parts;
  const Child& option = link->child;
  const bool focused = actor.guns.obeys && tick.input.focus;
  const Vec2 offset = focused ? option.focus_offset.value_or(option.offset) : option.offset;
  Vec2 goal =
      posed(parts, offset, {.at = follower.holder_goal, .flip = tick.actor(*holder)->showing.flip});
  wrap_after(tick, slot, *holder, goal);
  if (tick.kind(slot).deflects && !tick.stage.faults.paths_ignore_bounces) {
    goal = clamped_to_view(tick.stage, tick.kind(slot), tick.stretch(slot), goal, Edge::bounce);
  }
  actor.velocity = within_speed_limit((goal - tick.at(slot)) * option.follow);
  if (!tick.stage.faults.options_head_by_rounding)
    actor.velocity = without_rounding(actor.velocity);
  set_out(tick, slot, actor, tick.kind(slot), actor.velocity);
}

/// Moves an option or a resting ball by its share of what an edge or a bounce has kept its holder
/// from.
void make_up_for_holder(const Tick& tick, const Follower& follower, Slot holder) {
  const Slot slot = follower.slot;
  const Actor& actor = *tick.actor(slot);
  if (actor.is_resting()) {
    tick.set_at(slot, tick.at(holder) + seat_on(tick, holder, actor));
    tick.scratch.displaced |= actor.carries;
    return;
  }

  const ChildLink* link = link_of(tick, actor, holder);
  if (link == nullptr) return;

  // One that bounces has gone its own way, and one whose holder wrapped follows on the next tick.
  const Vec2 short_by = without_rounding(tick.at(holder) - follower.holder_goal);
  if (short_by == Vec2{} || tick.kind(slot).deflects ||
      std::abs(short_by.x) > tick.stage.view.x / 2 ||
      std::abs(short_by.y) > tick.stage.view.y / 2) {
    return;
  }
  tick.set_at(slot, tick.at(slot) + short_by * link->child.follow);
  keep_in_view(tick, slot);
}

void sort_by_depth(const Tick& tick) {
  std::vector<Follower>& followers = tick.scratch.followers;
  const auto rank = [&](const Follower& follower) {
    const Slot slot = follower.slot;
    return std::tuple(tick.actor(slot)->attachment.depth, slot.pool, slot.index);
  };
  std::sort(followers.begin(), followers.end(),
            [&](const Follower& a, const Follower& b) { return rank(a) < rank(b); });
}

/// Puts a child or a beam in place on a holder that has come to rest.
void settle_on(const Tick& tick, Slot slot, Slot holder) {
  Actor& actor = *tick.actor(slot);
  const Vec2 goal = std::exchange(actor.attachment.seat, tick.at(holder));
  const Vec2 short_by = without_rounding(tick.at(holder) - goal);
  if (actor.is_child()) {
    settle_child(tick, slot, holder, short_by);
    return;
  }

  settle_beam(tick, slot, holder);
  if (short_by != Vec2{}) stop_beam(tick, slot);
}

/// The nearest of its named category; or with zones; or else controlled.
std::optional<Slot> bar_for(const Tick& tick, Slot ball) {
  const std::uint32_t named = tick.kind(ball).serve_on;
  if (named != no_index) return nearest_target(tick, ball, named, "serve");

  std::optional<Slot> best;
  std::tuple<bool, bool, double> best_rank;
  for (std::uint32_t pool = 0; pool < tick.state.pools.size(); ++pool) {
    const Category& category = tick.stage.categories[pool];
    if (pool == ball.pool || (!category.solid && !category.controlled)) continue;
    if (!afford(tick, tick.kind(ball), "serve", steps::filing * tick.state.pools[pool].size()))
      break;

    for (std::uint32_t i = 0; i < tick.state.pools[pool].size(); ++i) {
      const Slot slot{pool, i};
      const Parts& parts = tick.kind(slot).parts;
      if (parts.zones.empty() && !parts.control) continue;

      const std::tuple rank(parts.zones.empty(), !parts.control,
                            length(tick.at(slot) - tick.at(ball)));
      if (best && rank >= best_rank) continue;
      best = slot;
      best_rank = rank;
    }
  }
  return best;
}

void seat(const Tick& tick, Slot ball, Actor& actor, Slot bar) {
  const Rect top = body_bounds(tick.kind(bar).parts);
  const Placement* placed_ball = placement_of(tick.stage, tick.instance(ball));
  const Placement* placed_bar = placement_of(tick.stage, tick.instance(bar));

  // A ball that was placed above the bar keeps its spot on it.
  double across = top.center().x;
  if (placed_ball != nullptr && placed_bar != nullptr) {
    const Vec2 back = turned_back(body_up(tick.kind(bar).parts));
    const double placed = rotated_to(placed_ball->at - placed_bar->at, back).x;
    if (placed > top.min.x && placed < top.max.x) across = placed;
  }

  actor.attachment.seat = {across, top.min.y - body_bounds(tick.kind(ball).parts).max.y};
  set_holder(tick, actor, bar);
  tick.set_at(ball, tick.at(bar) + seat_on(tick, bar, actor));
  tick.scratch.displaced |= actor.carries;
}

}  // namespace

void take_after_owner(const Tick& tick, Actor& option) {
  const std::optional<Slot> owner = holder_of(tick, option);
  if (!owner) return;

  if (!tick.stage.faults.options_head_by_rounding) {
    option.heading = static_cast<float>(heading_of(tick, *owner));
    option.guns.obeys = tick.actor(*owner)->guns.obeys;
  }

  const std::optional<Control>& control = tick.kind(*owner).parts.control;
  const bool by_itself = control ? control->autofire : tick.actor(*owner)->guns.triggered;
  option.guns.triggered = option.guns.obeys && (tick.input.fire || by_itself);
}

void rest_or_launch(const Tick& tick, Slot slot, Actor& ball, const Kind& kind) {
  if (!is_let_go(tick, ball, kind)) {
    // Its path waits with it.
    if (!tick.stage.faults.seat_is_path_origin) ++ball.path.since;
    return;
  }

  if (ball.is_serving() && kind.parts.serve) {
    const Serve& serve = *kind.parts.serve;
    ball.velocity =
        within_speed_limit(direction(serve.angle) * (serve.speed * ball.boosts.speed.factor));
  }
  if (!tick.stage.faults.seat_is_path_origin) {
    ball.path.origin = tick.at(slot) - kind.route.at(tick.world.tick - 1 - ball.path.since);
  }

  tick.tell(EventKind::launch, slot, 0);
  tick.scratch.events.list.back().other = ball.attachment.holder;
  release(tick, ball);
}

void follow_holders(const Tick& tick) {
  for (Follower& follower : tick.scratch.followers) {
    if (tick.actor(follower.slot)->attachment.depth == 0) follow_holder(tick, follower);
  }
}

void follow_parents(const Tick& tick) {
  if (!tick.stage.carries) return;

  // A pattern may have made a parent vanish.
  end_orphans(tick, false);
  sort_by_depth(tick);

  for (Follower& follower : tick.scratch.followers) {
    Actor& actor = *tick.actor(follower.slot);
    if (actor.attachment.depth == 0 || !tick.instance(follower.slot).alive) continue;

    // Its parent may lie in a later pool, and so have been steered after it.
    if (actor.is_child()) take_after_owner(tick, actor);
    follow_holder(tick, follower);

    const Kind& kind = tick.kind(follower.slot);
    if (!kind.parts.clips.empty()) choose_clip(tick, actor, kind);
  }
}

void stop_beams(const Tick& tick) {
  for (std::size_t i = 0; tick.stage.carries && i < tick.scratch.followers.size(); ++i) {
    const Slot slot = tick.scratch.followers[i].slot;
    if (tick.kind(slot).beam_gun != no_index) stop_beam(tick, slot);
  }
}

void settle_families(const Tick& tick) {
  for (std::size_t i = 0; tick.stage.carries && i < tick.scratch.followers.size(); ++i) {
    const Slot slot = tick.scratch.followers[i].slot;
    const Actor& actor = *tick.actor(slot);
    if (actor.attachment.depth == 0 || !tick.instance(slot).alive) continue;
    if (const std::optional<Slot> holder = find_holder(tick, actor)) settle_on(tick, slot, *holder);
  }
}

void settle_displaced(const Tick& tick) {
  if (!std::exchange(tick.scratch.displaced, false) || !tick.stage.carries) return;

  std::vector<Follower>& followers = tick.scratch.followers;
  followers.clear();
  for_each_actor(tick, [&](Slot slot, const Actor& actor, const Kind& /*kind*/) {
    if (actor.attachment.depth > 0) followers.push_back({slot, {}});
  });
  sort_by_depth(tick);

  for (const Follower& follower : followers) {
    if (const std::optional<Slot> holder = holder_of(tick, *tick.actor(follower.slot))) {
      keep_up(tick, follower.slot, *holder);
      settle_on(tick, follower.slot, *holder);
    }
  }
  for (const Follower& follower : followers) {
    const bool is_new = tick.instance(follower.slot).born == tick.world.tick;
    if (is_new && tick.kind(follower.slot).beam_gun != no_index) stop_beam(tick, follower.slot);
  }
}

void settle_followers(const Tick& tick) {
  for (const Follower& follower : tick.scratch.followers) {
    const Actor& actor = *tick.actor(follower.slot);
    const std::optional<Slot> holder = holder_of(tick, actor);
    if (!holder && actor.is_carried()) remove(tick, follower.slot);
    if (holder && actor.attachment.depth == 0 && !tick.stage.faults.edges_act_a_tick_late)
      make_up_for_holder(tick, follower, *holder);
  }
}

void seat_balls(const Tick& tick) {
  for (std::uint32_t pool = 0; pool < tick.state.pools.size(); ++pool) {
    if (!tick.stage.categories[pool].serves) continue;

    for (Actor& actor : tick.state.pools[pool].actors) {
      if (!actor.is_serving() || actor.attachment.holder != 0) continue;
      const Slot ball{pool, actor.index};
      if (const auto bar = bar_for(tick, ball)) seat(tick, ball, actor, *bar);
    }
  }
}

}  // namespace kasuri
