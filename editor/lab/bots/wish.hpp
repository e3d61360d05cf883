#pragma once

#include <array>
#include <optional>

#include "editor/lab/bots/pilot.hpp"

namespace kasuri::bots {

/// Where one pilot should be along one axis.
struct Spot {
  std::size_t pilot = 0;
  double at = 0;
};

/// A ball that a bar must be under in time.
struct Catch {
  std::size_t pilot = 0;
  std::size_t axis = 0;
  double landing = 0;
  double tolerance = 0;  ///< How far from `landing` the bar's centre may be.
  double aim = 0;        ///< Where its centre had best be.
  int ticks = 0;         ///< From now.
};

/// Where a bot would go if nothing threatened it.
struct Wish {
  std::array<std::optional<Spot>, 2> spots;  ///< For x and for y.
  std::optional<Catch> ball;
  bool has_target = false;
};

}  // namespace kasuri::bots
