#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/stage/design/bounds.hpp"
#include "runtime/stage/design/cast.hpp"

// What the checks of stage logic share: whom a trigger can mean, and which triggers can fire.

namespace kasuri::design {

/// Why a trigger cannot fire, or an action do anything.
struct Obstacle {
  Place place;
  std::string why;
  std::optional<Fix> fix;
};

class Script {
 public:
  explicit Script(const Cast& of);

  const Cast& cast;
  const Stage& stage;
  mutable Effort effort;  ///< Once it has run out, a trigger is taken to be able to fire.
  std::vector<CounterUse> counters;
  std::vector<std::optional<Obstacle>> obstacles;  ///< One for each trigger.

  std::vector<const Role*> roles_for(const Selector& selector) const;
  std::vector<const Placement*> placements_for(const Selector& selector) const;

  /// Why nothing in play fits the Which at a place, if nothing does.
  std::optional<Obstacle> lack_of(const Which& which, const Selector& selector,
                                  const Place& place) const;

  /// Whether a trigger that can fire has an action with this verb.
  bool can(Verb verb) const;
};

/// For a name that is not among the known ones, with the nearest of them as its fix.
Obstacle misnamed(const Place& place, const std::string& why, const std::string& name,
                  const std::vector<std::string>& known);

std::vector<std::string> phase_names(const std::vector<const Role*>& roles);

}  // namespace kasuri::design
