#include "runtime/sim/weapons/beams.hpp"

#include <algorithm>
#include <utility>

#include "runtime/sim/contact/touch.hpp"
#include "runtime/sim/motion/children.hpp"
#include "runtime/sim/motion/showing.hpp"
#include "runtime/sim/state/attachment.hpp"
#include "runtime/sim/state/roster.hpp"
#include "runtime/sim/state/work.hpp"
#include "runtime/sim/weapons/weapons.hpp"

namespace kasuri {

namespace {

/// A beam's hitbox lies along x, which is at this angle.
constexpr double along_x = 90;

/// A beam goes this far into what stops it, so that the two have a contact.
constexpr double bite = 0.5;

Beam beam_of(const Tick& tick, const Kind& kind) {
  const std::optional<Beam>& beam = tick.stage.guns[kind.beam_gun].weapon.beam;
  return beam ? Beam{beam->length, beam->warn, beam->ticks, beam->sweep, {}} : Beam();
}

const Gun& gun_of(const Tick& tick, Slot beam) {
  return tick.stage.guns[tick.kind(beam).beam_gun];
}

/// What its own `sweep` turns it by on this tick, and in all so far.
std::pair<double, double> swept_by(const Tick& tick, Slot slot) {
  const Beam beam = beam_of(tick, tick.kind(slot));
  const int burning = std::max(tick.world.tick - tick.instance(slot).born - beam.warn, 0);
  const double sweep = tick.actor(slot)->guns.mirrored ? -beam.sweep : beam.sweep;
  return {burning > 0 ? sweep : 0, sweep * burning};
}

double turn_of_beam(const Tick& tick, Slot slot, std::optional<Slot> holder) {
  const double barrel = holder ? barrel_angle(tick, *holder, gun_of(tick, slot)) : 0;
  return wrap_degrees(barrel + tick.actor(slot)->attachment.aim + swept_by(tick, slot).second -
                      along_x);
}

/// Whether a beam hangs from an object, at any depth.
bool hangs_from(const Tick& tick, Slot beam, Slot other) {
  for (std::optional<Slot> slot = beam; slot && tick.actor(*slot)->is_carried();) {
    slot = find_holder(tick, *tick.actor(*slot));
    if (slot == other) return true;
  }
  return false;
}

}  // namespace

void fix_beam(const Tick& tick, Actor& beam, Slot owner, const Gun& gun, double angle) {
  beam.showing.turn = static_cast<float>(wrap_degrees(angle - along_x));
  beam.velocity = {};
  tick.scratch.displaced |= gun.beam_stops != 0 || gun.pattern;

  if (gun.weapon.trigger == Firing::end && !gun.pattern) {
    beam.attachment = {.depth = 1, .aim = static_cast<float>(angle), .is_left = true};
  } else {
    hang_from(tick, beam, owner);
    beam.attachment.aim = static_cast<float>(angle - barrel_angle(tick, owner, gun));
  }
}

void sweep_beam(const Tick& tick, Slot slot, std::optional<Slot> holder) {
  double turning = swept_by(tick, slot).first;
  if (holder && is_barrel(tick, *holder, gun_of(tick, slot))) {
    turning += turn_rate(tick.kind(*holder).parts, pose_of(tick, *holder, {}));
  }
  set_turn(tick, slot, turn_of_beam(tick, slot, holder), turning);
}

Vec2 place_on_owner(const Tick& tick, Slot slot, Slot holder, double time) {
  return posed_muzzle(tick.kind(holder).parts, gun_of(tick, slot).weapon,
                      pose_of(tick, holder, {}, time));
}

void carry_beam(const Tick& tick, Slot slot, Slot holder, Vec2 holder_goal) {
  sweep_beam(tick, slot, holder);

  Actor& actor = *tick.actor(slot);
  const Vec2 arm = place_on_owner(tick, slot, holder, 1);
  tick.set_at(slot, tick.at(holder) + place_on_owner(tick, slot, holder, 0));
  actor.velocity = within_speed_limit(holder_goal + arm - tick.at(slot));
  tick.set_motion(slot, actor.velocity);

  const double turn = turn_rate(tick.kind(holder).parts, pose_of(tick, holder, {}));
  actor.attachment.swerve =
      static_cast<float>(swerve_of(*tick.actor(holder)) +
                         swerve_of(arm, gun_of(tick, slot).weapon.upright ? 0 : turn));
}

void settle_beam(const Tick& tick, Slot slot, Slot holder) {
  tick.actor(slot)->showing.turn = static_cast<float>(turn_of_beam(tick, slot, holder));
  tick.set_at(slot, muzzle_of(tick, holder, gun_of(tick, slot)));
}

Vec2 whole_beam(const Tick& tick, Slot slot, double time) {
  const Showing& showing = tick.actor(slot)->showing;
  return direction(showing.turn - showing.turning * (1 - time) + along_x) *
         beam_of(tick, tick.kind(slot)).length;
}

double share_until_stopped(const Tick& tick, Slot slot, Vec2 from, double time) {
  const Kind& kind = tick.kind(slot);
  const CategoryMask stops = gun_of(tick, slot).beam_stops;
  const Shape tip = Shape::circle(from, kind.half.y);
  const Vec2 way = whole_beam(tick, slot, time);

  double share = 1;
  for (std::uint32_t pool = 0; pool < tick.state.pools.size(); ++pool) {
    if ((stops & tick.stage.categories[pool].hitbox_categories) == 0) continue;
    if (!afford(tick, kind, "beam", steps::hitbox_test * tick.state.pools[pool].size())) break;

    const Vec2 reach = tick.reach_of(pool);
    for (std::uint32_t i = 0; i < tick.state.pools[pool].size(); ++i) {
      const Slot other{pool, i};
      const Vec2 at = position_at(tick, other, time);
      const bool is_near = first_contact(tip, Shape::box(at, reach * 2), way * share).has_value();
      if (!is_near || !tick.instance(other).alive || tick.kind(other).beam_gun != no_index ||
          hangs_from(tick, slot, other)) {
        continue;
      }

      for (const Collider& collider : tick.kind(other).colliders(tick.pose(other, at, time))) {
        if (!collider.is_in(stops)) continue;

        const std::uint64_t tests = tests_to_sweep(tip, {way}, collider.shape, {});
        if (!afford(tick, kind, "beam", steps::side_test * tests)) return share;
        if (const auto impact = first_contact(tip, collider.shape, way)) {
          share = std::min(share, impact->time + bite / length(way));
        }
      }
    }
  }
  return share;
}

void stop_beam(const Tick& tick, Slot slot) {
  if (gun_of(tick, slot).beam_stops == 0) return;

  tick.actor(slot)->boosts.width.factor =
      static_cast<float>(share_until_stopped(tick, slot, tick.at(slot), 1));
  tick.scratch.pools[slot.pool].stretched = true;
}

void age_beam(const Tick& tick, Slot slot) {
  Instance& instance = tick.instance(slot);
  const Kind& kind = tick.kind(slot);
  const Beam beam = beam_of(tick, kind);
  const int age = tick.world.tick - instance.born;
  if (age >= beam.warn && kind.after_warning != no_index) instance.kind = kind.after_warning;
  if (age >= beam.warn + beam.ticks) remove(tick, slot);
}

}  // namespace kasuri
