#include "editor/lab/bots/ball_aim.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "runtime/sim/probe.hpp"
#include "runtime/sim/step.hpp"

namespace kasuri::bots {
namespace {

constexpr int stands_tried = 9;
constexpr int longest_flight = 420;

/// When no stand hits anything at once, it looks this many landings further.
constexpr int landings_ahead = 3;

/// The health that stands between the player and a win.
double health_to_clear(const Stage& stage, const World& world) {
  double health = 0;
  for_each_body(stage, world, {stage.win_clear}, [&](const Body& body) {
    if (stage.kinds[body.kind].parts.required) health += body.health;
  });
  return health;
}

/// Plays out what follows from one stand or another.
class Rehearsal {
 public:
  Rehearsal(const Stage& stage, const World& before, const Pilot& bar, const Lane& lane, Dice& dice)
      : stage_(stage), before_(before), bar_(bar), lane_(lane), dice_(dice) {}

  /// Where the bar's centre is when a ball lands at a share of its face, from -1 to 1.
  double stand_for(const Landing& landing, double share) const {
    const double safe = std::max(0.0, lane_.half - std::abs(landing.drift) - 2);
    return std::clamp(landing.at - lane_.middle - share * safe, along(bar_.range.min, lane_.axis),
                      along(bar_.range.max, lane_.axis));
  }

  /// Harm done for the time that it takes; negative if the ball is lost.
  double worth(Landing landing, double stand, int landings) {
    world_ = before_;
    const double health = health_to_clear(stage_, world_);
    for (int played = 0; played < landings; ++played) {
      const std::optional<Landing> next = fly(landing.key, stand);
      const int ticks = world_.tick - before_.tick;
      if (world_.outcome == Outcome::won) return 1000.0 / ticks;
      if (!has_body(world_, landing.key)) return -1;

      const double way = next ? std::abs(next->at - stand) - lane_.half : 0;
      if (next && way > 0.8 * along(bar_.speed, lane_.axis) * (next->tick - landing.tick))
        return -0.5;

      const double harm = health - health_to_clear(stage_, world_);
      if (harm > 0 || !next) return std::max(harm, 0.0) / (ticks + 60);
      landing = *next;
      stand = stand_for(landing, dice_.between(-1, 1));
    }
    return 0;
  }

 private:
  /// Puts the bar at a stand, and plays until the ball is about to land again.
  std::optional<Landing> fly(Key ball, double stand) {
    move_bodies(stage_, world_, category_bit(bar_.kind->category), [&](const Body& body) {
      Vec2 at = body.in_view;
      if (body.key == bar_.key) (lane_.axis == 0 ? at.x : at.y) = stand;
      return at;
    });

    bool has_left = lane_.drop == 0;
    for (int tick = 0; tick < longest_flight && !world_.over(); ++tick) {
      Input input;
      input.fire = gather_flights(flights_, stage_, world_, lane_);
      const auto flight = std::ranges::find(flights_, ball, &Flight::key);
      if (flight == flights_.end() && !input.fire) break;

      has_left |= flight != flights_.end() && flight->height(lane_) > 0 &&
                  lane_.depth(flight->velocity) < 0;
      if (flight != flights_.end() && tick > 2 && has_left) {
        if (const auto landing = imminent_landing(lane_, *flight, world_.tick)) return landing;
      }
      stepper_.step(stage_, world_, input);
    }
    return std::nullopt;
  }

  const Stage& stage_;
  const World& before_;
  const Pilot& bar_;
  const Lane& lane_;
  Dice& dice_;
  World world_;
  Stepper stepper_;
  std::vector<Flight> flights_;
};

}  // namespace

double best_stand(const Stage& stage, const World& before, const Pilot& bar, const Lane& lane,
                  const Landing& landing, int ticks, Dice& dice) {
  Rehearsal rehearsal(stage, before, bar, lane, dice);
  const double reach = along(bar.speed, lane.axis) * (ticks - 2);
  const bool anything_to_hit = health_to_clear(stage, before) > 0;

  double best = rehearsal.stand_for(landing, 0);
  double most = -std::numeric_limits<double>::infinity();
  for (const int landings : {1, landings_ahead}) {
    for (int index = 0; index < stands_tried; ++index) {
      const double share = 2 * (index + dice.between(0, 1)) / stands_tried - 1;
      const double stand = rehearsal.stand_for(landing, share);
      if (std::abs(stand - along(bar.at, lane.axis)) > reach) continue;

      // Chance breaks ties, so that it does not go round the same loop for ever. The rehearsal
      // draws too, and two draws in one expression would come in the compiler's own order.
      double worth = rehearsal.worth(landing, stand, landings);
      worth += dice.between(0, 1e-6);
      if (worth > most) {
        most = worth;
        best = stand;
      }
    }
    if (most > 1e-5 || !anything_to_hit) break;
  }
  return best;
}

}  // namespace kasuri::bots
