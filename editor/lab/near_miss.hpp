#pragma once

#include <string>
#include <vector>

#include "editor/lab/explain.hpp"
#include "editor/system/task.hpp"

namespace kasuri {

/// Two objects that came close and made no contact.
struct NearMiss {
  int tick = 0;
  Pairing pair;  ///< `a` is the one whose hitbox is spoken of below.
  std::string type;
  std::string other_type;
  bool player = false;  ///< One of them is controlled.
  double gap = 0;

  /// The measure that decides it: a radius where either has one, or else a width, a height or an
  /// outline. See resize.hpp.
  Place place;
  std::string measure;
  double value = 0;
  double hits_above =
      0;  ///< Zero where two boxes passed corner to corner, so that neither will do.
};

/// No wider gap counts as near.
constexpr double near_miss_reach = 16;

/// The closest near misses of a run, nearest first: up to `count` of the player's, and as many
/// others. Grazes and `notify` rows do not count.
Task<std::vector<NearMiss>> near_misses(RunLog log, std::size_t count = 20);

}  // namespace kasuri
