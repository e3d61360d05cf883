#include "runtime/sim/contact/effects.hpp"

#include "runtime/sim/actions/actions.hpp"
#include "runtime/sim/contact/touch.hpp"
#include "runtime/sim/state/roster.hpp"

namespace kasuri {

namespace {

constexpr int usual_graze_score = 10;

/// Whether an object's grace time keeps it from a contact. That time does not end while it has
/// never got clear of what it came back inside, or it would lose every life there. Bullets and
/// chasers do not count, since they could keep it safe for ever.
bool is_spared(const Tick& tick, Slot slot, std::size_t hitbox, Slot attacker) {
  if (!tick.is_in_grace(slot)) return false;

  Actor& actor = *tick.actor(slot);
  const Parts& other = tick.kind(attacker).parts;
  const bool hurts =
      other.damage * hitbox_numbered(tick.kind(slot).parts, hitbox).vulnerability > 0;
  const Instance& instance = tick.instance(attacker);
  const bool is_terrain = !other.homing && (placement_of(tick.stage, instance) != nullptr ||
                                            tick.stage.find_descendant(instance.key) != nullptr);
  if (hurts && is_terrain && actor.inside_until >= tick.world.tick - 1 &&
      !tick.stage.faults.grace_ends_inside_harm) {
    actor.inside_until = tick.world.tick;
    actor.grace_until = std::max(actor.grace_until, tick.world.tick + 1);
  }
  return true;
}

bool exchange_damage(const Tick& tick, const Contact& contact, const Touch& touch) {
  const Slot who = contact.who();
  const Slot other = contact.other();
  const bool spares_who = is_spared(tick, who, touch.who_hitbox, other);
  const bool spares_other = is_spared(tick, other, touch.other_hitbox, who);
  if (spares_who || spares_other) return false;

  Detail& detail = tell_contact(tick, contact, touch);
  detail.who_hurt = strike_with(tick, other, who, touch.who_hitbox);
  detail.other_hurt = strike_with(tick, who, other, touch.other_hitbox);
  destroy_if_spent(tick, who, tick.instance(other).key, touch.time);
  destroy_if_spent(tick, other, tick.instance(who).key, touch.time);
  return true;
}

void graze(const Tick& tick, const Contact& contact) {
  const int own = tick.kind(contact.other()).parts.score;
  const Row& row = tick.stage.rules[contact.rule].row;
  tick.world.score += row.score.value_or(own != 0 ? own : usual_graze_score);
  ++tick.world.grazes;
}

}  // namespace

Detail& tell_contact(const Tick& tick, const Contact& contact, const Touch& touch) {
  ++tick.world.contacts;
  const Effect effect = tick.stage.rules[contact.rule].row.effect;
  Detail& detail = tick.tell(static_cast<EventKind>(effect), contact.who(), touch.time);
  detail.other_kind = tick.instance(contact.other()).kind;
  detail.who_at = position_at(tick, contact.who(), touch.time) + tick.world.camera;
  detail.other_at = position_at(tick, contact.other(), touch.time) + tick.world.camera;
  detail.who_hitbox = touch.who_hitbox;
  detail.other_hitbox = touch.other_hitbox;

  Event& event = tick.scratch.events.list.back();
  event.other = tick.instance(contact.other()).key;
  event.row = contact.rule;
  return detail;
}

bool apply_effect(const Tick& tick, const Contact& contact, const Touch& touch) {
  const Effect effect = tick.stage.rules[contact.rule].row.effect;
  if (effect == Effect::damage) return exchange_damage(tick, contact, touch);

  tell_contact(tick, contact, touch);
  if (effect == Effect::graze) graze(tick, contact);
  if (effect == Effect::collect) {
    tick.world.score += tick.kind(contact.other()).parts.score;
    remove(tick, contact.other());
    tick.scratch.collected.push_back(contact);
  }
  return true;
}

bool strike_with(const Tick& tick, Slot attacker, Slot target, std::size_t hitbox) {
  const Actor* actor = tick.actor(attacker);
  const bool piercing = actor != nullptr && tick.holds(actor->boosts.pierce);
  const double damage =
      tick.kind(attacker).parts.damage * (piercing ? actor->boosts.pierce.factor : 1);
  return hurt(tick, target, damage * hitbox_numbered(tick.kind(target).parts, hitbox).vulnerability,
              piercing);
}

void give_gifts(const Tick& tick) {
  // Copies are made last, so that they have the tick's other gifts too.
  for (const bool copying : {false, true}) {
    for (const Contact& contact : tick.scratch.collected) {
      const Kind& pickup = tick.kind(contact.other());
      for (std::size_t i = 0; i < pickup.gifts.size(); ++i) {
        const Gift& gift = pickup.parts.gives[i];
        if ((gift.power == Power::multiply) != copying) continue;

        const Key salt = mix(tick.instance(contact.other()).key, i);
        give(tick, gift, pickup.gifts[i], contact.who(), salt, {pickup, "gives"});
      }
    }
  }
  tick.scratch.collected.clear();
}

}  // namespace kasuri
