#pragma once

#include <vector>

#include "runtime/stage/stage.hpp"

namespace kasuri {

/// The code of a warning that a level can meet a fault of its older rules.
constexpr const char* fault_code = "rules-1-fault";

/// Whether such a warning is of a hitbox that does not turn. No other is placed at a hitbox.
inline bool is_of_turning(const Problem& fault) {
  const auto& steps = fault.place.steps;
  return steps.size() > 2 && steps[steps.size() - 2].key == "hitboxes" && steps.back().index;
}

/// Warnings about a level that is valid but will not play as meant, each with a stable code, a
/// place and, where there is one, a quick fix. `silence` is not applied.
std::vector<Problem> design_problems(const Stage& stage);

/// What may play differently under the newest rules: each fault of its own rules that the level can
/// meet. design_problems() has only those that a player would notice.
std::vector<Problem> upgrade_effects(const Stage& stage);

}  // namespace kasuri
