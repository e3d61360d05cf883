#pragma once

#include "editor/lab/bots/pilot.hpp"
#include "runtime/sim/input.hpp"

namespace kasuri::bots {

/// Works the buttons, by what a level's weapons and triggers make of each.
class Buttons {
 public:
  /// For when a hit cannot be dodged: it then presses whatever may save it.
  void panic() { panics_ = true; }

  /// Sets the buttons of an input whose move and `fire` are chosen. A bot that `may_focus` does so
  /// only for a weapon, and only if it can still make its move.
  void press(Input& input, const Stage& stage, const World& world, const std::vector<Pilot>& pilots,
             bool has_target, bool may_focus);

 private:
  bool panics_ = false;
  int calm_until_ = 0;
};

}  // namespace kasuri::bots
