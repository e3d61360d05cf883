#pragma once

#include <deque>

#include "editor/lab/bots/lane.hpp"
#include "editor/lab/bots/wish.hpp"
#include "runtime/sim/step.hpp"

namespace kasuri::bots {

/// Chooses where a bar should be: under the next ball, or under a pickup when there is time.
class Catcher {
 public:
  explicit Catcher(std::uint64_t seed) : dice_(seed) {}

  /// Sets the wish's ball, and the spot of the bar's axis unless that is set and the ball can wait.
  void choose(Wish& wish, const Stage& stage, const World& world, const Pilot& bar,
              std::size_t index, const Lane& lane, const Skill& skill);

  /// Whether it is not yet ready to launch a resting ball.
  bool holds_serve(int tick) const { return serve_ && tick < serve_->tick; }

 private:
  struct Sighting {
    int tick = 0;
    std::vector<Flight> flights;
  };
  struct Serving {
    int tick = 0;
    double from = 0;
  };

  bool forecast_holds(int tick) const;
  void forecast(const Stage& stage, const World& world, const Lane& lane);
  void guess(const Stage& stage, int tick, const Lane& lane, const Skill& skill);
  double aim_at(const Landing& landing, const Stage& stage, const World& world, const Pilot& bar,
                const Lane& lane, const Skill& skill);

  Dice dice_;
  std::vector<Flight> flights_;
  std::vector<Landing> landings_;  ///< In order of time.
  std::optional<Serving> serve_;

  /// What the simulation foretold, or what a slower eye has seen, for each tick.
  std::deque<Sighting> sightings_;
  World ahead_;
  Stepper stepper_;
  std::optional<Landing> aimed_;
  double stand_ = 0;
  double misjudged_ = 0;
  int misjudged_until_ = 0;
};

}  // namespace kasuri::bots
