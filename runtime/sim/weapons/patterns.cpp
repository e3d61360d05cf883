#include "runtime/sim/weapons/patterns.hpp"

#include <fmt/core.h>

#include "runtime/sim/state/attachment.hpp"
#include "runtime/sim/state/roster.hpp"
#include "runtime/sim/state/work.hpp"
#include "runtime/sim/weapons/weapons.hpp"
#include "shared/geometry/angle.hpp"
#include "shared/level/limits.hpp"
#include "shared/pattern/pattern.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

namespace {

// A run knows nothing of its weapon's `turn`: angles are turned on their way in and out.

double into_pattern(const Weapon& weapon, double angle) {
  return weapon.turn == 0 ? angle : wrap_degrees(angle - weapon.turn);
}

Vec2 velocity_of(const Weapon& weapon, const PatternRun& run) {
  const Vec2 velocity = run.motion.velocity();
  return within_speed_limit(weapon.turn == 0 ? velocity : rotated(velocity, weapon.turn));
}

PatternMotion motion_of(const Tick& tick, Slot slot, const Gun& gun) {
  return {into_pattern(tick.weapon(gun), heading_of(tick, slot)),
          length(tick.actor(slot)->velocity),
          {}};
}

/// Plays a run, and leaves its shots in Scratch::shots.
PatternTick play_run(const Tick& tick, Slot slot, Vec2 from, const Gun& gun, PatternRun& run,
                     Key key) {
  PatternView view{tick.actor(slot)->guns.obeys ? 0.0 : 180.0, tick.weapon(gun).rank,
                   key_for(key, Purpose::pattern, tick.world.seed)};
  view.departs_from_reference = tick.stage.faults.patterns_depart_from_reference;
  if (run.needs_aim())
    view.aim = aim_of(tick, slot, from, gun.target, "weapons").value_or(view.aim);
  view.aim = into_pattern(tick.weapon(gun), view.aim);

  tick.scratch.shots.clear();
  const PatternTick played =
      play_pattern(run, *gun.pattern, view, tick.scratch.pattern_steps, tick.scratch.shots);

  if (played.status == PatternStatus::ran_away) {
    tick.run_away(gun.place,
                  fmt::format("runs {} past the limit of {} pattern steps in a tick: an "
                              "action repeats or calls itself with no wait",
                              in_quotes(gun.weapon.pattern), limits::pattern_steps_per_tick));
  } else if (played.status == PatternStatus::too_deep) {
    tick.run_away(gun.place, fmt::format("runs {} past the limit of {} actions within actions",
                                         in_quotes(gun.weapon.pattern), limits::pattern_depth));
  }
  return played;
}

/// Fires Scratch::shots. This may move State::firing.
void fire_pattern_shots(const Tick& tick, Slot slot, Vec2 from, std::uint32_t gun, Key key) {
  const PatternShots& shots = tick.scratch.shots;
  for (std::size_t i = 0; i < shots.list.size() && tick.world.fault.empty(); ++i) {
    const PatternShot& shot = shots.list[i];
    std::uint32_t firing = no_index;
    if (shot.acts && !tick.stage.guns[gun].weapon.beam) {
      firing = take_firing_state(tick.state);
      tick.state.firing[firing].pattern_gun = gun;
      start_shot(tick.state.firing[firing].run, *tick.stage.guns[gun].pattern, shots, shot);
    }
    const double angle = shot.direction + tick.weapon(tick.stage.guns[gun]).turn;
    fire_bullet(tick, slot, gun, {mix(key, i), from, angle, shot.speed, firing});
  }
}

void play_as_bullet(const Tick& tick, Slot slot, Actor& actor) {
  FiringState& firing = tick.state.firing[actor.guns.state];
  if (firing.pattern_gun == no_index || !firing.run.running()) return;

  const Kind& kind = tick.kind(slot);
  const std::uint32_t index = firing.pattern_gun;
  const Gun& gun = tick.stage.guns[index];

  // A bounce or its type's homing may have turned it since the pattern last did.
  if ((kind.deflects || kind.parts.homing) &&
      actor.velocity != velocity_of(tick.weapon(gun), firing.run)) {
    firing.run.motion = motion_of(tick, slot, gun);
  }

  const Key key = tick.instance(slot).key;
  const PatternTick played = play_run(tick, slot, tick.at(slot), gun, firing.run, key);
  if (played.steered) actor.velocity = velocity_of(tick.weapon(gun), firing.run);

  const Key serial = static_cast<Key>(firing.run.tick);
  fire_pattern_shots(tick, slot, tick.at(slot), index, key_for(key, Purpose::pattern, serial));
  if (played.status == PatternStatus::vanished) remove(tick, slot);
}

void play_as_weapon(const Tick& tick, Slot slot, Actor& actor, std::uint32_t index,
                    std::uint32_t number) {
  const Gun& gun = tick.stage.guns[index];
  const Parts& parts = tick.kind(slot).parts;
  GunState& state = gun_state(tick, actor, number);

  // A file that is edited in play starts again.
  if (state.began != 0 && state.run.pattern_hash != gun.pattern->hash) state = {};

  const Key key = gun_key(tick, slot, number);
  const Vec2 from = muzzle_of(tick, slot, gun);
  const auto play = [&] {
    const PatternTick played = play_run(tick, slot, from, gun, state.run, key);
    if (played.steered && !parts.control && !parts.path && !parts.homing) {
      actor.velocity = velocity_of(tick.weapon(gun), state.run);
    }
    return played.status;
  };

  // The player's pattern sits out its waits, and does nothing more until fire is held again.
  // So does one whose `if` or `focus` no longer holds. One that is paid for, charged or on another
  // button plays to its end.
  const Weapon& weapon = tick.weapon(gun);
  const bool may_fire = is_wanted(tick, actor, gun, state) && is_allowed(tick, slot, gun);
  const bool plays_out = weapon.cost || weapon.charge > 0 || weapon.button != Button::fire;
  if (!may_fire && !plays_out && state.run.needs_aim()) return;

  // The tick on which a run finishes has no shots, so the next run can have it: a loop that ends
  // with a wait of 10 then comes round every 10 ticks.
  if (!state.run.running() || play() == PatternStatus::finished) {
    const bool may_start = state.began == 0 || gun.weapon.loop || actor.guns.obeys;
    const bool wants_to = may_fire && tick.world.tick - guns_since(tick, actor) > weapon.delay;
    if (!may_start || !wants_to) return;
    pay_for(tick, gun);

    // An owner that stands still faces the pattern's down, however that is turned.
    const bool takes_owners = actor.is_child() && !tick.stage.faults.options_head_by_rounding;
    const Slot mover = takes_owners ? holder_of(tick, actor).value_or(slot) : slot;
    const bool faces_down = !actor.guns.obeys && tick.velocity(mover) == Vec2{};
    if (state.began == 0)
      state.run.motion = faces_down ? PatternMotion() : motion_of(tick, slot, gun);
    state.began = tick.world.tick;
    start_pattern(state.run, *gun.pattern);
    play();
  }

  const int serial = actor.guns.obeys ? tick.world.tick : tick.world.tick - actor.since.phase;
  fire_pattern_shots(tick, slot, from, index, mix(key, static_cast<Key>(serial)));
}

}  // namespace

void play_patterns(const Tick& tick, Slot slot, Actor& actor, const Kind& kind) {
  if (actor.guns.state != no_index) play_as_bullet(tick, slot, actor);

  const GunRange guns = guns_of(tick, actor, kind);
  for (std::uint32_t number = 0; number < guns.count; ++number) {
    const std::uint32_t index = guns.first + number;
    if (tick.stage.guns[index].pattern && afford(tick, kind, "weapons", steps::record)) {
      play_as_weapon(tick, slot, actor, index, number);
    }
  }
}

}  // namespace kasuri
