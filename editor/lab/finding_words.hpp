#pragma once

#include <string>

#include "editor/lab/explain.hpp"
#include "editor/lab/track.hpp"

namespace kasuri {

/// Writes a finding's headline and detail. `earlier` is the contact that took its place, if any.
void put_into_words(Finding& finding, const PlayedTick& tick, const Event* earlier);

/// Rewrites them for a hit whose pictures never touched.
void put_phantom_into_words(Finding& finding);

/// "3.2 px apart, and would touch 2 ticks later"
std::string pictures_text(const PictureCheck& pictures);

/// "swing, frame 3 of 8", or nothing for no frame.
std::string frame_text(const Parts& parts, FrameId id);

/// The angle between a velocity and the vertical, to the right or the left: "35° right".
std::string slant_text(Vec2 velocity);

}  // namespace kasuri
