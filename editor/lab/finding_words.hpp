#pragma once

#include <string>

#include "editor/lab/explain.hpp"
#include "editor/lab/track.hpp"

namespace kasuri {

/// Writes a finding's headline and detail. `earlier` is the contact that took its place, if any.
void put_into_words(Finding& finding, const PlayedTick& tick, const Event* earlier);

/// The angle between a velocity and the vertical, to the right or the left: "35° right".
std::string slant_text(Vec2 velocity);

}  // namespace kasuri
