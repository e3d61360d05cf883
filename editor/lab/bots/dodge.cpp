// A beam search over moves. Threats are taken to fly straight, and to spin evenly, within each
// stride.

#include "editor/lab/bots/dodge.hpp"

#include <algorithm>
#include <cmath>

#include "shared/geometry/angle.hpp"

namespace kasuri::bots {
namespace {

constexpr double hit_cost = 6000;
constexpr double closeness_cost = 10;    ///< For a tick spent right beside a threat.
constexpr double straying_cost = 0.012;  ///< For a tick spent a pixel from the wish.
constexpr double cornered_cost = 0.1;    ///< For a tick spent a pixel into the view's rim.
constexpr double rim = 20;
constexpr double late_cost = 60;  ///< For a pixel by which a ball would be missed.

/// The search keeps the best way to each part of the pilot's reach, and this many besides.
constexpr std::size_t favourites = 8;
constexpr double parts_across_reach = 2.5;

struct Way {
  Places at;
  double cost = 0;
  std::array<Vec2, 2> first_moves;
};

struct Stride {
  int ticks = 0;
  int ends = 0;  ///< In ticks from now.
};

/// For any shapes. It looks along the way in steps that are shorter than the gap, which is much
/// quicker than closest_approach(), and near enough for a plan.
double sampled_clearance(const Threat& threat, Vec2 from, Vec2 motion) {
  const Shape own = threat.hitbox != nullptr ? *threat.hitbox : Shape();
  const auto gap_at = [&](double time) {
    return gap_between(own.moved(from + motion * time), threat.motion.of(threat.shape, time))
        .distance;
  };

  const double speed = length(motion - threat.motion.by) + threat.swing;
  double gap = gap_at(0);
  double least = gap;
  for (double time = 0; time < 1 && gap - speed * (1 - time) < std::min(least, threat_margin);) {
    // Once they have met, all that matters is how deep they end.
    time = least < 0 ? 1 : std::min(time + std::max(0.8 * gap, 1.5) / speed, 1.0);
    gap = gap_at(time);
    least = std::min(least, gap);
  }
  return least;
}

/// How near a pilot comes to a threat while it moves by `motion`.
double clearance(const Threat& threat, Vec2 from, Vec2 motion) {
  if (threat.hitbox != nullptr || !threat.shape.is_upright() || threat.swing > 0) {
    const Rect way = Rect{from, from}.united({from + motion, from + motion});
    return way.grown(threat_margin).overlaps(threat.swept) ? sampled_clearance(threat, from, motion)
                                                           : threat_margin;
  }

  const Vec2 relative = motion - threat.motion.by;
  if (!threat.shape.is_circle()) {
    return closest_approach(Shape::circle(from, 0), threat.shape, relative).distance;
  }

  const Vec2 apart = from - threat.shape.center;
  const double squared = dot(relative, relative);
  const double time = squared == 0 ? 0 : std::clamp(-dot(apart, relative) / squared, 0.0, 1.0);
  return length(apart + relative * time) - threat.shape.radius;
}

double danger_of(const std::vector<Threat>& threats, const Places& from, const Places& to,
                 Stride stride) {
  // What lies further ahead is less sure, and leaves time to think again.
  const double doubt = 0.3 + 0.02 * stride.ends;
  const double urgency = 1 / (1 + stride.ends / 12.0);

  double cost = 0;
  for (const Threat& threat : threats) {
    const double gap = clearance(threat, from[threat.pilot], to[threat.pilot] - from[threat.pilot]);
    if (gap >= threat_margin) continue;

    const double closeness = 1 - std::max(gap, 0.0) / threat_margin;
    cost += threat.weight * closeness_cost * stride.ticks * closeness * closeness;
    if (gap < doubt) cost += threat.weight * hit_cost * urgency * (gap < 0 ? 1 - gap / 32 : 0.2);
  }
  return cost;
}

double lateness_of(const Catch& ball, const Pilot& bar, const Places& from, const Places& to,
                   Stride stride) {
  const int begins = stride.ends - stride.ticks;
  if (ball.ticks <= begins) return 0;

  const double share = std::min(1.0, static_cast<double>(ball.ticks - begins) / stride.ticks);
  const double at = along(lerp(from[ball.pilot], to[ball.pilot], share), ball.axis);
  const double spare = 0.8 * along(bar.speed, ball.axis) * std::max(0, ball.ticks - stride.ends);
  return late_cost * std::clamp(std::abs(at - ball.landing) - ball.tolerance - spare, 0.0, 40.0);
}

double discontent_of(const Wish& wish, const std::vector<Pilot>& pilots, const Places& at,
                     Stride stride) {
  double cost = 0;
  for (std::size_t axis = 0; axis < wish.spots.size(); ++axis) {
    const std::optional<Spot>& spot = wish.spots[axis];
    if (!spot) continue;

    const double here = along(at[spot->pilot], axis);
    const Rect& range = pilots[spot->pilot].range;
    const double room = std::min(here - along(range.min, axis), along(range.max, axis) - here);
    cost +=
        straying_cost * std::abs(here - spot->at) + cornered_cost * std::max(0.0, rim - room) / rim;
  }
  return cost * stride.ticks;
}

Places places_after(const std::vector<Pilot>& pilots, Places at, Vec2 move, int ticks) {
  for (std::size_t index = 0; index < pilots.size(); ++index) {
    at[index] = pilots[index].moved(at[index], move, ticks);
  }
  return at;
}

std::vector<Vec2> moves_open_to(const std::vector<Pilot>& pilots, const Skill& skill) {
  Vec2 speed;
  for (const Pilot& pilot : pilots) {
    speed += pilot.speed;
  }

  std::vector<Vec2> moves{{}};
  for (int angle = 0; angle < 360; angle += 45) {
    const Vec2 move = direction(angle);
    if ((move.x != 0 && speed.x == 0) || (move.y != 0 && speed.y == 0)) continue;
    moves.push_back(move);
    if (!skill.keys_only && angle % 90 == 0) moves.push_back(move * 0.4);
  }
  return moves;
}

bool is_safe_to_go_straight(const Wish& wish, const std::vector<Pilot>& pilots,
                            const std::vector<std::vector<Threat>>& threats, const Skill& skill) {
  Places at = places_of(pilots);
  Stride stride;
  for (std::size_t index = 0; index < threats.size(); ++index) {
    stride = {skill.strides[index], stride.ends + skill.strides[index]};
    const Places to =
        places_after(pilots, at, move_towards(wish, pilots, at, stride.ticks), stride.ticks);
    if (danger_of(threats[index], at, to, stride) > 1) return false;
    at = to;
  }
  return true;
}

/// The threats that a way could meet during a stride, whatever its move.
void gather_near(std::vector<Threat>& near, const std::vector<Threat>& threats,
                 const std::vector<Pilot>& pilots, const Places& at, int ticks) {
  near.clear();
  for (const Threat& threat : threats) {
    const Rect roam = Rect::around(at[threat.pilot], pilots[threat.pilot].speed * ticks);
    if (roam.grown(threat_margin).overlaps(threat.swept)) near.push_back(threat);
  }
}

/// Keeping only the cheapest ways would crowd them in one place, and miss a way round a wall.
void keep_spread(std::vector<Way>& kept, std::vector<Way>& ways, std::size_t pilot, double reach) {
  std::ranges::stable_sort(ways, {}, &Way::cost);
  const double part = reach / parts_across_reach;

  kept.clear();
  for (const Way& way : ways) {
    const double apart = kept.size() < favourites ? std::min(part, 3.0) : part;
    const bool crowded = std::ranges::any_of(kept, [&](const Way& other) {
      const Vec2 between = other.at[pilot] - way.at[pilot];
      return dot(between, between) <= apart * apart;
    });
    if (!crowded) kept.push_back(way);
  }
}

}  // namespace

Places places_of(const std::vector<Pilot>& pilots) {
  Places places;
  std::ranges::transform(pilots, places.begin(), &Pilot::at);
  return places;
}

Vec2 move_towards(const Wish& wish, const std::vector<Pilot>& pilots, const Places& from,
                  int ticks) {
  std::array<double, 2> move{};
  for (std::size_t axis = 0; axis < move.size(); ++axis) {
    const std::optional<Spot>& spot = wish.spots[axis];
    const double stride = spot ? along(pilots[spot->pilot].speed, axis) * ticks : 0;
    if (stride > 0)
      move[axis] = std::clamp((spot->at - along(from[spot->pilot], axis)) / stride, -1.0, 1.0);
  }

  // A ball does not wait, so its axis has the first claim on the stick.
  if (wish.ball) {
    const double rest = std::sqrt(1 - move[wish.ball->axis] * move[wish.ball->axis]);
    move[1 - wish.ball->axis] = std::clamp(move[1 - wish.ball->axis], -rest, rest);
  }
  const Vec2 both{move[0], move[1]};
  return length(both) > 1 ? with_length(both, 1) : both;
}

bool is_hit_despite(const std::vector<Vec2>& moves, const std::vector<Pilot>& pilots,
                    const std::vector<std::vector<Threat>>& threats, const Skill& skill) {
  Places at = places_of(pilots);
  for (std::size_t stride = 0; stride < moves.size(); ++stride) {
    const Places to = places_after(pilots, at, moves[stride], skill.strides[stride]);
    const auto hits = [&](const Threat& threat) {
      const Vec2 from = at[threat.pilot];
      return threat.weight >= 1 && clearance(threat, from, to[threat.pilot] - from) < 0;
    };
    if (std::ranges::any_of(threats[stride], hits)) return true;
    at = to;
  }
  return false;
}

bool is_hemmed_in(const std::vector<Pilot>& pilots,
                  const std::vector<std::vector<Threat>>& threats) {
  constexpr double near = 24;
  constexpr int crowd = 2;
  const auto is_near = [&](const Threat& threat) {
    return threat.weight >= 1 && threat.shape.is_circle() &&
           threat.swept.grown(near).contains(pilots[threat.pilot].at);
  };
  return std::ranges::count_if(threats.front(), is_near) >= crowd;
}

std::vector<Vec2> plan_dodge(const Wish& wish, const std::vector<Pilot>& pilots,
                             const std::vector<std::vector<Threat>>& threats, const Skill& skill) {
  if (is_safe_to_go_straight(wish, pilots, threats, skill)) return {};

  const auto freest = std::ranges::max_element(
      pilots, {}, [](const Pilot& pilot) { return std::min(pilot.speed.x, pilot.speed.y); });
  const auto leader = static_cast<std::size_t>(freest - pilots.begin());
  std::vector<Vec2> moves = moves_open_to(pilots, skill);
  if (!skill.keys_only) moves.emplace_back();

  std::vector<Way> kept{{places_of(pilots), 0, {}}};
  std::vector<Way> ways;
  std::vector<Threat> near;
  Stride stride;
  for (std::size_t index = 0; index < threats.size(); ++index) {
    stride = {skill.strides[index], stride.ends + skill.strides[index]};
    ways.clear();
    for (const Way& way : kept) {
      gather_near(near, threats[index], pilots, way.at, stride.ticks);
      if (!skill.keys_only) moves.back() = move_towards(wish, pilots, way.at, stride.ticks);

      for (const Vec2 move : moves) {
        Way next = way;
        next.at = places_after(pilots, way.at, move, stride.ticks);
        next.cost +=
            danger_of(near, way.at, next.at, stride) + discontent_of(wish, pilots, next.at, stride);
        if (wish.ball)
          next.cost += lateness_of(*wish.ball, pilots[wish.ball->pilot], way.at, next.at, stride);
        if (index < next.first_moves.size()) next.first_moves[index] = move;
        ways.push_back(next);
      }
    }
    keep_spread(kept, ways, leader, std::max(freest->speed.x, freest->speed.y) * stride.ends);
  }

  const auto& first = kept.front().first_moves;
  return {first.begin(), first.begin() + static_cast<std::ptrdiff_t>(skill.strides_kept)};
}

}  // namespace kasuri::bots
