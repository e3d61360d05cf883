#pragma once

#include <map>

#include "editor/lab/bots/wish.hpp"

namespace kasuri::bots {

/// Chooses where a ship should be: under a target, or in the way of a pickup.
class Gunner {
 public:
  explicit Gunner(std::uint64_t seed);

  /// Sets the spots of the axes along which the pilot can move.
  void choose(Wish& wish, const Stage& stage, const World& world, const Pilot& pilot,
              std::size_t index);

 private:
  struct Target {
    Key key = 0;
    double health = 0;
    double width = 0;  ///< Half of its hitbox.
    Vec2 stand;        ///< Where to shoot it from.
  };

  std::optional<Target> best_target(const Stage& stage, const World& world, const Pilot& pilot,
                                    const Gun& gun) const;
  void mind_progress(const Target& target, int tick);

  Dice dice_;
  double rear_;        ///< How far from the back of the view it likes to be, as a share.
  double offset_ = 0;  ///< Which part of a target it shoots at, from -1 to 1.
  Target last_;
  int last_progress_ = 0;
  std::map<Key, int> shunned_until_;
};

}  // namespace kasuri::bots
