#include "runtime/sim/effects.hpp"

#include "runtime/sim/roster.hpp"
#include "runtime/sim/touch.hpp"

namespace kasuri {

namespace {

constexpr int usual_graze_score = 10;

/// Less than this is what rounding has left of 0, as after three hits of a third.
constexpr float least_health = 5e-5F;

bool is_in_grace(const Tick& tick, Slot slot) {
  const Actor* actor = tick.actor(slot);
  return actor != nullptr && actor->grace_until >= tick.world.tick;
}

bool exchange_damage(const Tick& tick, const Contact& contact, const Touch& touch) {
  const Slot who = contact.who();
  const Slot other = contact.other();
  if (is_in_grace(tick, who) || is_in_grace(tick, other)) return false;

  Detail& detail = tell_contact(tick, contact, touch);
  detail.who_hurt = strike_with(tick, other, who, touch.who_hitbox);
  detail.other_hurt = strike_with(tick, who, other, touch.other_hitbox);
  destroy_if_spent(tick, who, tick.facts(other).key, touch.time);
  destroy_if_spent(tick, other, tick.facts(who).key, touch.time);
  return true;
}

bool graze(const Tick& tick, const Contact& contact, const Touch& touch) {
  World& world = tick.world;
  const Key who = tick.facts(contact.who()).key;
  Facts& other = tick.facts(contact.other());
  if (other.grazed && find_meeting(world.grazed, who, other.key) != nullptr) return false;

  add_meeting(tick, world.grazed, who, other.key).seen = world.tick;
  other.grazed = true;
  ++world.grazes;

  const int own = tick.kind(contact.other()).parts.score;
  world.score +=
      tick.stage.rules[contact.rule].row.score.value_or(own != 0 ? own : usual_graze_score);
  tell_contact(tick, contact, touch);
  return true;
}

}  // namespace

Detail& tell_contact(const Tick& tick, const Contact& contact, const Touch& touch) {
  ++tick.world.contacts;
  const Effect effect = tick.stage.rules[contact.rule].row.effect;
  Detail& detail = tick.tell(static_cast<EventKind>(effect), contact.who(), touch.time);
  detail.other_kind = tick.facts(contact.other()).kind;
  detail.who_at = position_at(tick, contact.who(), touch.time) + tick.world.camera;
  detail.other_at = position_at(tick, contact.other(), touch.time) + tick.world.camera;
  detail.who_hitbox = touch.who_hitbox;
  detail.other_hitbox = touch.other_hitbox;

  Event& event = tick.scratch.events.list.back();
  event.other = tick.facts(contact.other()).key;
  event.row = contact.rule;
  return detail;
}

bool apply_effect(const Tick& tick, const Contact& contact, const Touch& touch) {
  const Effect effect = tick.stage.rules[contact.rule].row.effect;
  if (effect == Effect::damage) return exchange_damage(tick, contact, touch);
  if (effect == Effect::graze) return graze(tick, contact, touch);

  tell_contact(tick, contact, touch);
  if (effect == Effect::collect) {
    tick.world.score += tick.kind(contact.other()).parts.score;
    remove(tick, contact.other());
    tick.scratch.collected.push_back(contact);
  }
  return true;
}

bool hurt(const Tick& tick, Slot slot, double amount, bool piercing) {
  const Parts& parts = tick.kind(slot).parts;
  if (amount <= 0 || parts.invulnerable || (parts.armored && !piercing) ||
      is_in_grace(tick, slot)) {
    return false;
  }

  float& health = tick.facts(slot).health;
  health = changed_health(health, -amount);
  if (health < least_health) health = 0;
  if (Actor* actor = tick.actor(slot)) actor->hurt = tick.world.tick;
  return true;
}

bool strike_with(const Tick& tick, Slot attacker, Slot target, std::size_t hitbox) {
  const Actor* actor = tick.actor(attacker);
  const bool piercing = actor != nullptr && tick.holds(actor->pierce);
  const double damage = tick.kind(attacker).parts.damage * (piercing ? actor->pierce.factor : 1);
  return hurt(tick, target, damage * tick.kind(target).colliders[hitbox].vulnerability, piercing);
}

void destroy_if_spent(const Tick& tick, Slot slot, Key by, double time) {
  const Facts& facts = tick.facts(slot);
  if (facts.health > 0 || !facts.alive) return;

  const Vec2 at = position_at(tick, slot, time);
  Detail& detail = tick.tell(EventKind::destroyed, slot, time);
  detail.who_at = detail.other_at = at + tick.world.camera;
  tick.scratch.events.list.back().other = by;

  tick.world.score += tick.kind(slot).parts.score;
  tick.set_at(slot, at);
  remove(tick, slot);
  tick.scratch.ended.push_back(slot);
}

}  // namespace kasuri
