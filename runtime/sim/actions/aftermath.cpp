#include "runtime/sim/actions/aftermath.hpp"

#include <fmt/core.h>

#include <utility>

#include "runtime/sim/actions/actions.hpp"
#include "runtime/sim/contact/touch.hpp"
#include "runtime/sim/motion/children.hpp"
#include "runtime/sim/state/roster.hpp"
#include "runtime/sim/state/work.hpp"
#include "runtime/sim/weapons/beams.hpp"
#include "runtime/sim/weapons/weapons.hpp"

namespace kasuri {

namespace {

void tell_timeout(const Tick& tick, Slot slot) {
  if (!tick.stage.triggers.empty()) tick.tell(EventKind::timeout, slot);
}

/// Says whether it began one.
bool begin_phase_if_due(const Tick& tick, Slot slot, const Actor& actor, const Kind& kind) {
  if (kind.next_phase == no_index) return false;

  const Phase& phase = kind.parts.phases[kind.phase];
  const float health = tick.instance(slot).health;
  const bool is_beaten = (phase.health && health <= static_cast<float>(*phase.health)) ||
                         (health <= 0 && kind.health_to_come);
  const bool is_late = phase.after && tick.world.tick - actor.since.phase >= *phase.after;
  if (!is_beaten && !is_late) return false;

  if (!is_beaten) tell_timeout(tick, slot);
  begin_phase(tick, slot, kind.next_phase);
  return true;
}

void act(const Tick& tick, Slot slot, Actor& actor, const Kind& kind) {
  const Parts& parts = kind.parts;
  const int now = tick.world.tick;

  if (parts.lifetime && now - actor.since.lifetime >= *parts.lifetime) {
    if (kind.tells_timeout) tell_timeout(tick, slot);
    end_object(tick, slot);
    return;
  }
  if (kind.beam_gun != no_index) age_beam(tick, slot);
  if (parts.heal && now > actor.since.hurt && (now - actor.since.hurt) % parts.heal->every == 0) {
    heal(tick, slot, parts.heal->amount);
  }

  if (!begin_phase_if_due(tick, slot, actor, kind) &&
      kind.guns.count + actor.guns.given.count > 0) {
    fire_guns(tick, slot, actor, kind);
  }
}

bool is_free_spot(const Tick& tick, const Kind& kind, Vec2 at) {
  const Rect spot = Rect::around(at, kind.half).grown(-contact_slop);
  const Rect view{{}, tick.stage.view};
  if (!view.contains(spot.min) || !view.contains(spot.max)) return false;

  for (std::uint32_t i = 0; i < tick.state.pools[kind.category].size(); ++i) {
    const Slot slot{kind.category, i};
    if (tick.instance(slot).alive &&
        spot.overlaps(Rect::around(tick.at(slot), tick.kind(slot).half))) {
      return false;
    }
  }
  return std::none_of(
      tick.scratch.births.begin(), tick.scratch.births.end(), [&](const Birth& birth) {
        const Kind& born = tick.stage.kinds[birth.kind];
        return born.category == kind.category && spot.overlaps(Rect::around(birth.at, born.half));
      });
}

void leave_drop(const Tick& tick, Slot slot, std::size_t index) {
  const Kind& owner = tick.kind(slot);
  const Drop& drop = owner.parts.drops[index];
  const Kind& kind = tick.stage.kinds[owner.drops[index]];
  if (!tick.is_met(owner.drop_conditions[index], mix(tick.instance(slot).key, index))) return;

  const Vec2 at =
      posed(owner.parts, drop.offset, {.at = tick.at(slot), .flip = tick.pose(slot, {}).flip});
  if (drop.if_free) {
    const std::size_t rivals = tick.state.pools[kind.category].size() + tick.scratch.births.size();
    if (!afford(tick, owner, "drops", steps::filing * rivals) || !is_free_spot(tick, kind, at))
      return;
  }

  const Actor* parent = tick.actor(slot);
  const Key life =
      mix(tick.instance(slot).key, parent != nullptr ? static_cast<Key>(parent->life) : 0);
  spawn_at(tick, key_for(life, Purpose::drop, index), owner.drops[index], at,
           place_in_type(owner, "drops") / index);
}

void leave_drops(const Tick& tick, Slot slot) {
  const Parts& parts = tick.kind(slot).parts;
  const Key key = tick.instance(slot).key;
  if (!afford(tick, tick.kind(slot), "drops", steps::filing * parts.drops.size())) return;

  if (parts.drop_mode == DropMode::each) {
    for (std::size_t i = 0; i < parts.drops.size(); ++i) {
      if (tick.draw(key, Purpose::drop, i) < parts.drops[i].chance) leave_drop(tick, slot, i);
    }
    return;
  }

  // Chances that add up to more than 1 are shares of a certain drop.
  double total = 0;
  for (const Drop& drop : parts.drops) {
    total += drop.chance;
  }
  double draw = tick.draw(key, Purpose::drop, 0) * std::max(total, 1.0);
  for (std::size_t i = 0; i < parts.drops.size() && draw >= 0; ++i) {
    draw -= parts.drops[i].chance;
    if (draw < 0) leave_drop(tick, slot, i);
  }
}

void leave_remains(const Tick& tick, Slot slot) {
  const Instance& instance = tick.instance(slot);
  const Parts& parts = tick.kind(slot).parts;
  if (!tick.world.fault.empty()) return;

  fire_last_volley(tick, slot);
  if (!parts.drops.empty()) leave_drops(tick, slot);
  if (!parts.explode) return;

  if (tick.state.blasts.size() >= limits::objects) {
    tick.run_away(place_in_type(tick.kind(slot), "explode"),
                  fmt::format("leaves more blasts waiting than the limit of {}", limits::objects));
  } else {
    tick.state.blasts.push_back({instance.key, instance.kind,
                                 tick.world.tick + parts.explode->delay,
                                 tick.at(slot) + tick.world.camera});
  }
}

void set_off(const Tick& tick, const Blast& blast) {
  const Kind& kind = tick.stage.kinds[blast.kind];
  const Shape circle = Shape::circle(blast.at - tick.world.camera, kind.parts.explode->radius);

  Events& events = tick.scratch.events;
  events.list.push_back({.who = blast.key,
                         .detail = static_cast<std::uint32_t>(events.details.size()),
                         .kind = EventKind::explode});
  events.details.push_back({.who_kind = blast.kind, .who_at = blast.at, .other_at = blast.at});

  for (std::uint32_t pool = 0; pool < tick.state.pools.size(); ++pool) {
    if ((kind.blast_hurts & tick.stage.categories[pool].hitbox_categories) == 0) continue;
    if (!afford(tick, kind, "explode", steps::look * tick.state.pools[pool].size())) return;

    const Vec2 reach = tick.reach_of(pool);
    const Rect near = Rect::around(circle.center, circle.reach() + reach);
    for (std::uint32_t i = 0; i < tick.state.pools[pool].size(); ++i) {
      const Slot slot{pool, i};
      if (!near.contains(tick.at(slot)) || !tick.instance(slot).alive) continue;

      double vulnerability = 0;
      const Colliders colliders = tick.kind(slot).colliders(tick.pose(slot, tick.at(slot)));
      if (!afford(tick, kind, "explode", steps::hitbox_test * colliders.size())) return;
      for (const Collider& collider : colliders) {
        if (!collider.is_in(kind.blast_hurts) || !overlaps(circle, collider.shape)) continue;
        vulnerability = std::max(vulnerability, collider.vulnerability);
      }
      hurt(tick, slot, kind.parts.explode->damage * vulnerability, false);
      destroy_if_spent(tick, slot, blast.key, 1);
    }
  }
}

}  // namespace

void play_aftermath(const Tick& tick) {
  for_each_actor(tick, [&](Slot slot, Actor& actor, const Kind& kind) {
    if (kind.acts || actor.guns.given.count > 0) act(tick, slot, actor, kind);
  });
  play_remains(tick);
}

void play_remains(const Tick& tick) {
  end_orphans(tick, false);

  // A blast may end more objects, whose own blasts may be due at once.
  std::vector<Slot>& ended = tick.scratch.ended;
  std::vector<Blast>& blasts = tick.state.blasts;
  for (std::size_t next = 0; !ended.empty() || next < blasts.size();) {
    for (const Slot slot : ended) {
      leave_remains(tick, slot);
    }
    ended.clear();

    for (; next < blasts.size(); ++next) {
      if (blasts[next].due <= tick.world.tick) set_off(tick, blasts[next]);
    }
    if (!ended.empty()) end_orphans(tick, false);
  }
  std::erase_if(blasts, [&](const Blast& blast) { return blast.due <= tick.world.tick; });
  if (tick.scratch.cleared != 0) cancel_births(tick, std::exchange(tick.scratch.cleared, 0));
}

}  // namespace kasuri
