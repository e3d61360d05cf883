#pragma once

#include "runtime/scene/pictures.hpp"

namespace kasuri {

/// Draws a list as the GL renderer does, with no display. The image is as large as the list, and
/// has straight alpha.
Image rasterise(const DrawList& list, const Pictures& pictures, Color clear = {0, 0, 0, 0});

}  // namespace kasuri
