#pragma once

#include <string>
#include <string_view>

#include "editor/exchange/art/animation.hpp"

namespace kasuri::sprites {

bool is_aseprite(std::string_view bytes);

/// Each frame's picture is that of its visible layers together, as Aseprite shows it.
Result<Animation> read_aseprite(std::string_view bytes, const std::string& path);

}  // namespace kasuri::sprites
