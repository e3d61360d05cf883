#pragma once

#include <string>

#include "runtime/sim/step.hpp"

namespace kasuri {

/// Has a game begin with a counter at this value, in place of any that it was given.
inline void set_counter(Start& how, const std::string& name, double value) {
  for (auto& [given_name, given] : how.counters) {
    if (given_name != name) continue;
    given = value;
    return;
  }
  how.counters.emplace_back(name, value);
}

}  // namespace kasuri
