#include "editor/lab/bots/pilot.hpp"

#include <algorithm>

#include "shared/geometry/hash.hpp"

namespace kasuri::bots {

double Dice::between(double low, double high) {
  state_ = mix(state_, 1);
  return low + (high - low) * unit_interval(state_);
}

double Dice::error() {
  double sum = 0;
  for (int throws = 0; throws < 3; ++throws) {
    sum += between(-1, 1);
  }
  return sum;
}

Vec2 Pilot::moved(Vec2 from, Vec2 move, int ticks) const {
  const Vec2 to = from + scaled(move, speed) * ticks;
  return {std::clamp(to.x, range.min.x, range.max.x), std::clamp(to.y, range.min.y, range.max.y)};
}

std::vector<Pilot> pilots_of(const Stage& stage, const World& world) {
  std::vector<Pilot> pilots;
  for (std::uint32_t category = 0; category < world.pools.size(); ++category) {
    if (!stage.categories[category].controlled || pilots.size() == most_pilots) continue;

    const Pool& pool = world.pools[category];
    const auto actor = std::ranges::find_if(pool.actors, [&](const Actor& each) {
      return stage.kinds[pool.facts[each.index].kind].parts.control.has_value();
    });
    if (actor == pool.actors.end()) continue;

    Pilot pilot;
    pilot.slot = {category, actor->index};
    const Body body = body_at(stage, world, pilot.slot);
    const Control& control = *stage.kinds[body.kind].parts.control;
    pilot.key = body.key;
    pilot.kind = &stage.kinds[body.kind];
    pilot.at = place_in_view(world, pilot.slot);
    pilot.speed = {control.axes == Axes::y ? 0 : control.speed,
                   control.axes == Axes::x ? 0 : control.speed};
    pilot.stretch = body.stretch;
    pilot.grace = std::max(0, actor->grace_until - world.tick);

    const Vec2 half{pilot.kind->half.x * body.stretch, pilot.kind->half.y};
    pilot.range = Rect{pilot.at, pilot.at}.united({half, stage.view - half});
    pilots.push_back(pilot);
  }
  return pilots;
}

bool is_unwelcome(const Kind& pickup) {
  return std::ranges::any_of(pickup.parts.gives, [](const Gift& gift) {
    return (gift.power == Power::width && gift.amount < 1) ||
           (gift.power == Power::speed && gift.amount > 1) || gift.amount < 0;
  });
}

}  // namespace kasuri::bots
