#pragma once

#include <vector>

#include "editor/lab/bots/pilot.hpp"
#include "runtime/sim/outlook.hpp"
#include "runtime/sim/step.hpp"

namespace kasuri::bots {

/// Something to keep away from during one stride of a plan.
struct Threat {
  Shape shape;    ///< As the stride begins.
  Motion motion;  ///< Over the whole stride.

  /// The pilot's hitbox, about the origin. Where that can be added to `shape` it is, and is left
  /// out here: the pilot is then a point.
  const Shape* hitbox = nullptr;

  Rect swept;        ///< The pilot's centre must be in here to meet it.
  double swing = 0;  ///< The furthest that turning moves a point of it.
  std::size_t pilot = 0;
  double weight = 1;       ///< Less for what does not kill.
  bool is_sudden = false;  ///< A change of frame brings it, within this stride.
};

/// One hitbox of a pilot, and what it must not meet.
struct Exposure {
  std::size_t pilot = 0;
  Shape shape;
  CategoryMask deadly = 0;
  CategoryMask pickups = 0;
  CategoryMask blasted_as = 0;  ///< Its own category, if some blast hurts that.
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
  std::vector<Exposure> exposures_;
  std::vector<WaitingBlast> blasts_;
  std::vector<std::vector<Threat>> threats_;
};

}  // namespace kasuri::bots
