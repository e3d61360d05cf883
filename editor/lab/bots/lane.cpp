#include "editor/lab/bots/lane.hpp"

#include <algorithm>
#include <cmath>

namespace kasuri::bots {

std::optional<Lane> lane_of(const Stage& stage, const Pilot& pilot) {
  Lane lane;
  CategoryMask faces = 0;
  for (const Rule& rule : stage.rules) {
    if (!rule.row.bounces() || (rule.hits & pilot.kind->hitbox_categories) == 0) continue;
    lane.balls |= category_bit(rule.who);
    faces |= rule.hits;
  }

  std::optional<Rect> bounds;
  for (const Collider& collider : pilot.kind->colliders(pilot.pose)) {
    if (!collider.is_in(faces)) continue;
    const Rect own = collider.shape.bounds();
    bounds = bounds ? bounds->united(own) : own;
  }
  if (!bounds) return std::nullopt;

  lane.axis = pilot.speed.x == 0 && pilot.speed.y > 0 ? 1 : 0;
  lane.side = along(pilot.at - stage.view / 2, 1 - lane.axis) < 0 ? -1 : 1;
  lane.face = lane.depth(pilot.at) + std::min(lane.depth(bounds->min), lane.depth(bounds->max));
  lane.middle = along(bounds->center(), lane.axis);
  lane.half = along(bounds->size(), lane.axis) / 2;
  return lane;
}

bool gather_flights(std::vector<Flight>& flights, const Stage& stage, const World& world,
                    const Lane& lane) {
  bool resting = false;
  flights.clear();
  for_each_body(stage, world, {stage.owners_of(lane.balls)}, [&](const Body& ball) {
    resting |= ball.resting;
    if (!ball.resting)
      flights.push_back({ball.key, ball.in_view, ball.motion, stage.kinds[ball.kind].reach});
  });
  return resting;
}

std::optional<Landing> imminent_landing(const Lane& lane, const Flight& flight, int tick) {
  const double height = flight.height(lane);
  const double fall = lane.depth(flight.velocity);
  if (fall <= 0 || height < -0.01 || height >= fall) return std::nullopt;

  const double drift = along(flight.velocity, lane.axis);
  return Landing{flight.key, tick + 1, along(flight.at, lane.axis) + drift * height / fall, drift};
}

std::optional<Landing> plain_landing(const Lane& lane, const Flight& flight, int tick, Vec2 view) {
  const double height = flight.height(lane);
  const double fall = lane.depth(flight.velocity);
  if (fall < 0.01 || height < 0) return std::nullopt;

  // Bouncing between two edges is flying straight through their mirror images.
  const double drift = along(flight.velocity, lane.axis);
  const double margin = along(flight.reach, lane.axis);
  const double span = std::max(1.0, along(view, lane.axis) - 2 * margin);
  const double straight = along(flight.at, lane.axis) - margin + drift * height / fall;
  const double folded = std::abs(straight - 2 * span * std::round(straight / (2 * span)));
  return Landing{flight.key, tick + 1 + static_cast<int>(height / fall), margin + folded, drift};
}

}  // namespace kasuri::bots
