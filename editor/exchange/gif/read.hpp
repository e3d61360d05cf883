#pragma once

#include <string>
#include <string_view>

#include "editor/exchange/art/animation.hpp"

namespace kasuri::sprites {

/// Whether these are the bytes of a GIF that has more than one frame or, being damaged, may have.
bool is_animated_gif(std::string_view bytes);

/// Each frame is what a browser shows at that time.
Result<Animation> read_gif(std::string_view bytes, const std::string& path);

}  // namespace kasuri::sprites
