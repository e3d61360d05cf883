#include "runtime/sim/contact/bounce.hpp"

#include "runtime/sim/actions/actions.hpp"
#include "runtime/sim/contact/effects.hpp"
#include "runtime/sim/contact/segments.hpp"
#include "runtime/sim/contact/touch.hpp"
#include "runtime/sim/motion/paths.hpp"
#include "runtime/sim/state/attachment.hpp"
#include "runtime/sim/state/work.hpp"
#include "shared/geometry/angle.hpp"
#include "shared/level/limits.hpp"

namespace kasuri {

namespace {

Vec2 leaving(Vec2 velocity, Vec2 normal) {
  return dot(velocity, normal) < 0 ? mirrored(velocity, normal) : velocity;
}

bool is_top_or_bottom(Vec2 normal) {
  return std::abs(normal.y) >= std::abs(normal.x);
}

Surface surface_of(const Tick& tick, Slot slot, Vec2 normal, Vec2 swing) {
  const Kind& kind = tick.kind(slot);
  Firmness firmness = kind.parts.invulnerable ? Firmness::wall : Firmness::block;
  if (kind.parts.control || !kind.parts.zones.empty()) firmness = Firmness::bar;
  if (kind.is_ball) firmness = Firmness::ball;
  return {normal, current_motion(tick, slot) + swing, firmness};
}

/// Lets a ball go on through something, until it is clear of it.
void pass_through(const Tick& tick, const Contact& contact, bool buried) {
  PairState& pair =
      add_pair(tick, tick.state.passing,
               {tick.instance(contact.who()).key, tick.instance(contact.other()).key});
  pair.seen = tick.world.tick;
  pair.buried = buried;
}

void go_on(const Tick& tick, Slot slot, double time) {
  start_segment(tick, slot, time, tick.segment(slot)->motion);
}

/// Something must give: the ball goes through what is closing in, and soon out by its side.
void squeeze_out(const Tick& tick, const Contact& contact, const Touch& touch) {
  Actor& actor = *tick.actor(contact.who());
  const Vec2 along = way_along(actor.velocity, touch.normal);
  const double speed = length(actor.velocity);
  if (dot(actor.velocity, along) < speed / 2) {
    deflect(tick, contact.who(), with_length(along * 2 - touch.normal, speed));
  }

  pass_through(tick, contact, false);
  start_segment(tick, contact.who(), touch.time,
                actor.velocity + tick.segment(contact.who())->carried);
}

/// Whether a ball is buried: its centre is still within an object that it started inside, and that
/// object is of the same category as the one that it now meets. A buried ball passes through that
/// one too. If it bounced, a ball that started inside a wall of blocks could never leave the wall.
bool is_buried(const Tick& tick, const Contact& contact, double time) {
  if (tick.state.passing.empty()) return false;

  const Slot ball = contact.who();
  const Shape centre = Shape::circle(position_at(tick, ball, time), contact_slop);
  for (std::uint32_t index = tick.segment(ball)->first_pair; index != no_index;) {
    const TrackedPair& pair = tick.scratch.tracked[index];
    const bool is_who = pair.contact.who() == ball;
    index = is_who ? pair.next_of_who : pair.next_of_other;
    tick.scratch.work += steps::hitbox_test;

    const Slot around = pair.contact.other();
    if (!is_who || around.pool != contact.other_pool || !tick.instance(around).alive) continue;
    const PairState* passing =
        find_pair(tick.state.passing, {tick.instance(ball).key, tick.instance(around).key});
    if (passing == nullptr || !passing->buried || passing->seen < 0) continue;

    const Pose pose = tick.pose(around, position_at(tick, around, time), time);
    for (const Collider& collider : tick.kind(around).colliders(pose)) {
      if (overlaps(centre, collider.shape)) return true;
    }
  }
  return false;
}

Vec2 guarded(const Tick& tick, Slot slot, Vec2 velocity, Vec2 normal) {
  Actor& actor = *tick.actor(slot);
  const std::optional<LoopGuard>& guard = tick.kind(slot).parts.loop_guard;
  ++actor.bouncing.count;
  if (!guard) return velocity;

  if (++actor.bouncing.idle >= static_cast<std::uint32_t>(guard->bounces)) {
    actor.bouncing.idle = 0;
    const double draw =
        tick.draw_signed(tick.instance(slot).key, Purpose::loop_guard, actor.bouncing.count);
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

  if (solid.zones.empty()) return mirrored(velocity, touch.normal);

  // Zones turn with their bar, so all else is turned back until the bar is level.
  const Pose pose = tick.pose(contact.other(), {}, touch.time);
  const Vec2 up = body_up(solid, pose);
  const auto level = [up](Vec2 v) { return rotated_to(v, turned_back(up)); };
  const Vec2 normal = level(touch.normal);

  // A ball that clips a corner from the side is not coming at the face.
  const bool on_face = by_center || (is_top_or_bottom(normal) && level(velocity).y * normal.y < 0);
  if (!on_face) return mirrored(velocity, touch.normal);

  const Pose ball =
      tick.pose(contact.who(), position_at(tick, contact.who(), touch.time), touch.time);
  const Vec2 apart = tick.kind(contact.who()).collider(touch.who_hitbox, ball).shape.center -
                     position_at(tick, contact.other(), touch.time);
  const Rect bounds = body_bounds(solid, pose);
  const ZoneHit hit = zone_at(solid.zones, bounds.size().x, level(apart).x - bounds.min.x);
  zone = static_cast<int>(hit.zone);

  const Vec2 out =
      rotated_to(zone_bounce(solid.zones[hit.zone], hit.across, level(velocity), normal.y < 0), up);
  return by_center ? out : leaving(out, touch.normal);
}

void turn_ball(const Tick& tick, const Contact& contact, const Touch& touch, Detail& detail) {
  const Slot ball = contact.who();
  Actor& actor = *tick.actor(ball);
  Vec2 velocity = turned(tick, contact, touch, detail.zone);

  if (const double scatter = tick.kind(contact.other()).parts.scatter; scatter > 0) {
    const double draw =
        tick.draw_signed(tick.instance(ball).key, Purpose::scatter, actor.bouncing.count);
    velocity = leaving(rotated(velocity, scatter * draw), touch.normal);
  }
  velocity = guarded(tick, ball, velocity, touch.normal);

  if (const std::optional<SpeedUp>& speed_up = tick.kind(ball).parts.speed_up) {
    const double speed = length(velocity);
    const double limit = speed_up->limit * actor.boosts.speed.factor;
    if (speed < limit) velocity = with_length(velocity, std::min(speed + speed_up->by, limit));
  }
  deflect(tick, ball, velocity);
  detail.velocity_out = velocity;
}

void catch_if_sticky(const Tick& tick, const Contact& contact, const Touch& touch) {
  const Actor* bar = tick.actor(contact.other());
  if (bar == nullptr || !tick.holds(bar->boosts.sticky)) return;

  const Vec2 back = turned_back(
      body_up(tick.kind(contact.other()).parts, tick.pose(contact.other(), {}, touch.time)));
  if (!is_top_or_bottom(rotated_to(touch.normal, back))) return;

  const Vec2 apart =
      position_at(tick, contact.who(), touch.time) - position_at(tick, contact.other(), touch.time);
  catch_ball(tick, *tick.actor(contact.who()), contact.other(), rotated_to(apart, back));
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
  if (detail.other_hurt) tick.actor(contact.who())->bouncing.idle = 0;
  destroy_if_spent(tick, contact.other(), tick.instance(contact.who()).key, touch.time);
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
         tick.kind(contact.who()).parts.damage *
                 hitbox_numbered(other.parts, touch.other_hitbox).vulnerability >
             0;
}

/// An option, a child or a beam goes where its holder takes it. Were it turned, it would be pulled
/// back ever faster.
bool is_tethered(const Tick& tick, Slot slot) {
  return tick.actor(slot)->follows() && !tick.stage.faults.paths_ignore_bounces;
}

bool pierces(const Tick& tick, const Contact& contact) {
  if (is_tethered(tick, contact.who())) return true;
  return tick.stage.rules[contact.rule].row.effect == Effect::break_ &&
         tick.holds(tick.actor(contact.who())->boosts.pierce) &&
         !tick.kind(contact.other()).parts.invulnerable;
}

}  // namespace

bool bounce_within_tick(const Tick& tick, const Contact& contact, const Touch& touch) {
  const Slot ball = contact.who();
  Actor& actor = *tick.actor(ball);
  const Segment& segment = *tick.segment(ball);
  const Vec2 normal = touch.normal;
  Surface surface = surface_of(tick, contact.other(), normal, touch.swing);
  const bool heads_in = dot(actor.velocity, normal) < 0;

  if (pierces(tick, contact)) {
    // It counts as buried, so that it can get out if its piercing ends in a wall of blocks.
    pass_through(tick, contact, true);
    strike(tick, contact, touch, false);
    go_on(tick, ball, touch.time);
    return true;
  }
  const bool buried = !tick.holds(actor.boosts.pierce) && is_buried(tick, contact, touch.time);
  if (buried || (touch.inside && (!heads_in || are_twins(tick, contact, touch)))) {
    pass_through(tick, contact, true);
    go_on(tick, ball, touch.time);
    return false;
  }
  if (touch.inside) {
    pass_through(tick, contact, true);
    strike(tick, contact, touch, true);
    start_segment(tick, ball, touch.time,
                  actor.is_resting() ? surface.motion : actor.velocity + segment.carried);
    return true;
  }

  const Squeeze squeeze = squeeze_at(tick, ball, touch.time, surface);
  if (squeeze == Squeeze::gives_way) {
    squeeze_out(tick, contact, touch);
    return false;
  }
  if (squeeze == Squeeze::fits_exactly && !can_break(tick, contact, touch)) {
    slide(tick, ball, touch.time, surface);
    return false;
  }

  // A surface that keeps pushing a ball ahead of itself has met it once.
  const Key other = tick.instance(contact.other()).key;
  const bool pushed_before =
      actor.bouncing.shoved_by == other && actor.bouncing.shoved >= tick.world.tick - 1;
  const bool counts =
      heads_in || (!pushed_before && dot(surface.motion - segment.motion, normal) > 0);
  if (counts) strike(tick, contact, touch, heads_in);

  if (actor.is_resting()) {
    start_segment(tick, ball, touch.time, surface.motion);
    return counts;
  }
  if (dot(surface.motion, normal) > 1e-9 || !heads_in) {
    actor.bouncing.shoved_by = other;
    actor.bouncing.shoved = tick.world.tick;
  }
  const bool is_gone = !tick.instance(contact.other()).alive;
  if (is_gone) surface.motion = {};
  leave_surface(tick, ball, touch.time, surface);
  if (is_gone && !tick.stage.faults.gaps_are_taken_for_still) tick.segment(ball)->last = {};
  return counts;
}

bool end_shove(const Tick& tick, const Contact& contact, const Touch& touch) {
  const Segment* segment = tick.segment(contact.other());
  if (segment == nullptr || !tick.instance(contact.other()).alive || has_halted(*segment))
    return false;

  Actor& other = *tick.actor(contact.other());
  if (other.is_resting() || other.bouncing.shoved_by != tick.instance(contact.who()).key ||
      other.bouncing.shoved != tick.world.tick ||
      moment_of(segment->began) != moment_of(touch.time))
    return false;

  other.bouncing.shoved_by = 0;
  leave_surface(tick, contact.other(), touch.time,
                surface_of(tick, contact.who(), -touch.normal, -touch.swing));
  return true;
}

bool bounce_at_end(const Tick& tick, const Contact& contact, const Touch& touch) {
  const Slot ball = contact.who();
  const Actor& actor = *tick.actor(ball);
  if (actor.is_resting()) return false;

  if (pierces(tick, contact)) {
    const bool is_new =
        find_pair(tick.state.passing,
                  {tick.instance(ball).key, tick.instance(contact.other()).key}) == nullptr;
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

void meet_edge(const Tick& tick, Slot slot, const EdgeImpact& edge) {
  Actor& actor = *tick.actor(slot);
  Segment& segment = *tick.segment(slot);
  const Surface surface{edge.normal, {}, Firmness::edge};

  if (edge.edge == Edge::wrap) {
    const Vec2 shift = scaled(edge.normal, tick.stage.view);
    wrap_path(tick, actor, shift);
    start_segment(tick, slot, edge.time, segment.motion, shift);
  } else if (edge.edge == Edge::clamp || actor.is_resting() || is_tethered(tick, slot)) {
    start_segment(tick, slot, edge.time,
                  segment.motion - edge.normal * dot(segment.motion, edge.normal));
    segment.last = surface;
  } else if (squeeze_at(tick, slot, edge.time, surface) == Squeeze::fits_exactly) {
    slide(tick, slot, edge.time, surface);
  } else {
    if (dot(actor.velocity, edge.normal) < 0) {
      Detail& detail = tick.tell(EventKind::wall, slot, edge.time);
      detail.who_at = detail.other_at = position_at(tick, slot, edge.time) + tick.world.camera;
      deflect(tick, slot, guarded(tick, slot, mirrored(actor.velocity, edge.normal), edge.normal));
      detail.velocity_out = actor.velocity;
    }
    leave_surface(tick, slot, edge.time, surface);
  }
}

void hold_back(const Tick& tick, const Contact& contact, const Touch& touch) {
  const Slot ball = contact.who();
  const Surface surface = surface_of(tick, contact.other(), touch.normal, touch.swing);
  if (is_tethered(tick, ball)) {
    pass_through(tick, contact, true);
    go_on(tick, ball, touch.time);
  } else if (tick.stage.faults.gaps_are_taken_for_still) {
    start_segment(tick, ball, touch.time, {});
    tick.segment(ball)->turns += limits::bounces_per_tick;
  } else if (squeeze_at(tick, ball, touch.time, surface) == Squeeze::gives_way) {
    squeeze_out(tick, contact, touch);
  } else {
    leave_surface(tick, ball, touch.time, surface);
  }
}

bool has_halted(const Segment& segment) {
  return segment.turns >= limits::bounces_per_tick;
}

}  // namespace kasuri
