#include "editor/lab/bots/lane.hpp"

#include <algorithm>
#include <cmath>

namespace kasuri::bots {
namespace {

double drop_of(const Lane& lane, const Pilot& pilot, CategoryMask faces, Rect bounds) {
  const Vec2 inward = lane.axis == 0 ? Vec2{0, lane.side} : Vec2{lane.side, 0};
  const double deep = along(bounds.size(), 1 - lane.axis);
  const Shape plumb = Shape::circle(bounds.center() - inward * (deep / 2 + 1), 1);

  double drop = deep;
  bool is_level = true;
  for (const Collider& collider : pilot.kind->colliders(pilot.pose)) {
    if (!collider.is_in(faces)) continue;

    is_level &= collider.shape.is_upright();
    if (const auto impact = first_contact(plumb, collider.shape, inward * deep)) {
      drop = std::min(drop, impact->time * deep);
    }
  }
  return is_level && pilot.kind->parts.spin == 0 ? 0 : drop;
}

/// With `tick` as that on which the ball was seen, and `at` as where it comes down.
Landing landing_of(const Lane& lane, const Flight& flight, int tick, double at) {
  const double height = flight.height(lane);
  const double fall = lane.depth(flight.velocity);
  const auto ticks_for = [fall](double way) {
    return static_cast<int>(std::clamp(way / fall, 0.0, 1e6));
  };
  const int ticks = ticks_for(height + lane.drop);
  return {flight.key, tick + 1 + ticks, at,
          along(flight.velocity, lane.axis) * (1 + lane.drop / fall), ticks - ticks_for(height)};
}

}  // namespace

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
  if (pilot.kind->turned && pilot.kind->parts.spin != 0)
    bounds = Rect::around({}, pilot.kind->reach);

  lane.axis = pilot.speed.x == 0 && pilot.speed.y > 0 ? 1 : 0;
  lane.side = along(pilot.at - stage.view / 2, 1 - lane.axis) < 0 ? -1 : 1;
  lane.face = lane.depth(pilot.at) + std::min(lane.depth(bounds->min), lane.depth(bounds->max));
  lane.middle = along(bounds->center(), lane.axis);
  lane.half = along(bounds->size(), lane.axis) / 2;
  lane.drop = drop_of(lane, pilot, faces, *bounds);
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
  // The low end of a tilted bar is as far below its middle as the high end is above it.
  const double height = flight.height(lane);
  const double fall = lane.depth(flight.velocity);
  if (fall <= 0 || height < -0.01 - 2 * lane.drop || height >= fall) return std::nullopt;

  const double drift = along(flight.velocity, lane.axis);
  const double way = height + lane.drop;
  return landing_of(lane, flight, tick, along(flight.at, lane.axis) + drift * way / fall);
}

std::optional<Landing> plain_landing(const Lane& lane, const Flight& flight, int tick, Vec2 view) {
  const double height = flight.height(lane) + lane.drop;
  const double fall = lane.depth(flight.velocity);
  if (fall < 0.01 || height < 0) return std::nullopt;

  // Bouncing between two edges is flying straight through their mirror images.
  const double drift = along(flight.velocity, lane.axis);
  const double margin = along(flight.reach, lane.axis);
  const double span = std::max(1.0, along(view, lane.axis) - 2 * margin);
  const double straight = along(flight.at, lane.axis) - margin + drift * height / fall;
  const double folded = std::abs(straight - 2 * span * std::round(straight / (2 * span)));
  return landing_of(lane, flight, tick, margin + folded);
}

}  // namespace kasuri::bots
