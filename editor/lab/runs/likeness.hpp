#pragma once

#include "shared/level/level.hpp"

namespace kasuri {

/// Levels have no ids, so the level of a run is known by its objects. This goes from 0 to 1: an
/// object that both have counts in full if it has stayed put, and else by half.
double object_likeness(const Level& a, const Level& b);

}  // namespace kasuri
