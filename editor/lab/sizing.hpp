#pragma once

#include <vector>

#include "editor/lab/resize.hpp"
#include "runtime/stage/stage.hpp"

namespace kasuri {

/// Where the level has a hitbox of an object in play, and what makes that larger or smaller.
struct Sizing {
  Place hitbox;
  std::vector<Measure> measures;
};

/// A beam's one measure is the width of its type.
Sizing sizing_of(const Stage& stage, Key key, std::uint32_t kind, std::size_t number);

}  // namespace kasuri
