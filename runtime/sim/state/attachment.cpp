#include "runtime/sim/state/attachment.hpp"

#include <algorithm>

namespace kasuri {

namespace {

/// A spot on a bar, when the bar's bounds change. What overhangs an end does so by as much.
Vec2 carried_across(Vec2 spot, Rect from, Rect to) {
  if (from == to || from.size().x <= 0) return spot;

  const double within = std::clamp(spot.x, from.min.x, from.max.x);
  return {to.min.x + (within - from.min.x) * to.size().x / from.size().x + (spot.x - within),
          spot.y};
}

}  // namespace

std::optional<Slot> holder_of(const Tick& tick, const Actor& actor) {
  const std::optional<Slot> holder = find_holder(tick, actor);
  return holder && tick.instance(*holder).alive ? holder : std::nullopt;
}

std::optional<Slot> find_holder(const Tick& tick, const Actor& actor) {
  if (actor.attachment.holder == 0) return std::nullopt;

  const std::vector<Instance>& all = tick.state.pools[actor.attachment.holder_pool].instances;
  const auto found = std::lower_bound(
      all.begin(), all.end(), actor.attachment.holder_order,
      [](const Instance& instance, std::uint32_t order) { return instance.order < order; });
  if (found == all.end() || found->key != actor.attachment.holder) return std::nullopt;
  return Slot{actor.attachment.holder_pool, static_cast<std::uint32_t>(found - all.begin())};
}

void set_holder(const Tick& tick, Actor& actor, Slot holder) {
  actor.attachment.holder = tick.instance(holder).key;
  actor.attachment.holder_pool = holder.pool;
  actor.attachment.holder_order = tick.instance(holder).order;
}

void hang_from(const Tick& tick, Actor& actor, Slot holder) {
  Actor& above = *tick.actor(holder);
  above.carries = true;
  set_holder(tick, actor, holder);
  actor.attachment.depth = static_cast<std::uint16_t>(above.attachment.depth + 1);
  actor.attachment.seat = tick.at(holder);
}

void catch_ball(const Tick& tick, Actor& ball, Slot bar, Vec2 spot) {
  const Parts& parts = tick.kind(bar).parts;
  const Rect stretched = body_bounds(parts, {.stretch = tick.stretch(bar)});
  ball.attachment.seat = carried_across(spot, stretched, body_bounds(parts));
  ball.attachment.rest = Rest::caught;
  ball.attachment.rest_since = tick.world.tick;
  set_holder(tick, ball, bar);
}

void release(const Tick& tick, Actor& ball) {
  if (ball.is_resting() && tick.stage.faults.seat_is_path_origin) {
    ball.path.origin = ball.attachment.seat;
  }
  ball.attachment.holder = 0;
  ball.attachment.rest = Rest::none;
}

Vec2 seat_on(const Tick& tick, Slot bar, const Actor& ball) {
  const Parts& parts = tick.kind(bar).parts;
  Vec2 seat = ball.attachment.seat;
  if (const double stretch = tick.stretch(bar); stretch != 1) {
    seat = carried_across(seat, body_bounds(parts), body_bounds(parts, {.stretch = stretch}));
  }
  return rotated_to(seat, body_up(parts, tick.pose(bar, {})));
}

void wrap_path(const Tick& tick, Actor& actor, Vec2 shift) {
  const bool moves_seat = actor.is_resting() && tick.stage.faults.seat_is_path_origin;
  (moves_seat ? actor.attachment.seat : actor.path.origin) += shift;
}

}  // namespace kasuri
