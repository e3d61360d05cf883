#pragma once

#include "shared/geometry/route.hpp"
#include "shared/level/parts.hpp"

namespace kasuri {

/// A path as it is travelled, with its curves cut into short pieces. The editor draws this, and the
/// simulation follows it.
Route route_of(const Path& path);

}  // namespace kasuri
