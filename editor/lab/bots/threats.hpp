#pragma once

#include <vector>

#include "editor/lab/bots/pilot.hpp"
#include "runtime/sim/step.hpp"

namespace kasuri::bots {

/// Something to keep away from during one stride of a plan.
struct Threat {
  Shape shape;  ///< As the stride begins, grown by the pilot's hitbox: the pilot is a point.
  Vec2 motion;  ///< Over the whole stride.
  std::size_t pilot = 0;
  double weight = 1;  ///< Less for what does not kill.
};

/// A threat that stays further away than this is no concern.
constexpr double threat_margin = 12;

/// Looks ahead for what could reach the pilots.
class Lookout {
 public:
  /// The threats of each of the skill's strides. They last until the next call.
  const std::vector<std::vector<Threat>>& look(const Stage& stage, const World& world,
                                               const std::vector<Pilot>& pilots, const Skill& skill,
                                               std::uint64_t seed);

 private:
  World ahead_;
  Stepper stepper_;
  std::vector<std::vector<Threat>> threats_;
};

}  // namespace kasuri::bots
