#include "runtime/sim/motion/showing.hpp"

#include <utility>

namespace kasuri {

namespace {

/// Slower than this, in pixels a tick, it does not bank.
constexpr double least_banking_speed = 0.05;

/// One that stops keeps its heading.
void face_travel(const Tick& tick, Slot slot, Actor& actor, const Kind& kind) {
  Showing& showing = actor.showing;
  const Vec2 way = without_rounding(tick.motion(slot) + (actor.on_field ? tick.scrolled : Vec2{}));
  const Vec2 before = showing.heading();
  showing.set_veer(0);
  if (way == Vec2{}) return;

  showing.head_for(way);
  if (before == Vec2{} || before == showing.heading()) return;

  // Only a hitbox that turns needs the angle, which is slow to find.
  showing.before_x = static_cast<float>(before.x);
  showing.before_y = static_cast<float>(before.y);
  if (!kind.turned) return;

  showing.set_veer(showing.veered());
  double& swing = tick.scratch.pools[slot.pool].swing;
  swing = std::max(swing, std::abs(showing.veer) * radians_per_degree * kind.reach.x);
}

/// The art's own left is on the right when it is flipped.
Occasion stance_of(const Actor& actor, const Parts& parts) {
  const Vec2 way = scaled(actor.velocity, signs_of(parts.flip ^ actor.showing.flip));
  const Occasion across = way.x < 0 ? Occasion::left : Occasion::right;
  const Occasion along = way.y < 0 ? Occasion::up : Occasion::down;
  if (std::abs(way.x) >= least_banking_speed && parts.clip_for[across] >= 0) return across;
  if (std::abs(way.y) >= least_banking_speed && parts.clip_for[along] >= 0) return along;
  return Occasion::idle;
}

}  // namespace

void choose_clip(const Tick& tick, Actor& actor, const Kind& kind) {
  const Parts& parts = kind.parts;
  Showing& showing = actor.showing;
  const int now = tick.world.tick;
  const bool strikes = actor.guns.triggered && kind.guns.count == 0;
  const bool fired = std::exchange(showing.fired, false) || strikes;
  const bool was_hurt = std::exchange(showing.was_hurt, false);

  Occasion wanted = stance_of(actor, parts);
  if (fired && parts.clip_for[Occasion::fire] >= 0) wanted = Occasion::fire;
  if (was_hurt && parts.clip_for[Occasion::hit] >= 0) wanted = Occasion::hit;

  // Only being hit cuts firing short. Were either to restart itself, steady fire would hold it on
  // its first frame.
  const bool plays_once = showing.occasion >= Occasion::fire;
  const bool is_busy =
      plays_once &&
      now - showing.since < ticks_once_through(parts, parts.clip_for[showing.occasion]);
  if (is_busy ? wanted <= showing.occasion : wanted == showing.occasion && !plays_once) return;

  const bool goes_on = !plays_once && wanted < Occasion::fire &&
                       parts.clip_for[wanted] == parts.clip_for[showing.occasion];
  showing.occasion = wanted;
  if (!goes_on) showing.since = now;
}

void refit_showing(Actor& actor, const Kind& from, const Kind& to) {
  Showing& showing = actor.showing;
  if (!from.parts.front && actor.attachment.depth == 0) showing.head_for(actor.velocity);
  if (!from.parts.front || !to.parts.front) showing.set_veer(0);
  if (from.parts.clips.empty()) showing.fired = showing.was_hurt = false;
  if (!to.has_turn) showing.spun = 0;
}

void spin_on(Actor& actor, const Kind& from, const Kind& to, int age, bool afresh) {
  if (!to.has_turn) return;

  const double reached = afresh ? 0 : actor.showing.spun + from.parts.spin * age;
  if (afresh || from.parts.spin != to.parts.spin)
    actor.showing.spun = static_cast<float>(wrap_degrees(reached - to.parts.spin * age));
}

void set_turn(const Tick& tick, Slot slot, double turn, double turning) {
  Showing& showing = tick.actor(slot)->showing;
  showing.turn = static_cast<float>(turn);
  showing.turning = static_cast<float>(turning);
  double& swing = tick.scratch.pools[slot.pool].swing;
  swing = std::max(swing, std::abs(showing.turning) * radians_per_degree * tick.kind(slot).reach.x);
}

void turn_and_animate(const Tick& tick) {
  for (const Slot slot : tick.scratch.animated) {
    Actor& actor = *tick.actor(slot);
    const Kind& kind = tick.kind(slot);
    if (!tick.instance(slot).alive || actor.attachment.depth > 0) continue;

    if (kind.parts.front) face_travel(tick, slot, actor, kind);
    if (!kind.parts.clips.empty()) choose_clip(tick, actor, kind);
  }
}

}  // namespace kasuri
