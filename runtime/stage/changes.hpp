#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "runtime/stage/stage.hpp"

namespace kasuri {

/// The keys of a type that say where its hitboxes, zones and picture are.
inline constexpr std::array shape_keys{"hitboxes", "zones", "clips", "clip_for",
                                       "sprite",   "size",  "scale", "flip",
                                       "rotation", "spin",  "face",  "facing"};

/// Where a `change` action has the key that a kind goes by. Nothing if its type, its object or a
/// phase had the last word on that key.
std::optional<Place> place_of_change(const Stage& stage, const Kind& kind, std::string_view key);

}  // namespace kasuri
