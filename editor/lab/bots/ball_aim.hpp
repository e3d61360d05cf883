#pragma once

#include "editor/lab/bots/lane.hpp"

namespace kasuri::bots {

/// Where a bar should stand for a ball to do the most good, found by trying. `before` is the world
/// on the tick before the landing, and the bar has `ticks` to get there.
double best_stand(const Stage& stage, const World& before, const Pilot& bar, const Lane& lane,
                  const Landing& landing, int ticks, Dice& dice);

}  // namespace kasuri::bots
