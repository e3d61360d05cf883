#include "editor/lab/bots/catcher.hpp"

#include <algorithm>
#include <cmath>

#include "editor/lab/bots/ball_aim.hpp"
#include "runtime/sim/probe.hpp"

namespace kasuri::bots {
namespace {

constexpr int longest_forecast = 300;

/// How long a forecast goes on after its first landing, for other balls.
constexpr int forecast_tail = 40;

/// It aims this long before a landing: late enough to be sure, and early enough to get there.
constexpr int aiming_lead = 24;
constexpr std::size_t most_balls_to_aim = 3;

/// With no more ticks than this to spare, a ball comes before all else.
constexpr double least_slack = 24;

/// Where the handiest good pickup comes down, of those that leave time for the ball.
std::optional<double> pickup_landing(const Stage& stage, const World& world, const Pilot& bar,
                                     const Lane& lane, const std::optional<Catch>& ball) {
  const double speed = along(bar.speed, lane.axis);
  const double here = along(bar.at, lane.axis);
  std::optional<Landing> best;

  const CategoryMask pickups = stage.met_by(bar.kind->hitbox_categories, Effect::collect);
  for_each_body(stage, world, {stage.owners_of(pickups)}, [&](const Body& pickup) {
    const Kind& kind = stage.kinds[pickup.kind];
    const Flight flight{0, pickup.in_view, pickup.motion, kind.reach};
    const std::optional<Landing> landing = plain_landing(lane, flight, 0, stage.view);
    if (!landing || is_unwelcome(stage, kind) || (best && best->tick <= landing->tick)) return;

    const double going = std::max(0.0, std::abs(landing->at - here) - lane.half) / speed;
    const double back = ball ? std::abs(landing->at - ball->aim) / speed : 0;
    if (going <= landing->tick && (!ball || landing->tick + back + 10 < ball->ticks))
      best = landing;
  });
  return best ? std::optional(best->at) : std::nullopt;
}

/// A look ahead must not be stopped by the loss of a ship or a ball.
void make_lasting(const Stage& stage, World& world) {
  world.lives += 9;
  shelter(stage, world, world.tick + 60 * ticks_per_second);
}

}  // namespace

bool Catcher::forecast_holds(int tick) const {
  if (sightings_.empty() || (!landings_.empty() && landings_.front().tick <= tick)) return false;

  const auto since = static_cast<std::size_t>(tick - sightings_.front().tick);
  if (since >= sightings_.size() || (landings_.empty() && since > longest_forecast / 2))
    return false;
  return std::ranges::equal(sightings_[since].flights, flights_,
                            [](const Flight& a, const Flight& b) {
                              return a.key == b.key && length(a.at - b.at) < 0.01;
                            });
}

void Catcher::forecast(const Stage& stage, const World& world, const Lane& lane) {
  ahead_ = world;
  make_lasting(stage, ahead_);
  sightings_.clear();
  landings_.clear();

  int last_tick = world.tick + longest_forecast;
  while (ahead_.tick < last_tick && !ahead_.over()) {
    Sighting& sighting = sightings_.emplace_back(Sighting{ahead_.tick, {}});
    gather_flights(sighting.flights, stage, ahead_, lane);
    for (const Flight& flight : sighting.flights) {
      const std::optional<Landing> landing = imminent_landing(lane, flight, ahead_.tick);
      if (!landing || std::ranges::count(landings_, flight.key, &Landing::key) > 0) continue;

      landings_.push_back(*landing);
      last_tick = std::min(last_tick, landing->tick + forecast_tail);
    }
    if (landings_.size() >= flights_.size()) break;
    stepper_.step(stage, ahead_);
  }
}

void Catcher::guess(const Stage& stage, int tick, const Lane& lane, const Skill& skill) {
  sightings_.push_back({tick, flights_});
  while (sightings_.size() > 1 && sightings_[1].tick <= tick - skill.reaction) {
    sightings_.pop_front();
  }

  landings_.clear();
  for (const Flight& flight : sightings_.front().flights) {
    std::optional<Landing> landing =
        plain_landing(lane, flight, sightings_.front().tick, stage.view);
    if (!landing || landing->tick <= tick) continue;

    if (tick > misjudged_until_) misjudged_ = dice_.error();
    misjudged_until_ = std::max(misjudged_until_, std::min(landing->tick, tick + 20));
    landing->at += misjudged_ * skill.ball_error * length(flight.velocity);
    landings_.push_back(*landing);
  }
  std::ranges::stable_sort(landings_, {}, &Landing::tick);
}

double Catcher::aim_at(const Landing& landing, const Stage& stage, const World& world,
                       const Pilot& bar, const Lane& lane, const Skill& skill) {
  const int ticks = landing.tick - world.tick;
  if (!skill.foresight || ticks > aiming_lead || flights_.size() > most_balls_to_aim) {
    return landing.at - lane.middle;
  }
  if (aimed_ && aimed_->key == landing.key && aimed_->tick == landing.tick &&
      std::abs(aimed_->at - landing.at) < 0.1) {
    return stand_;
  }

  ahead_ = world;
  make_lasting(stage, ahead_);
  while (ahead_.tick < landing.tick - landing.lead - 1 && !ahead_.over()) {
    stepper_.step(stage, ahead_);
  }
  aimed_ = landing;
  stand_ = best_stand(stage, ahead_, bar, lane, landing, ticks - landing.lead, dice_);
  return stand_;
}

void Catcher::choose(Wish& wish, const Stage& stage, const World& world, const Pilot& bar,
                     std::size_t index, const Lane& lane, const Skill& skill) {
  const double speed = along(bar.speed, lane.axis);
  const double here = along(bar.at, lane.axis);
  const bool resting = gather_flights(flights_, stage, world, lane);
  if (!resting || !flights_.empty()) {
    serve_.reset();
  } else if (!serve_) {
    serve_ = Serving{world.tick + skill.reaction + static_cast<int>(dice_.between(12, 40)),
                     along(stage.view, lane.axis) * dice_.between(0.2, 0.8)};
  }
  if (speed == 0) return;

  if (!skill.foresight) {
    guess(stage, world.tick, lane, skill);
  } else if (!forecast_holds(world.tick)) {
    forecast(stage, world, lane);
  }

  // The first ball that it can get to; else the first, in hope.
  auto next = std::ranges::find_if(landings_, [&](const Landing& landing) {
    return std::abs(landing.at - lane.middle - here) - lane.half <=
           speed * (landing.tick - world.tick);
  });
  if (next == landings_.end()) next = landings_.begin();
  if (next != landings_.end()) {
    wish.ball = Catch{index,
                      lane.axis,
                      next->at - lane.middle,
                      std::max(0.0, lane.half - std::abs(next->drift) - 2),
                      aim_at(*next, stage, world, bar, lane, skill),
                      next->tick - world.tick};
  }

  std::optional<Spot>& spot = wish.spots[lane.axis];
  const bool pressing =
      wish.ball && wish.ball->ticks - std::abs(wish.ball->aim - here) / speed <= least_slack;
  if (const std::optional<double> pickup = pickup_landing(stage, world, bar, lane, wish.ball)) {
    spot = Spot{index, *pickup};
  } else if (wish.ball && (pressing || !spot)) {
    spot = Spot{index, wish.ball->aim};
  } else if (!spot && serve_) {
    spot = Spot{index, serve_->from};
  } else if (!spot && !flights_.empty()) {
    // Halfway between the ball and the middle is near to wherever it comes down.
    spot = Spot{index, along(flights_.front().at + stage.view / 2, lane.axis) / 2};
  }
}

}  // namespace kasuri::bots
