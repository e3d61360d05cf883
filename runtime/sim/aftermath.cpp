#include "runtime/sim/aftermath.hpp"

#include <fmt/core.h>

#include "runtime/sim/effects.hpp"
#include "runtime/sim/roster.hpp"
#include "runtime/sim/touch.hpp"
#include "runtime/sim/weapons.hpp"
#include "runtime/sim/work.hpp"

namespace kasuri {

namespace {

bool is_phase_due(const Tick& tick, Slot slot, const Actor& actor, const Kind& kind) {
  if (kind.next_phase == no_index) return false;

  const Phase& phase = kind.parts.phases[kind.phase];
  return (phase.health && tick.facts(slot).health <= static_cast<float>(*phase.health)) ||
         (phase.after && tick.world.tick - actor.since >= *phase.after);
}

void begin_next_phase(const Tick& tick, Slot slot, Actor& actor) {
  Facts& facts = tick.facts(slot);
  const Parts& before = tick.kind(slot).parts;
  facts.kind = tick.kind(slot).next_phase;
  const Kind& kind = tick.kind(slot);

  actor.since = tick.world.tick;
  if (actor.option == no_index) actor.obeys = kind.parts.control.has_value();
  reset_guns(tick, actor);
  if (kind.phase_moves || (before.path && !kind.parts.path) ||
      (before.control && !kind.parts.control)) {
    set_velocity(actor, within_speed_limit(given_velocity(tick, slot) * actor.speed.factor));
  }
  if (kind.phase_homes) actor.homing_since = tick.world.tick;
  if (kind.phase_ages) actor.lifetime_since = tick.world.tick;
  if (kind.phase_repaths && !actor.resting) {
    actor.origin = tick.at(slot);
    actor.path_since = tick.world.tick;
  }
  tick.tell(EventKind::phase, slot);

  tick.scratch.cleared |= kind.phase_clears;
  for (std::uint32_t pool = 0; pool < tick.world.pools.size(); ++pool) {
    if ((kind.phase_clears & category_bit(pool)) == 0) continue;
    if (!afford(tick, kind, "phases", steps::look * tick.world.pools[pool].size())) return;
    for (std::uint32_t i = 0; i < tick.world.pools[pool].size(); ++i) {
      if (Slot{pool, i} != slot) remove(tick, {pool, i});
    }
  }
}

void act(const Tick& tick, Slot slot, Actor& actor, const Kind& kind) {
  Facts& facts = tick.facts(slot);
  const Parts& parts = kind.parts;
  const int now = tick.world.tick;

  if (parts.lifetime && now - actor.lifetime_since >= *parts.lifetime) {
    remove(tick, slot);
    tick.scratch.ended.push_back(slot);
    return;
  }
  if (parts.heal && now > actor.hurt && (now - actor.hurt) % parts.heal->every == 0) {
    const double healed = changed_health(facts.health, parts.heal->amount);
    facts.health = static_cast<float>(std::min(healed, full_health(tick.stage, facts)));
  }

  if (is_phase_due(tick, slot, actor, kind)) {
    begin_next_phase(tick, slot, actor);
  } else if (kind.guns.count + actor.given_guns.count > 0) {
    fire_guns(tick, slot, actor, kind);
  }
}

bool is_free_spot(const Tick& tick, const Kind& kind, Vec2 at) {
  const Rect spot = Rect::around(at, kind.half).grown(-contact_slop);
  const Rect view{{}, tick.stage.view};
  if (!view.contains(spot.min) || !view.contains(spot.max)) return false;

  for (std::uint32_t i = 0; i < tick.world.pools[kind.category].size(); ++i) {
    const Slot slot{kind.category, i};
    if (tick.facts(slot).alive &&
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
  const Vec2 at = tick.at(slot) + scaled(drop.offset, offset_factors(owner.parts));
  if (drop.if_free) {
    const std::size_t rivals = tick.world.pools[kind.category].size() + tick.scratch.births.size();
    if (!afford(tick, owner, "drops", steps::filing * rivals) || !is_free_spot(tick, kind, at))
      return;
  }

  const Actor* parent = tick.actor(slot);
  const Key life =
      mix(tick.facts(slot).key, parent != nullptr ? static_cast<Key>(parent->grace_until) : 0);
  const Birth birth{key_for(life, Purpose::drop, index), owner.drops[index], no_index, at,
                    kind.parts.velocity};

  Actor actor = new_actor(tick, kind, at, birth.velocity);
  actor.on_field = birth.velocity == Vec2{} && is_on_field(tick.stage, kind);
  spawn(tick, birth, actor.on_field ? &actor : nullptr, place_in_type(owner, "drops") / index);
}

void leave_drops(const Tick& tick, Slot slot) {
  const Parts& parts = tick.kind(slot).parts;
  const Key key = tick.facts(slot).key;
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

void wind_up(const Tick& tick, Slot slot) {
  const Facts& facts = tick.facts(slot);
  const Parts& parts = tick.kind(slot).parts;
  if (!tick.world.fault.empty()) return;

  fire_last_volley(tick, slot);
  if (!parts.drops.empty()) leave_drops(tick, slot);
  if (!parts.explode) return;

  if (tick.world.blasts.size() >= limits::objects) {
    tick.run_away(place_in_type(tick.kind(slot), "explode"),
                  fmt::format("leaves more blasts waiting than the limit of {}", limits::objects));
  } else {
    tick.world.blasts.push_back({facts.key, facts.kind, tick.world.tick + parts.explode->delay,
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

  for (std::uint32_t pool = 0; pool < tick.world.pools.size(); ++pool) {
    if ((kind.blast_hurts & tick.stage.categories[pool].hitbox_categories) == 0) continue;
    if (!afford(tick, kind, "explode", steps::look * tick.world.pools[pool].size())) return;

    const Vec2 reach =
        scaled(tick.stage.categories[pool].reach, {tick.scratch.pools[pool].stretch, 1});
    const Rect near = Rect::around(circle.center, circle.reach() + reach);
    for (std::uint32_t i = 0; i < tick.world.pools[pool].size(); ++i) {
      const Slot slot{pool, i};
      if (!near.contains(tick.at(slot)) || !tick.facts(slot).alive) continue;

      double vulnerability = 0;
      const std::vector<Collider>& colliders = tick.kind(slot).colliders;
      if (!afford(tick, kind, "explode", steps::hitbox_test * colliders.size())) return;
      for (std::size_t hitbox = 0; hitbox < colliders.size(); ++hitbox) {
        if ((kind.blast_hurts & category_bit(colliders[hitbox].category)) == 0) continue;
        if (!overlaps(circle, hitbox_at(tick, slot, hitbox, tick.at(slot)))) continue;
        vulnerability = std::max(vulnerability, colliders[hitbox].vulnerability);
      }
      hurt(tick, slot, kind.parts.explode->damage * vulnerability, false);
      destroy_if_spent(tick, slot, blast.key, 1);
    }
  }
}

}  // namespace

void play_aftermath(const Tick& tick) {
  for_each_actor(tick,
                 [&](Slot slot, Actor& actor, const Kind& kind) { act(tick, slot, actor, kind); });

  // A blast may end more objects, whose own blasts may be due at once.
  std::vector<Slot>& ended = tick.scratch.ended;
  std::vector<Blast>& blasts = tick.world.blasts;
  for (std::size_t next = 0; !ended.empty() || next < blasts.size();) {
    for (const Slot slot : ended) {
      wind_up(tick, slot);
    }
    ended.clear();

    for (; next < blasts.size(); ++next) {
      if (blasts[next].due <= tick.world.tick) set_off(tick, blasts[next]);
    }
  }
  std::erase_if(blasts, [&](const Blast& blast) { return blast.due <= tick.world.tick; });
  if (tick.scratch.cleared != 0) cancel_births(tick, tick.scratch.cleared);

  for (const Slot slot : tick.scratch.followers) {
    const Actor& actor = *tick.actor(slot);
    if (actor.option != no_index && !holder_of(tick, actor)) remove(tick, slot);
  }
}

}  // namespace kasuri
