#include "runtime/sim/weapons/weapons.hpp"

#include <utility>

#include "runtime/sim/actions/actions.hpp"
#include "runtime/sim/motion/children.hpp"
#include "runtime/sim/state/roster.hpp"
#include "runtime/sim/state/work.hpp"
#include "runtime/sim/weapons/beams.hpp"
#include "shared/geometry/angle.hpp"
#include "shared/level/limits.hpp"

namespace kasuri {

namespace {

/// Which shot of a weapon's life this is.
struct Count {
  std::uint64_t volley = 0;
  int in_volley = 0;
  std::uint64_t serial = 0;  ///< Tells this volley from all others of the gun.
};

/// -1 for a gun that fires the mirror image of what its keys say, or else 1.
double side_of(const Tick& tick, Slot owner, const Gun& gun) {
  if (!is_barrel(tick, owner, gun) || gun.pattern) return 1;
  return handedness(tick.kind(owner).parts.flip ^ tick.actor(owner)->showing.flip);
}

double base_angle(const Tick& tick, Slot owner, const Gun& gun, Vec2 from) {
  if (gun.weapon.aim == Aim::fixed) return barrel_angle(tick, owner, gun);
  if (gun.weapon.aim == Aim::heading) return heading_of(tick, owner);

  // With nothing to aim at, the player's side fires up and the other down.
  const Actor* actor = tick.actor(owner);
  return aim_of(tick, owner, from, gun.target, "weapons")
      .value_or(actor != nullptr && actor->guns.obeys ? 0 : 180);
}

double fan_offset(const Weapon& weapon, int bullet) {
  if (weapon.spread >= 360) return 360.0 * bullet / weapon.count;
  return weapon.count == 1 ? 0 : weapon.spread * bullet / (weapon.count - 1) - weapon.spread / 2;
}

void fire_shot(const Tick& tick, Slot owner, GunRange guns, std::uint32_t number, Count count) {
  if (!tick.world.fault.empty()) return;

  const Gun& gun = tick.stage.guns[guns.first + number];
  const Weapon& weapon = tick.weapon(gun);
  const Vec2 from = muzzle_of(tick, owner, gun);
  const double shots_before = static_cast<double>(count.volley) * weapon.burst + count.in_volley;
  const double side = side_of(tick, owner, gun);
  const double angle =
      base_angle(tick, owner, gun, from) + side * weapon.angle + side * weapon.spin * shots_before;
  const double speed = weapon.speed + weapon.speed_step * count.in_volley;
  const Key key =
      mix(mix(gun_key(tick, owner, number), count.serial), static_cast<Key>(count.in_volley));

  for (int bullet = 0; bullet < weapon.count; ++bullet) {
    Shot shot{mix(key, static_cast<Key>(bullet)), from, angle + side * fan_offset(weapon, bullet),
              speed};
    if (weapon.jitter > 0)
      shot.angle += side * weapon.jitter * tick.draw_signed(shot.key, Purpose::jitter, 0);
    if (weapon.speed_jitter > 0) {
      shot.speed += weapon.speed_jitter * tick.draw_signed(shot.key, Purpose::speed_jitter, 0);
    }
    shot.speed = std::clamp(shot.speed, 0.0, limits::speed);
    if (!fire_bullet(tick, owner, guns.first + number, shot)) return;
  }
}

/// A gun that fires by the clock needs no memory: its owner's age says what is due.
void fire_by_clock(const Tick& tick, Slot owner, GunRange guns, std::uint32_t number, int age) {
  const Weapon& weapon = tick.stage.guns[guns.first + number].weapon;
  for (int shot = 0; shot < weapon.burst; ++shot) {
    const std::int64_t since = age - weapon.delay - std::int64_t{shot} * weapon.burst_every;
    if (since < 0) return;
    if (since % weapon.every != 0) continue;

    const auto volley = static_cast<std::uint64_t>(since / weapon.every);
    if (weapon.times && volley >= static_cast<std::uint64_t>(*weapon.times)) continue;
    fire_shot(tick, owner, guns, number, {volley, shot, volley});
  }
}

void fire_on_demand(const Tick& tick, Slot owner, Actor& actor, GunRange guns,
                    std::uint32_t number) {
  const Gun& gun = tick.stage.guns[guns.first + number];
  const Weapon& weapon = tick.weapon(gun);
  GunState& state = gun_state(tick, actor, number);
  const int now = tick.world.tick;

  const std::int64_t volley_takes = std::int64_t{weapon.burst - 1} * weapon.burst_every + 1;
  const bool ready = state.began == 0
                         ? now - guns_since(tick, actor) > weapon.delay
                         : now - state.began >= std::max<std::int64_t>(weapon.every, volley_takes);
  const bool spent = weapon.times && state.volleys >= static_cast<std::uint32_t>(*weapon.times);
  if (is_wanted(tick, actor, gun, state) && ready && !spent && is_allowed(tick, owner, gun)) {
    pay_for(tick, gun);
    state.began = now;
    ++state.volleys;
  }

  for (int shot = 0; state.began != 0 && shot < weapon.burst; ++shot) {
    if (now - state.began != std::int64_t{shot} * weapon.burst_every) continue;
    fire_shot(tick, owner, guns, number, {state.volleys - 1, shot, static_cast<Key>(state.began)});
  }
}

}  // namespace

GunRange guns_of(const Tick& tick, const Actor& actor, const Kind& kind) {
  return tick.holds(actor.boosts.weapon) ? actor.guns.given : kind.guns;
}

int guns_since(const Tick& tick, const Actor& actor) {
  const int own = std::max(actor.since.phase, actor.since.rearmed);
  return tick.holds(actor.boosts.weapon) ? std::max(own, actor.since.armed) : own;
}

GunState& gun_state(const Tick& tick, Actor& actor, std::uint32_t number) {
  if (actor.guns.state == no_index) actor.guns.state = take_firing_state(tick.state);

  std::vector<GunState>& guns = tick.state.firing[actor.guns.state].guns;
  if (guns.size() <= number) guns.resize(number + std::size_t{1});
  return guns[number];
}

void reset_guns(const Tick& tick, Actor& actor) {
  if (actor.guns.state != no_index) tick.state.firing[actor.guns.state].guns.clear();
}

Key gun_key(const Tick& tick, Slot owner, std::uint32_t number) {
  // An object keeps its key through phases, gifts and lives, but its bullets must differ.
  const Actor& actor = *tick.actor(owner);
  Key life = mix(tick.instance(owner).key, static_cast<Key>(actor.life));
  if (actor.since.rearmed != 0) life = mix(life, static_cast<Key>(actor.since.rearmed));
  const Key gift = tick.holds(actor.boosts.weapon) ? static_cast<Key>(actor.since.armed) : 0;
  return key_for(life, Purpose::bullet, (gift << 16U) + (tick.kind(owner).phase << 8U) + number);
}

bool is_barrel(const Tick& tick, Slot owner, const Gun& gun) {
  return tick.actor(owner)->guns.are_barrels && !gun.weapon.upright;
}

double barrel_angle(const Tick& tick, Slot owner, const Gun& gun) {
  if (!is_barrel(tick, owner, gun)) return 0;

  const Parts& parts = tick.kind(owner).parts;
  const Pose pose = pose_of(tick, owner, {});
  return picture_angle(parts, pose) + flipped_angle(0, parts.flip ^ pose.flip);
}

bool is_allowed(const Tick& tick, Slot owner, const Gun& gun) {
  const Weapon& weapon = gun.weapon;
  if (weapon.focus != Focus::any && tick.input.focus != (weapon.focus == Focus::held)) return false;
  if (weapon.cost && !can_pay(tick, gun.pays_with, weapon.cost->amount)) return false;
  return tick.is_met(gun.condition, mix(tick.instance(owner).key, gun.salt));
}

bool is_wanted(const Tick& tick, const Actor& actor, const Gun& gun, GunState& state) {
  if (!actor.guns.obeys) return true;

  const Weapon& weapon = tick.weapon(gun);
  const bool is_held = tick.input.holds(weapon.button);
  if (weapon.charge == 0) return weapon.button == Button::fire ? actor.guns.triggered : is_held;
  if (!is_held) return std::exchange(state.charged, 0) >= weapon.charge;

  ++state.charged;
  return false;
}

void pay_for(const Tick& tick, const Gun& gun) {
  if (gun.weapon.cost) add_to_counter(tick, gun.pays_with, -gun.weapon.cost->amount);
}

Vec2 muzzle_of(const Tick& tick, Slot owner, const Gun& gun) {
  if (gun.weapon.offset == Vec2{}) return tick.at(owner);
  return posed_muzzle(tick.kind(owner).parts, gun.weapon, pose_of(tick, owner, tick.at(owner)));
}

bool fire_bullet(const Tick& tick, Slot owner, std::uint32_t index, const Shot& shot) {
  const Gun& gun = tick.stage.guns[index];
  const Kind& kind = tick.stage.kinds[gun.bullet];
  const bool is_beam = kind.beam_gun != no_index;
  const Vec2 velocity = is_beam ? Vec2{} : within_speed_limit(direction(shot.angle) * shot.speed);
  const Birth birth{shot.key, gun.bullet, no_index, shot.from, velocity};

  const Weapon& weapon = tick.weapon(gun);
  const bool is_steered = !gun.pattern && (weapon.acceleration != 0 || weapon.curve != 0);
  const bool only_points = velocity == Vec2{} && kind.parts.front;
  if (is_steered || only_points || kind.acts || shot.firing_state != no_index) {
    Actor actor = new_actor(tick, kind, shot.from, velocity);
    actor.heading = static_cast<float>(shot.angle);
    actor.guns.shot_by = is_steered ? index : no_index;
    actor.guns.state = shot.firing_state;
    actor.guns.mirrored = side_of(tick, owner, gun) < 0;
    actor.attachment.rest = Rest::none;
    if (only_points) actor.showing.head_for(direction(shot.angle));
    if (is_beam) fix_beam(tick, actor, owner, gun, shot.angle);
    if (!spawn(tick, birth, &actor, gun.place)) return false;
  } else if (!spawn(tick, birth, nullptr, gun.place)) {
    return false;
  }

  if (Actor* actor = tick.actor(owner)) actor->showing.fired = true;
  Detail& detail = tick.tell(EventKind::fire, owner);
  detail.other_kind = gun.bullet;
  detail.other_at = shot.from + tick.world.camera;
  detail.angle = wrap_degrees(shot.angle);
  detail.speed = shot.speed;
  tick.scratch.events.list.back().other = shot.key;
  return true;
}

void fire_guns(const Tick& tick, Slot owner, Actor& actor, const Kind& kind) {
  const GunRange guns = guns_of(tick, actor, kind);
  for (std::uint32_t number = 0; number < guns.count; ++number) {
    const Gun& gun = tick.stage.guns[guns.first + number];
    if (gun.pattern || gun.weapon.trigger == Firing::end) continue;

    const std::uint64_t work = steps::filing * static_cast<std::uint64_t>(tick.weapon(gun).burst);
    const bool remembers = actor.guns.obeys || !gun.is_steady();
    if (!afford(tick, kind, "weapons", work + (remembers ? steps::record : 0))) return;

    if (remembers) {
      fire_on_demand(tick, owner, actor, guns, number);
    } else {
      fire_by_clock(tick, owner, guns, number, tick.world.tick - guns_since(tick, actor) - 1);
    }
  }
}

void fire_last_volley(const Tick& tick, Slot owner) {
  const Actor* actor = tick.actor(owner);
  if (actor == nullptr) return;

  const GunRange guns = guns_of(tick, *actor, tick.kind(owner));
  for (std::uint32_t number = 0; number < guns.count; ++number) {
    const Gun& gun = tick.stage.guns[guns.first + number];
    if (gun.pattern || gun.weapon.trigger != Firing::end || !is_allowed(tick, owner, gun)) continue;

    pay_for(tick, gun);
    for (int shot = 0; shot < tick.weapon(gun).burst; ++shot) {
      fire_shot(tick, owner, guns, number, {0, shot, 0});
    }
  }
}

}  // namespace kasuri
