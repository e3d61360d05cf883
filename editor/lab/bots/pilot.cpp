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
  for_each_body(
      stage, world, {stage.categories_that(&Category::controlled)}, [&](const Body& body) {
        const Kind& kind = stage.kinds[body.kind];
        const bool has_one = !pilots.empty() && pilots.back().kind->category == kind.category;
        if (!kind.parts.control || has_one || pilots.size() == most_pilots) return;

        const Control& control = *kind.parts.control;
        const Vec2 half = picture_size(kind.parts, body) * 0.5;
        Pilot& pilot = pilots.emplace_back();
        pilot.key = body.key;
        pilot.kind = &kind;
        pilot.at = body.in_view;
        pilot.speed = {control.axes == Axes::y ? 0 : control.speed,
                       control.axes == Axes::x ? 0 : control.speed};
        pilot.range = Rect{pilot.at, pilot.at}.united({half, stage.view - half});
        pilot.pose = moved_to(body, {});
        pilot.given_guns = body.given_guns;
        pilot.grace = body.grace;
      });
  return pilots;
}

bool is_unwelcome(const Kind& pickup) {
  return std::ranges::any_of(pickup.parts.gives, [](const Gift& gift) {
    return (gift.power == Power::width && gift.amount < 1) ||
           (gift.power == Power::speed && gift.amount > 1) || gift.amount < 0;
  });
}

}  // namespace kasuri::bots
