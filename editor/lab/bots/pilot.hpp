#pragma once

#include <cstdint>
#include <vector>

#include "runtime/sim/body.hpp"

// Bots think within the view, as the simulation does, so that scrolling needs no thought.

namespace kasuri::bots {

/// What sets one bot apart from another.
struct Skill {
  bool foresight = true;   ///< It plays the simulation ahead; else it takes all to fly straight.
  int reaction = 0;        ///< Ticks before it notices something new.
  double blur = 0;         ///< How far it misjudges where a thing is, in pixels.
  double oversight = 0;    ///< The share of threats that it overlooks at any moment.
  double ball_error = 0;   ///< How far it misjudges a landing, in ticks of the ball's flight.
  double nerve = 1;        ///< The share of hits that it sees coming at which it thinks of a bomb.
  bool keys_only = false;  ///< It moves at full speed in one of eight directions, or not at all.
  std::vector<int> strides;      ///< The ticks of each move of a plan.
  std::size_t strides_kept = 1;  ///< How many of them it plays before it plans again.
};

/// A bot's own randomness, which has no part in the simulation's.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(seed) {}

  double between(double low, double high);

  /// Bell-shaped about 0, with a deviation of 1.
  double error();

 private:
  std::uint64_t state_;
};

/// Something that the player controls.
struct Pilot {
  Key key = 0;
  const Kind* kind = nullptr;
  Vec2 at;
  Vec2 speed;  ///< Along each axis; 0 where it cannot move.
  Rect range;  ///< Where its centre can be.
  Pose pose;   ///< With its centre at the origin.
  GunRange given_guns;
  int grace = 0;      ///< The ticks for which nothing can hurt it yet.
  double charge = 0;  ///< As in Body.

  Vec2 moved(Vec2 from, Vec2 move, int ticks) const;
};

/// All obey the same input, so a bot minds only this many.
constexpr std::size_t most_pilots = 2;

/// One of each category, so that a hybrid gives its ship and its bar. If that leaves room, also a
/// bar that guards the opposite side.
std::vector<Pilot> pilots_of(const Stage& stage, const World& world);

/// 0 is x, and 1 is y.
inline double along(Vec2 v, std::size_t axis) {
  return axis == 0 ? v.x : v.y;
}

/// Whether a pickup does the player harm, as one that narrows the bar does.
bool is_unwelcome(const Stage& stage, const Kind& pickup);

/// The guns that the player's buttons fire: a pilot's own or given ones, and its children's.
std::vector<const Gun*> guns_of(const Stage& stage, const Pilot& pilot);

}  // namespace kasuri::bots
