#include "runtime/sim/gifts.hpp"

#include <cmath>

#include "runtime/sim/roster.hpp"
#include "runtime/sim/weapons.hpp"
#include "runtime/sim/work.hpp"
#include "shared/geometry/angle.hpp"

namespace kasuri {

namespace {

/// Gifts of width and speed multiply each other, up to this factor either way.
constexpr double most_boost = 3;
constexpr double degrees_between_copies = 25;
constexpr int most_lives = 1'000'000;

float stacked(float factor, double amount) {
  return static_cast<float>(std::clamp(factor * amount, 1 / most_boost, most_boost));
}

/// A ball that goes straight across, or straight up and down, may do so for ever.
double copy_turn(Vec2 velocity, double turn) {
  constexpr double least_slant = 5;
  const double past_axis = std::fmod(wrap_degrees(angle_of(velocity) + turn + least_slant), 90);
  return past_axis < 2 * least_slant ? turn - std::copysign(2 * least_slant, turn) : turn;
}

void make_copies(const Tick& tick, Slot slot, const Kind& pickup, Key salt, int count) {
  const Facts& facts = tick.facts(slot);
  const Place source = place_in_type(pickup, "gives");

  for (int i = 0; i < count; ++i) {
    Actor actor = *tick.actor(slot);
    if (actor.serving && tick.kind(slot).parts.serve) {
      actor.velocity = direction(0) * (tick.kind(slot).parts.serve->speed * actor.speed.factor);
    }
    actor.rig = actor.option = no_index;
    actor.holder = 0;
    actor.lifetime_since = tick.world.tick;
    actor.swayed = {};
    actor.resting = actor.serving = false;

    // To either side in turn, and further out with each two.
    const int turns = i / 2 + 1;
    actor.velocity =
        rotated(actor.velocity,
                copy_turn(actor.velocity, degrees_between_copies * (i % 2 == 0 ? turns : -turns)));
    const Key key = key_for(mix(facts.key, salt), Purpose::copy, static_cast<std::uint64_t>(i));
    if (!spawn(tick, {key, facts.kind, no_index, tick.at(slot), actor.velocity}, &actor, source))
      return;
  }
}

void give_to(const Tick& tick, Slot receiver, Slot pickup, std::size_t index) {
  const Kind& kind = tick.kind(pickup);
  const Gift& gift = kind.parts.gives[index];
  Facts& facts = tick.facts(receiver);
  Actor* actor = tick.actor(receiver);
  if (actor == nullptr || !facts.alive) return;

  const std::int32_t until = gift.ticks ? tick.world.tick + *gift.ticks : for_ever;
  switch (gift.power) {
    case Power::life:
      break;
    case Power::health: {
      const double most = full_health(tick.stage, facts);
      facts.health =
          static_cast<float>(std::clamp<double>(changed_health(facts.health, gift.amount),
                                                std::min({1.0, most, double{facts.health}}), most));
      break;
    }
    case Power::weapon:
      actor->given_guns = kind.gifts[index].guns;
      actor->weapon = {1, until};
      actor->armed_since = tick.world.tick;
      reset_guns(tick, *actor);
      break;
    case Power::width:
      actor->width = {stacked(actor->width.factor, gift.amount), until};
      break;
    case Power::sticky:
      actor->sticky = {1, until};
      break;
    case Power::multiply:
      make_copies(tick, receiver, kind, mix(tick.facts(pickup).key, index),
                  static_cast<int>(gift.amount));
      break;
    case Power::speed: {
      const float factor = stacked(actor->speed.factor, gift.amount);
      actor->velocity = within_speed_limit(actor->velocity * (factor / actor->speed.factor));
      actor->speed = {factor, until};
      break;
    }
    case Power::pierce:
      actor->pierce = {static_cast<float>(std::max(gift.amount, 0.0)), until};
      break;
  }
}

void give(const Tick& tick, Slot collector, Slot pickup, std::size_t index) {
  const Gift& gift = tick.kind(pickup).parts.gives[index];
  const std::uint32_t to = tick.kind(pickup).gifts[index].to;
  if (gift.power == Power::life) {
    tick.world.lives = std::clamp(tick.world.lives + static_cast<int>(gift.amount), 1, most_lives);
    return;
  }

  const bool for_balls =
      gift.power == Power::multiply || gift.power == Power::speed || gift.power == Power::pierce;
  if (gift.to.empty() && !for_balls) {
    give_to(tick, collector, pickup, index);
    return;
  }

  for (const Pool& pool : tick.world.pools) {
    if (!afford(tick, tick.kind(pickup), "gives", steps::filing * pool.actors.size())) return;
  }
  for_each_actor(tick, [&](Slot slot, const Actor& /*actor*/, const Kind& kind) {
    if (gift.to.empty() ? kind.is_ball : slot.pool == to) give_to(tick, slot, pickup, index);
  });
}

}  // namespace

void give_gifts(const Tick& tick) {
  // Copies are made last, so that they have the tick's other gifts too.
  for (const bool copying : {false, true}) {
    for (const Contact& contact : tick.scratch.collected) {
      const std::vector<Gift>& gifts = tick.kind(contact.other()).parts.gives;
      for (std::size_t i = 0; i < gifts.size(); ++i) {
        if ((gifts[i].power == Power::multiply) == copying)
          give(tick, contact.who(), contact.other(), i);
      }
    }
  }
  tick.scratch.collected.clear();
}

}  // namespace kasuri
