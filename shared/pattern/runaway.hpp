#pragma once

#include <cstdint>
#include <optional>

#include "shared/pattern/pattern.hpp"

namespace kasuri {

/// An action that is sure to pass the limit of steps in a tick if it ever runs, whatever its
/// parameters. Others may, which only play can show.
/// With `first_only`, a `repeat` runs just its first action, as under rules 1.
std::optional<std::uint32_t> runaway_action(const Pattern& pattern, bool first_only);

}  // namespace kasuri
