#pragma once

#include <optional>
#include <string_view>

#include "runtime/stage/stage.hpp"

namespace kasuri {

/// Where a `change` action has the key that a kind goes by. Nothing if its type, its object or a
/// phase had the last word on that key.
std::optional<Place> place_of_change(const Stage& stage, const Kind& kind, std::string_view key);

}  // namespace kasuri
