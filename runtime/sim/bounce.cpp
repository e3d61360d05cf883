#include "runtime/sim/bounce.hpp"

#include "runtime/sim/effects.hpp"
#include "runtime/sim/roster.hpp"
#include "runtime/sim/touch.hpp"
#include "runtime/sim/work.hpp"
#include "shared/geometry/angle.hpp"
#include "shared/level/limits.hpp"

namespace kasuri {

namespace {

/// With less room than this between a wall and something that closes in, a ball is squeezed out.
constexpr double least_room = 1;

Vec2 mirrored(Vec2 velocity, Vec2 normal) {
  if (normal.x == 0) return {velocity.x, -velocity.y};
  if (normal.y == 0) return {-velocity.x, velocity.y};
  return velocity - normal * (2 * dot(velocity, normal));
}

Vec2 leaving(Vec2 velocity, Vec2 normal) {
  return dot(velocity, normal) < 0 ? mirrored(velocity, normal) : velocity;
}

bool is_top_or_bottom(Vec2 normal) {
  return std::abs(normal.y) >= std::abs(normal.x);
}

void start_leg(const Tick& tick, Slot slot, double time, Vec2 motion, Vec2 shift = {}) {
  Leg& leg = *tick.leg(slot);
  time = std::max(time, leg.began);
  leg.from = position_at(tick, slot, time) + shift;
  leg.began = time;
  leg.motion = ++leg.turns < limits::bounces_per_tick ? motion : Vec2{};

  const Actor& actor = *tick.actor(slot);
  tick.set_at(slot, leg.from + leg.motion * (1 - time));
  tick.set_motion(slot, actor.resting ? motion : actor.velocity + leg.carried);
}

/// Starts a leg at the ball's own velocity. A surface that it cannot outrun shoves it along.
void leave_surface(const Tick& tick, Slot slot, double time, Vec2 normal, Vec2 surface) {
  Leg& leg = *tick.leg(slot);
  Vec2 motion = tick.actor(slot)->velocity + leg.carried;
  const double closing = dot(surface - motion, normal);
  if (closing > 0) motion += normal * closing;

  start_leg(tick, slot, time, motion);
  leg.normal = normal;
}

/// Whether it has gone less than `room` since it met something on its other side.
bool is_pinched(const Leg& leg, double time, Vec2 normal, double room, double facing) {
  return dot(leg.normal, normal) < -facing &&
         std::abs(dot(leg.motion, normal)) * (time - leg.began) < room;
}

/// The way along a surface that a ball is going; up, or else left, if it is going neither.
Vec2 way_along(Vec2 velocity, Vec2 normal) {
  const Vec2 along{-normal.y, normal.x};
  const double speed = dot(velocity, along);
  if (std::abs(speed) > 1e-6) return speed > 0 ? along : -along;
  return along.y < 0 || (along.y == 0 && along.x < 0) ? along : -along;
}

/// In a gap exactly as wide as itself, a ball turns to run along it.
void slide(const Tick& tick, Slot slot, double time, Vec2 normal) {
  Actor& actor = *tick.actor(slot);
  actor.velocity = way_along(actor.velocity, normal) * length(actor.velocity);
  start_leg(tick, slot, time, actor.velocity);
}

/// Lets a ball go on through something, until it is clear of it.
void pass_through(const Tick& tick, const Contact& contact, bool buried) {
  Meeting& meeting = add_meeting(tick, tick.world.passing, tick.facts(contact.who()).key,
                                 tick.facts(contact.other()).key);
  meeting.seen = tick.world.tick;
  meeting.buried = buried;
}

void go_on(const Tick& tick, Slot slot, double time) {
  start_leg(tick, slot, time, tick.leg(slot)->motion);
}

/// Something must give: the ball goes through what is closing in, and soon out by its side.
void squeeze_out(const Tick& tick, const Contact& contact, const Touch& touch) {
  Actor& actor = *tick.actor(contact.who());
  const Vec2 along = way_along(actor.velocity, touch.normal);
  const double speed = length(actor.velocity);
  if (dot(actor.velocity, along) < speed / 2) {
    actor.velocity = with_length(along * 2 - touch.normal, speed);
  }

  pass_through(tick, contact, false);
  start_leg(tick, contact.who(), touch.time, actor.velocity + tick.leg(contact.who())->carried);
}

/// Whether its centre is still within something of the other's category that it started inside. It
/// then goes on through the neighbours too, or a wall of blocks would be a cage.
bool is_buried(const Tick& tick, const Contact& contact, double time) {
  if (tick.world.passing.empty()) return false;

  const Slot ball = contact.who();
  const Shape centre = Shape::circle(position_at(tick, ball, time), contact_slop);
  for (std::uint32_t index = tick.leg(ball)->first_watch; index != no_index;) {
    const Watch& watch = tick.scratch.watches[index];
    const bool is_who = watch.contact.who() == ball;
    index = is_who ? watch.next_of_who : watch.next_of_other;
    tick.scratch.work += steps::hitbox_test;

    const Slot around = watch.contact.other();
    if (!is_who || around.pool != contact.other_pool || !tick.facts(around).alive) continue;
    const Meeting* meeting =
        find_meeting(tick.world.passing, tick.facts(ball).key, tick.facts(around).key);
    if (meeting == nullptr || !meeting->buried || meeting->seen < 0) continue;

    for (std::size_t i = 0; i < tick.kind(around).colliders.size(); ++i) {
      if (overlaps(centre, hitbox_at(tick, around, i, position_at(tick, around, time))))
        return true;
    }
  }
  return false;
}

Vec2 guarded(const Tick& tick, Slot slot, Vec2 velocity, Vec2 normal) {
  Actor& actor = *tick.actor(slot);
  const std::optional<LoopGuard>& guard = tick.kind(slot).parts.loop_guard;
  ++actor.bounces;
  if (!guard) return velocity;

  if (++actor.idle_bounces >= static_cast<std::uint32_t>(guard->bounces)) {
    actor.idle_bounces = 0;
    const double draw = tick.draw_signed(tick.facts(slot).key, Purpose::loop_guard, actor.bounces);
    velocity = leaving(rotated(velocity, 10 * draw + (draw < 0 ? -4 : 4)), normal);
  }

  const Vec2 flattest = direction(90 - guard->min_angle) * length(velocity);
  if (std::abs(velocity.y) >= -flattest.y) return velocity;

  const bool upward = normal.y != 0 ? normal.y < 0 : velocity.y < 0;
  return leaving({velocity.x < 0 ? -flattest.x : flattest.x, upward ? flattest.y : -flattest.y},
                 normal);
}

/// The ball's velocity after a bounce, and the zone that gave it.
Vec2 turned(const Tick& tick, const Contact& contact, const Touch& touch, int& zone) {
  const Parts& solid = tick.kind(contact.other()).parts;
  const Vec2 velocity = tick.velocity(contact.who());
  const bool by_center = tick.stage.rules[contact.rule].row.detect == Detect::center;

  // A ball that clips a corner from the side is not coming at the face.
  const bool on_face =
      by_center || (is_top_or_bottom(touch.normal) && velocity.y * touch.normal.y < 0);
  if (solid.zones.empty() || !on_face) return mirrored(velocity, touch.normal);

  const Vec2 ball_at = position_at(tick, contact.who(), touch.time);
  const double x = hitbox_at(tick, contact.who(), touch.who_hitbox, ball_at).center.x -
                   position_at(tick, contact.other(), touch.time).x;
  const Rect bounds = body_bounds(solid, tick.stretch(contact.other()));
  const ZoneHit hit = zone_at(solid.zones, bounds.size().x, x - bounds.min.x);
  zone = static_cast<int>(hit.zone);

  const Vec2 out = zone_bounce(solid.zones[hit.zone], hit.across, velocity, touch.normal.y < 0);
  return by_center ? out : leaving(out, touch.normal);
}

void turn_ball(const Tick& tick, const Contact& contact, const Touch& touch, Detail& detail) {
  const Slot ball = contact.who();
  Actor& actor = *tick.actor(ball);
  Vec2 velocity = turned(tick, contact, touch, detail.zone);

  if (const double scatter = tick.kind(contact.other()).parts.scatter; scatter > 0) {
    const double draw = tick.draw_signed(tick.facts(ball).key, Purpose::scatter, actor.bounces);
    velocity = leaving(rotated(velocity, scatter * draw), touch.normal);
  }
  velocity = guarded(tick, ball, velocity, touch.normal);

  if (const std::optional<SpeedUp>& speed_up = tick.kind(ball).parts.speed_up) {
    const double speed = length(velocity);
    const double limit = speed_up->limit * actor.speed.factor;
    if (speed < limit) velocity = with_length(velocity, std::min(speed + speed_up->by, limit));
  }
  actor.velocity = detail.velocity_out = velocity;
}

void catch_if_sticky(const Tick& tick, const Contact& contact, const Touch& touch) {
  const Actor* bar = tick.actor(contact.other());
  if (bar == nullptr || !tick.holds(bar->sticky) || !is_top_or_bottom(touch.normal)) return;

  Actor& actor = *tick.actor(contact.who());
  const Vec2 apart =
      position_at(tick, contact.who(), touch.time) - position_at(tick, contact.other(), touch.time);
  const Parts& parts = tick.kind(contact.other()).parts;
  actor.origin = carried_across(apart, body_bounds(parts, bar->width.factor), body_bounds(parts));
  actor.resting = true;
  actor.rest_since = tick.world.tick;
  set_holder(tick, actor, contact.other());
}

/// Tells of the contact, turns the ball if it is to turn, and does a `break` row's damage.
void strike(const Tick& tick, const Contact& contact, const Touch& touch, bool turns) {
  Detail& detail = tell_contact(tick, contact, touch);
  if (turns) {
    // Under `center`, a ball that has just been let go still touches the bar.
    const bool arrives = dot(tick.velocity(contact.who()), touch.normal) < 0;
    turn_ball(tick, contact, touch, detail);
    if (arrives) catch_if_sticky(tick, contact, touch);
  }
  if (tick.stage.rules[contact.rule].row.effect != Effect::break_) return;

  detail.other_hurt = strike_with(tick, contact.who(), contact.other(), touch.other_hitbox);
  if (detail.other_hurt) tick.actor(contact.who())->idle_bounces = 0;
  destroy_if_spent(tick, contact.other(), tick.facts(contact.who()).key, touch.time);
}

/// Whether two balls are on the very same spot, as a ball and its new copy are.
bool are_twins(const Tick& tick, const Contact& contact, const Touch& touch) {
  return tick.kind(contact.other()).is_ball &&
         length(position_at(tick, contact.who(), touch.time) -
                position_at(tick, contact.other(), touch.time)) < contact_slop;
}

/// For a ball that does not pierce.
bool can_break(const Tick& tick, const Contact& contact, const Touch& touch) {
  const Kind& other = tick.kind(contact.other());
  return tick.stage.rules[contact.rule].row.effect == Effect::break_ && !other.parts.invulnerable &&
         !other.parts.armored &&
         tick.kind(contact.who()).parts.damage * other.colliders[touch.other_hitbox].vulnerability >
             0;
}

bool pierces(const Tick& tick, const Contact& contact) {
  return tick.stage.rules[contact.rule].row.effect == Effect::break_ &&
         tick.holds(tick.actor(contact.who())->pierce) &&
         !tick.kind(contact.other()).parts.invulnerable;
}

}  // namespace

bool bounce_within_tick(const Tick& tick, const Contact& contact, const Touch& touch) {
  const Slot ball = contact.who();
  Actor& actor = *tick.actor(ball);
  const Leg& leg = *tick.leg(ball);
  const Vec2 normal = touch.normal;
  const Vec2 surface = current_motion(tick, contact.other());
  const bool heads_in = dot(actor.velocity, normal) < 0;

  if (pierces(tick, contact)) {
    // It counts as buried, so that it can get out if its piercing ends in a wall of blocks.
    pass_through(tick, contact, true);
    strike(tick, contact, touch, false);
    go_on(tick, ball, touch.time);
    return true;
  }
  const bool buried = !tick.holds(actor.pierce) && is_buried(tick, contact, touch.time);
  if (buried || (touch.inside && (!heads_in || are_twins(tick, contact, touch)))) {
    pass_through(tick, contact, true);
    go_on(tick, ball, touch.time);
    return false;
  }
  if (touch.inside) {
    pass_through(tick, contact, true);
    strike(tick, contact, touch, true);
    start_leg(tick, ball, touch.time, actor.resting ? surface : actor.velocity + leg.carried);
    return true;
  }

  const bool closes_in = dot(surface, normal) > 1e-9;
  if (closes_in && is_pinched(leg, touch.time, normal, least_room, 0.5)) {
    squeeze_out(tick, contact, touch);
    return false;
  }
  if (!closes_in && !can_break(tick, contact, touch) && actor.shoved != tick.world.tick &&
      is_pinched(leg, touch.time, normal, contact_slop, 0.99)) {
    slide(tick, ball, touch.time, normal);
    return false;
  }

  // A surface that keeps pushing a ball ahead of itself has met it once.
  const Key other = tick.facts(contact.other()).key;
  const bool pushed_before = actor.shoved_by == other && actor.shoved >= tick.world.tick - 1;
  const bool counts = heads_in || (!pushed_before && dot(surface - leg.motion, normal) > 0);
  if (counts) strike(tick, contact, touch, heads_in);

  if (actor.resting) {
    start_leg(tick, ball, touch.time, surface);
    return counts;
  }
  if (closes_in || !heads_in) {
    actor.shoved_by = other;
    actor.shoved = tick.world.tick;
  }
  leave_surface(tick, ball, touch.time, normal,
                tick.facts(contact.other()).alive ? surface : Vec2{});
  return counts;
}

bool end_shove(const Tick& tick, const Contact& contact, const Touch& touch) {
  const Leg* leg = tick.leg(contact.other());
  if (leg == nullptr || !tick.facts(contact.other()).alive || has_halted(*leg)) return false;

  Actor& other = *tick.actor(contact.other());
  if (other.resting || other.shoved_by != tick.facts(contact.who()).key ||
      other.shoved != tick.world.tick || moment_of(leg->began) != moment_of(touch.time))
    return false;

  other.shoved_by = 0;
  leave_surface(tick, contact.other(), touch.time, -touch.normal,
                current_motion(tick, contact.who()));
  return true;
}

bool bounce_at_end(const Tick& tick, const Contact& contact, const Touch& touch) {
  const Slot ball = contact.who();
  const Actor& actor = *tick.actor(ball);
  if (actor.resting) return false;

  if (pierces(tick, contact)) {
    const bool is_new = find_meeting(tick.world.passing, tick.facts(ball).key,
                                     tick.facts(contact.other()).key) == nullptr;
    pass_through(tick, contact, false);
    if (is_new) strike(tick, contact, touch, false);
    return is_new;
  }

  const bool by_center = tick.stage.rules[contact.rule].row.detect == Detect::center;
  if (!by_center && dot(actor.velocity, touch.normal) >= 0) return false;

  const Vec2 carried = actor.on_field ? -tick.scrolled : Vec2{};
  strike(tick, contact, touch, true);
  tick.set_motion(ball, actor.velocity + carried);
  return true;
}

void meet_edge(const Tick& tick, Slot slot, const EdgeMeeting& edge) {
  Actor& actor = *tick.actor(slot);
  Leg& leg = *tick.leg(slot);

  if (edge.edge == Edge::wrap) {
    const Vec2 shift = scaled(edge.normal, tick.stage.view);
    actor.origin += shift;
    start_leg(tick, slot, edge.time, leg.motion, shift);
  } else if (edge.edge == Edge::clamp || actor.resting) {
    start_leg(tick, slot, edge.time, leg.motion - edge.normal * dot(leg.motion, edge.normal));
    leg.normal = edge.normal;
  } else if (actor.shoved != tick.world.tick &&
             is_pinched(leg, edge.time, edge.normal, contact_slop, 0.99)) {
    slide(tick, slot, edge.time, edge.normal);
  } else {
    if (dot(actor.velocity, edge.normal) < 0) {
      Detail& detail = tick.tell(EventKind::wall, slot, edge.time);
      detail.who_at = detail.other_at = position_at(tick, slot, edge.time) + tick.world.camera;
      actor.velocity = guarded(tick, slot, mirrored(actor.velocity, edge.normal), edge.normal);
      detail.velocity_out = actor.velocity;
    }
    leave_surface(tick, slot, edge.time, edge.normal, {});
  }
}

void halt(const Tick& tick, Slot slot, double time) {
  start_leg(tick, slot, time, {});
  tick.leg(slot)->turns += limits::bounces_per_tick;
}

bool has_halted(const Leg& leg) {
  return leg.turns >= limits::bounces_per_tick;
}

}  // namespace kasuri
