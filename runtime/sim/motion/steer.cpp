#include "runtime/sim/motion/steer.hpp"

#include "runtime/sim/motion/edges.hpp"
#include "runtime/sim/motion/followers.hpp"
#include "runtime/sim/motion/paths.hpp"
#include "runtime/sim/weapons/patterns.hpp"
#include "runtime/sim/weapons/weapons.hpp"
#include "shared/geometry/angle.hpp"
#include "shared/level/limits.hpp"

namespace kasuri {

namespace {

Vec2 controlled_velocity(const Tick& tick, Slot slot, const Actor& actor, const Control& control) {
  const Input& input = tick.input;
  const double focused = control.focus_speed.value_or(control.speed / 2);
  const Vec2 axes{control.axes == Axes::y ? 0.0 : 1.0, control.axes == Axes::x ? 0.0 : 1.0};

  double speed = (input.focus ? focused : control.speed) * actor.boosts.speed.factor;
  Vec2 wanted = Vec2{input.x * 1.0, input.y * 1.0} / Input::full * speed;
  if (input.pointing) {
    wanted = Vec2{input.pointer_x * 1.0, input.pointer_y * 1.0} - tick.at(slot);
    speed = (input.focus ? std::min(focused, control.pointer_speed) : control.pointer_speed) *
            actor.boosts.speed.factor;
  }

  wanted = scaled(wanted, axes);

  return length(wanted) > speed ? with_length(wanted, speed) : wanted;
}

[[gnu::always_inline]] inline void follow_gun(const Tick& tick, Actor& actor, const Gun& gun) {
  const Weapon& weapon = tick.weapon(gun);
  Vec2& velocity = actor.velocity;
  if (weapon.curve != 0) {
    const Vec2 up = weapon.curve == gun.weapon.curve ? gun.turn : direction(weapon.curve);
    velocity = rotated_to(velocity, actor.guns.mirrored ? turned_back(up) : up);
  }
  if (weapon.acceleration == 0) return;

  const double speed = length(velocity);
  const bool faster = weapon.acceleration > 0;
  const double goal = weapon.final_speed.value_or(faster ? limits::speed : 0);
  if (faster ? speed >= goal : speed <= goal) return;

  const double next = speed + weapon.acceleration;
  const double wanted = faster ? std::min(next, goal) : std::max(next, goal);
  if (wanted == 0) actor.heading = static_cast<float>(angle_of(velocity));
  velocity = speed == 0 ? direction(actor.heading) * wanted : velocity * (wanted / speed);
}

/// Either way round is as near to a target that is this many degrees off. What homes on it turns by
/// the side that the middle of the view is on.
constexpr double straight_behind = 179.9;

void home(const Tick& tick, Slot slot, Actor& actor, const Kind& kind) {
  const Homing& homing = *kind.parts.homing;
  if (homing.ticks && tick.world.tick - actor.since.homing > *homing.ticks) return;

  if (homing.within) {
    const std::optional<Slot> target = nearest_target(tick, slot, kind.homing_target, "homing");
    if (!target || length(tick.at(*target) - tick.at(slot)) > *homing.within) return;
  }

  const double speed = homing.speed.value_or(length(actor.velocity));
  const auto aim = aim_of(tick, slot, tick.at(slot), kind.homing_target, "homing");
  if (actor.velocity == Vec2{}) {
    if (aim) actor.velocity = direction(*aim) * speed;
    return;
  }

  const double heading = angle_of(actor.velocity);
  double turn = aim ? turn_between(heading, *aim) : 0;
  if (std::abs(turn) > straight_behind && !tick.stage.faults.ties_lean_one_way) {
    const Vec2 inward = tick.stage.view * 0.5 - tick.at(slot);
    turn = std::copysign(180, cross(actor.velocity, inward));
  }
  actor.velocity = direction(heading + std::clamp(turn, -homing.turn, homing.turn)) * speed;
}

/// How far its sway moves it on this tick. Where a turn or a phase has moved the spot that the sway
/// should have it at, it eases over to there, so that it neither jumps nor drifts off.
Vec2 sway_of(const Tick& tick, Slot slot, Actor& actor, const std::optional<Sine>& sway) {
  constexpr double easing = 0.08;
  constexpr double near_enough = 0.01;

  Vec2 step;
  Vec2 behind = -actor.swayed;
  if (sway) {
    const auto offset = [&](int age) {
      return sway->amplitude * sine(sway->phase + 360.0 * (age % sway->period) / sway->period);
    };
    const int age = tick.world.tick - tick.instance(slot).born;

    Vec2 axis = sway->axis == SineAxis::y ? Vec2{0, 1} : Vec2{1, 0};
    if (sway->axis == SineAxis::across) {
      const Vec2 way = actor.velocity != Vec2{} ? actor.velocity : direction(actor.heading);
      axis = with_length({way.y, -way.x}, 1);
    }
    step = axis * (offset(age) - offset(age - 1));
    behind += axis * (offset(age - 1) - offset(0));
  }

  const bool is_behind = length(behind) > near_enough;
  if (is_behind) step += behind * easing;
  actor.swayed = sway || is_behind ? actor.swayed + step : Vec2{};
  return step;
}

void end_boosts(const Tick& tick, Actor& actor, const Kind& kind) {
  if (actor.boosts.speed.until != 0 && !tick.holds(actor.boosts.speed)) {
    if (!kind.parts.control)
      actor.velocity = within_speed_limit(actor.velocity / actor.boosts.speed.factor);
    actor.boosts.speed = {};
  }
  if (actor.boosts.width.until != 0 && !tick.holds(actor.boosts.width)) actor.boosts.width = {};
  if (actor.boosts.weapon.until != 0 && !tick.holds(actor.boosts.weapon)) {
    actor.boosts.weapon = {};
    actor.guns.given = {};
    reset_guns(tick, actor);
  }
}

void steer_one(const Tick& tick, Slot slot, Actor& actor, const Kind& kind) {
  const Parts& parts = kind.parts;
  actor.clamped = {};
  end_boosts(tick, actor, kind);
  if (actor.boosts.width.until != 0) {
    PoolWork& work = tick.scratch.pools[slot.pool];
    work.stretched = true;
    work.stretch = std::max<double>(work.stretch, actor.boosts.width.factor);
  }
  if (parts.control) actor.guns.triggered = tick.input.fire || parts.control->autofire;
  if (actor.is_child()) take_after_owner(tick, actor);

  if (actor.guns.state != no_index || kind.guns.count + actor.guns.given.count > 0) {
    play_patterns(tick, slot, actor, kind);
  }
  if (actor.is_resting()) rest_or_launch(tick, slot, actor, kind);
  if (actor.is_resting() || actor.follows()) {
    tick.scratch.followers.push_back({slot, {}});
    return;
  }

  if (actor.guns.shot_by != no_index) follow_gun(tick, actor, tick.stage.guns[actor.guns.shot_by]);
  if (parts.homing) home(tick, slot, actor, kind);
  if (parts.control) {
    const int along = tick.world.tick - actor.path.since;
    const Vec2 drift = parts.path ? kind.route.at(along) - kind.route.at(along - 1)
                                  : given_velocity(tick, slot) * actor.boosts.speed.factor;
    Vec2 velocity = drift + controlled_velocity(tick, slot, actor, *parts.control);
    if (!tick.stage.faults.options_head_by_rounding) velocity = without_rounding(velocity);
    set_velocity(actor, within_speed_limit(velocity));
    if (parts.path) actor.path.origin = tick.at(slot) + actor.velocity - kind.route.at(along);
  } else if (parts.path) {
    follow_path(tick, slot, actor, kind);
  }

  Vec2 carried = actor.on_field ? -tick.scrolled : Vec2{};
  if (parts.sine || actor.swayed != Vec2{}) carried += sway_of(tick, slot, actor, parts.sine);
  actor.path.origin += carried;
  set_out(tick, slot, actor, kind, actor.velocity + carried);
}

/// Whether steer_one() would do no more than follow its gun, as for most bullets that curve.
bool only_follows_gun(const Actor& actor, const Kind& kind) {
  const Boosts& boosts = actor.boosts;
  return !kind.acts && actor.guns.shot_by != no_index && actor.guns.state == no_index &&
         (boosts.speed.until | boosts.width.until | boosts.weapon.until) == 0 && !actor.on_field &&
         !actor.is_resting() && !actor.follows() && actor.swayed == Vec2{};
}

}  // namespace

void steer(const Tick& tick) {
  tick.scratch.followers.clear();
  tick.scratch.animated.clear();
  for_each_actor(tick, [&](Slot slot, Actor& actor, const Kind& kind) {
    if (kind.animated) tick.scratch.animated.push_back(slot);
    if (!only_follows_gun(actor, kind)) return steer_one(tick, slot, actor, kind);

    follow_gun(tick, actor, tick.stage.guns[actor.guns.shot_by]);
    tick.set_motion(slot, actor.velocity + Vec2{});  // Adding zero turns -0 into 0.
  });
  follow_holders(tick);
}

}  // namespace kasuri
