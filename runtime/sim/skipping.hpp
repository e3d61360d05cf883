#pragma once

#include <span>

#include "runtime/sim/world.hpp"

// Probes (see probe.hpp) that skip a part of the game between two ticks. Triggers see what they do
// as if the player had done it.

namespace kasuri {

/// Destroys objects, whatever their health, phases and shields.
void defeat(const Stage& stage, World& world, std::span<const Key> keys);

/// Begins an object's next phase, with no more health than that begins at.
void skip_phase(const Stage& stage, World& world, Key key);

}  // namespace kasuri
