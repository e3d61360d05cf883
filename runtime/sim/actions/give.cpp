#include <algorithm>

#include "runtime/sim/actions/actions.hpp"
#include "runtime/sim/motion/edges.hpp"
#include "runtime/sim/state/work.hpp"
#include "runtime/sim/weapons/weapons.hpp"

namespace kasuri {

namespace {

/// Gifts of width and speed multiply each other, up to this factor either way.
constexpr double most_boost = 3;

float stacked(float factor, double amount) {
  return static_cast<float>(std::clamp(factor * amount, 1 / most_boost, most_boost));
}

void boost(const Tick& tick, Slot receiver, const Gift& gift, GunRange guns) {
  Actor& actor = *tick.actor(receiver);
  Boost& boost = actor.boosts.*boost_of(gift.power);
  boost.until = gift.ticks ? tick.world.tick + *gift.ticks : for_ever;

  if (gift.power == Power::weapon) {
    actor.guns.given = guns;
    actor.since.armed = tick.world.tick;
    reset_guns(tick, actor);
  } else if (gift.power == Power::width) {
    boost.factor = stacked(boost.factor, gift.amount);
    keep_in_view(tick, receiver);
  } else if (gift.power == Power::speed) {
    const float factor = stacked(boost.factor, gift.amount);
    actor.velocity = within_speed_limit(actor.velocity * (factor / boost.factor));
    boost.factor = factor;
  } else if (gift.power == Power::pierce) {
    boost.factor = static_cast<float>(std::max(gift.amount, 0.0));
  }
}

}  // namespace

void give(const Tick& tick, const Gift& gift, const GiftLink& link, Slot collector, Key salt,
          Asker asker) {
  if (gift.power == Power::life) {
    add_lives(tick, static_cast<int>(gift.amount));
    return;
  }

  const auto give_to = [&](Slot receiver) {
    if (tick.actor(receiver) == nullptr || !tick.instance(receiver).alive) return;

    if (gift.power == Power::health) {
      heal(tick, receiver, gift.amount);
    } else if (gift.power == Power::multiply) {
      multiply(tick, receiver, static_cast<int>(gift.amount), salt, asker);
    } else {
      boost(tick, receiver, gift, link.guns);
    }
  };

  const bool for_balls =
      gift.power == Power::multiply || gift.power == Power::speed || gift.power == Power::pierce;
  if (gift.to.empty() && !for_balls) {
    give_to(collector);
    return;
  }

  for (const Pool& pool : tick.state.pools) {
    if (!afford(tick, asker, steps::filing * pool.actors.size())) return;
  }
  for_each_actor(tick, [&](Slot slot, const Actor& /*actor*/, const Kind& kind) {
    if (gift.to.empty() ? kind.is_ball : slot.pool == link.to) give_to(slot);
  });
}

}  // namespace kasuri
