#include "runtime/sim/weapons/beams.hpp"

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

/// The share of its length at which a beam meets the first thing that stops it.
double share_until_stopped(const Tick& tick, Slot slot, const Actor& actor, const Kind& kind) {
  const CategoryMask stops = tick.stage.guns[kind.beam_gun].beam_stops;
  const double full = beam_of(tick, kind).length;
  const Shape tip = Shape::circle(tick.at(slot), kind.half.y);
  const Vec2 way = direction(actor.showing.turn + along_x) * full;

  double share = 1;
  for (std::uint32_t pool = 0; pool < tick.state.pools.size(); ++pool) {
    if ((stops & tick.stage.categories[pool].hitbox_categories) == 0) continue;
    if (!afford(tick, kind, "beam", steps::hitbox_test * tick.state.pools[pool].size())) break;

    const Vec2 reach = tick.reach_of(pool);
    for (std::uint32_t i = 0; i < tick.state.pools[pool].size(); ++i) {
      const Slot other{pool, i};
      const Instance& instance = tick.instance(other);
      const bool is_near =
          first_contact(tip, Shape::box(tick.at(other), reach * 2), way * share).has_value();
      if (!is_near || !instance.alive || instance.key == actor.attachment.holder ||
          tick.kind(other).beam_gun != no_index) {
        continue;
      }

      for (const Collider& collider :
           tick.kind(other).colliders(tick.pose(other, tick.at(other)))) {
        if (!collider.is_in(stops)) continue;

        const std::uint64_t tests = tests_to_sweep(tip, {way}, collider.shape, {});
        if (!afford(tick, kind, "beam", steps::side_test * tests)) return share;
        if (const auto impact = first_contact(tip, collider.shape, way)) {
          share = std::min(share, impact->time + bite / full);
        }
      }
    }
  }
  return share;
}

}  // namespace

void fix_beam(const Tick& tick, Actor& beam, Slot owner, double angle) {
  const Actor& holder = *tick.actor(owner);
  set_holder(tick, beam, owner);
  beam.attachment.depth = static_cast<std::uint16_t>(holder.attachment.depth + 1);
  beam.attachment.aim = static_cast<float>(angle - barrel_angle(tick, owner));
  beam.showing.turn = static_cast<float>(wrap_degrees(angle - along_x));
  beam.velocity = {};
}

void carry_beam(const Tick& tick, Slot slot, Slot holder, Vec2 holder_goal) {
  Instance& instance = tick.instance(slot);
  Actor& actor = *tick.actor(slot);
  const Beam beam = beam_of(tick, tick.kind(slot));
  const int burning = tick.world.tick - instance.born - beam.warn;
  if (burning > 0 && tick.kind(slot).after_warning != no_index) {
    instance.kind = tick.kind(slot).after_warning;
  }

  const double angle =
      barrel_angle(tick, holder) + actor.attachment.aim + beam.sweep * std::max(burning, 0);
  const auto turn = static_cast<float>(wrap_degrees(angle - along_x));
  set_turn(tick, slot, turn, turn_between(actor.showing.turn, turn));

  const Vec2 muzzle = muzzle_of(tick, holder, tick.stage.guns[tick.kind(slot).beam_gun]);
  actor.velocity = within_speed_limit(muzzle - tick.at(holder) + holder_goal - tick.at(slot));
  tick.set_motion(slot, actor.velocity);
}

void stop_beam(const Tick& tick, Slot slot) {
  const Kind& kind = tick.kind(slot);
  if (tick.stage.guns[kind.beam_gun].beam_stops == 0) return;

  Actor& actor = *tick.actor(slot);
  actor.boosts.width.factor = static_cast<float>(share_until_stopped(tick, slot, actor, kind));
  tick.scratch.pools[slot.pool].stretched = true;
}

void end_beam_if_spent(const Tick& tick, Slot slot) {
  const Beam beam = beam_of(tick, tick.kind(slot));
  if (tick.world.tick - tick.instance(slot).born >= beam.warn + beam.ticks) remove(tick, slot);
}

}  // namespace kasuri
