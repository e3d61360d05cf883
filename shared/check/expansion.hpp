#pragma once

#include <cstddef>
#include <cstdint>

#include "shared/level/level.hpp"

// A few lines of a file can stand for a great deal in memory. These say how much, before any of it
// is built. The level may have errors.

namespace kasuri {

/// About how much memory the keys of a type take in play, in values.
std::uint64_t values_in(const Value& value);

/// From the value of `wave`; 1 without one.
std::size_t members_of_wave(const Value& wave);

/// How many objects there are, counting each member of a wave.
std::size_t objects_with_waves(const Level& level);

/// Whether its types come to more than limits::expanded_values, when each is written out for every
/// phase and for every different set of overrides.
bool expands_too_far(const Level& level);

}  // namespace kasuri
