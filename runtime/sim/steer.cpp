#include "runtime/sim/steer.hpp"

#include <tuple>
#include <utility>

#include "runtime/sim/edges.hpp"
#include "runtime/sim/patterns.hpp"
#include "runtime/sim/roster.hpp"
#include "runtime/sim/weapons.hpp"
#include "runtime/sim/work.hpp"
#include "shared/geometry/angle.hpp"
#include "shared/level/limits.hpp"

namespace kasuri {

namespace {

/// A sticky bar lets go by itself after this long, if the ball has no `serve` that says otherwise.
constexpr int longest_stuck = 300;

Vec2 controlled_velocity(const Tick& tick, Slot slot, const Actor& actor, const Control& control) {
  const Input& input = tick.input;
  const double focused = control.focus_speed.value_or(control.speed / 2);
  const Vec2 axes{control.axes == Axes::y ? 0.0 : 1.0, control.axes == Axes::x ? 0.0 : 1.0};

  double speed = (input.focus ? focused : control.speed) * actor.speed.factor;
  Vec2 wanted = Vec2{input.x * 1.0, input.y * 1.0} / Input::full * speed;
  if (input.pointing) {
    wanted = Vec2{input.pointer_x * 1.0, input.pointer_y * 1.0} - tick.at(slot);
    speed = (input.focus ? std::min(focused, control.pointer_speed) : control.pointer_speed) *
            actor.speed.factor;
  }

  wanted = scaled(wanted, axes);
  return length(wanted) > speed ? with_length(wanted, speed) : wanted;
}

void follow_gun(Actor& actor, const Gun& gun) {
  const Weapon& weapon = gun.weapon;
  Vec2& velocity = actor.velocity;
  if (weapon.curve != 0) velocity = rotated_to(velocity, gun.turn);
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

void home(const Tick& tick, Slot slot, Actor& actor, const Kind& kind) {
  const Homing& homing = *kind.parts.homing;
  if (homing.ticks && tick.world.tick - actor.homing_since > *homing.ticks) return;

  const double speed = homing.speed.value_or(length(actor.velocity));
  const auto aim = aim_of(tick, slot, tick.at(slot), kind.homing_target, "homing");
  if (actor.velocity == Vec2{}) {
    if (aim) actor.velocity = direction(*aim) * speed;
    return;
  }

  const double heading = angle_of(actor.velocity);
  const double turn = aim ? std::clamp(turn_between(heading, *aim), -homing.turn, homing.turn) : 0;
  actor.velocity = direction(heading + turn) * speed;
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
    const int age = tick.world.tick - tick.facts(slot).born;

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
  if (actor.speed.until != 0 && !tick.holds(actor.speed)) {
    if (!kind.parts.control)
      actor.velocity = within_speed_limit(actor.velocity / actor.speed.factor);
    actor.speed = {};
  }
  if (actor.width.until != 0 && !tick.holds(actor.width)) actor.width = {};
  if (actor.weapon.until != 0 && !tick.holds(actor.weapon)) {
    actor.weapon = {};
    actor.given_guns = {};
    reset_guns(tick, actor);
  }
}

void set_out(const Tick& tick, Slot slot, const Actor& actor, const Kind& kind, Vec2 motion) {
  const Vec2 at = tick.at(slot);
  if (kind.parts.edge.any(Edge::clamp)) {
    const Vec2 end = at + motion;
    motion += clamped_to_view(tick.stage, kind, actor.width.factor, end) - end;
  }
  tick.set_motion(slot, motion);
}

void launch(const Tick& tick, Slot slot, Actor& actor, const Kind& kind) {
  if (actor.serving && kind.parts.serve) {
    const Serve& serve = *kind.parts.serve;
    actor.velocity =
        within_speed_limit(direction(serve.angle) * (serve.speed * actor.speed.factor));
  }
  const Key bar = std::exchange(actor.holder, 0);
  actor.resting = actor.serving = false;

  tick.tell(EventKind::launch, slot, 0);
  tick.scratch.events.list.back().other = bar;
}

bool is_let_go(const Tick& tick, const Actor& actor, const Kind& kind) {
  std::optional<int> after = kind.parts.serve ? kind.parts.serve->after : std::nullopt;
  if (!actor.serving && !after) after = longest_stuck;
  if (!actor.serving && !holder_of(tick, actor)) return true;
  return tick.input.fire || (after && tick.world.tick - actor.rest_since > *after);
}

void steer_one(const Tick& tick, Slot slot, Actor& actor, const Kind& kind) {
  const Parts& parts = kind.parts;
  end_boosts(tick, actor, kind);
  if (actor.width.until != 0) {
    PoolWork& work = tick.scratch.pools[slot.pool];
    work.stretched = true;
    work.stretch = std::max<double>(work.stretch, actor.width.factor);
  }
  if (parts.control) actor.firing = tick.input.fire || parts.control->autofire;
  if (const auto holder = actor.option != no_index ? holder_of(tick, actor) : std::nullopt) {
    const std::optional<Control>& control = tick.kind(*holder).parts.control;
    actor.firing = actor.obeys &&
                   (tick.input.fire || (control ? control->autofire : tick.actor(*holder)->firing));
  }

  if (actor.rig != no_index || kind.guns.count + actor.given_guns.count > 0) {
    play_patterns(tick, slot, actor, kind);
  }
  if (actor.resting && is_let_go(tick, actor, kind)) launch(tick, slot, actor, kind);
  if (actor.resting || actor.option != no_index) {
    tick.scratch.followers.push_back(slot);
    return;
  }

  if (actor.shot_by != no_index) follow_gun(actor, tick.stage.guns[actor.shot_by]);
  if (parts.homing) home(tick, slot, actor, kind);
  if (parts.control) {
    const int along = tick.world.tick - actor.path_since;
    const Vec2 drift = parts.path ? kind.route.at(along) - kind.route.at(along - 1)
                                  : given_velocity(tick, slot) * actor.speed.factor;
    set_velocity(
        actor, within_speed_limit(drift + controlled_velocity(tick, slot, actor, *parts.control)));
    if (parts.path) actor.origin = tick.at(slot) + actor.velocity - kind.route.at(along);
  } else if (parts.path) {
    const Vec2 goal = actor.origin + kind.route.at(tick.world.tick - actor.path_since);
    const Vec2 step = goal - tick.at(slot);

    // What is left of rounding would give a waiting object a direction.
    set_velocity(actor, dot(step, step) < 1e-7 ? Vec2{} : within_speed_limit(step));
  }

  Vec2 carried = actor.on_field ? -tick.scrolled : Vec2{};
  if (parts.sine || actor.swayed != Vec2{}) carried += sway_of(tick, slot, actor, parts.sine);
  actor.origin += carried;
  set_out(tick, slot, actor, kind, actor.velocity + carried);
}

/// Where a resting ball is, from its bar's centre.
Vec2 seat_on(const Tick& tick, Slot bar, const Actor& ball) {
  const double stretch = tick.stretch(bar);
  const Parts& parts = tick.kind(bar).parts;
  return stretch == 1
             ? ball.origin
             : carried_across(ball.origin, body_bounds(parts), body_bounds(parts, stretch));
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

void follow_holder(const Tick& tick, Slot slot) {
  Actor& actor = *tick.actor(slot);
  const auto holder = holder_of(tick, actor);
  if (!holder) {
    actor.holder = 0;
    tick.set_motion(slot, {});
    if (actor.option != no_index) remove(tick, slot);
    return;
  }

  const Vec2 holder_goes = tick.at(*holder) + tick.motion(*holder);
  if (actor.resting) {
    const Vec2 seat = holder_goes + seat_on(tick, *holder, actor);
    wrap_after(tick, slot, *holder, seat);
    tick.set_motion(slot, seat - tick.at(slot));
    return;
  }

  const Parts& parts = tick.kind(*holder).parts;
  if (actor.option >= parts.options.size()) {
    remove(tick, slot);
    return;
  }

  const Option& option = parts.options[actor.option];
  const bool focused = actor.obeys && tick.input.focus;
  const Vec2 offset = focused ? option.focus_offset.value_or(option.offset) : option.offset;
  const Vec2 goal = holder_goes + scaled(offset, offset_factors(parts));
  wrap_after(tick, slot, *holder, goal);
  actor.velocity = within_speed_limit((goal - tick.at(slot)) * option.follow);
  set_out(tick, slot, actor, tick.kind(slot), actor.velocity);
}

/// The nearest of its named category; or with zones; or else controlled.
std::optional<Slot> bar_for(const Tick& tick, Slot ball) {
  const std::uint32_t named = tick.kind(ball).serve_on;
  if (named != no_index) return nearest_target(tick, ball, named, "serve");

  std::optional<Slot> best;
  std::tuple<bool, bool, double> best_rank;
  for (std::uint32_t pool = 0; pool < tick.world.pools.size(); ++pool) {
    const Category& category = tick.stage.categories[pool];
    if (pool == ball.pool || (!category.solid && !category.controlled)) continue;
    if (!afford(tick, tick.kind(ball), "serve", steps::filing * tick.world.pools[pool].size()))
      break;

    for (std::uint32_t i = 0; i < tick.world.pools[pool].size(); ++i) {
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
  const Placement* placed_ball = placement_of(tick.stage, tick.facts(ball));
  const Placement* placed_bar = placement_of(tick.stage, tick.facts(bar));

  // A ball that was placed above the bar keeps its spot on it.
  double across = top.center().x;
  if (placed_ball != nullptr && placed_bar != nullptr) {
    const double placed = placed_ball->at.x - placed_bar->at.x;
    if (placed > top.min.x && placed < top.max.x) across = placed;
  }

  actor.origin = {across, top.min.y - body_bounds(tick.kind(ball).parts).max.y};
  set_holder(tick, actor, bar);
  tick.set_at(ball, tick.at(bar) + seat_on(tick, bar, actor));
}

}  // namespace

void steer(const Tick& tick) {
  tick.scratch.followers.clear();
  for_each_actor(
      tick, [&](Slot slot, Actor& actor, const Kind& kind) { steer_one(tick, slot, actor, kind); });
  for (const Slot slot : tick.scratch.followers) {
    follow_holder(tick, slot);
  }
}

void seat_balls(const Tick& tick) {
  for (std::uint32_t pool = 0; pool < tick.world.pools.size(); ++pool) {
    if (!tick.stage.categories[pool].serves) continue;

    for (Actor& actor : tick.world.pools[pool].actors) {
      if (!actor.serving || actor.holder != 0) continue;
      const Slot ball{pool, actor.index};
      if (const auto bar = bar_for(tick, ball)) seat(tick, ball, actor, *bar);
    }
  }
}

}  // namespace kasuri
