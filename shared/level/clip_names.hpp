#pragma once

#include <string>

#include "shared/level/level.hpp"

namespace kasuri {

/// With `record` as a type, in which a clip has a new name. Its `clip_for` and `next` follow, and
/// those of its phases and objects. Without a new name, the mentions go.
Level with_clip_followed(Level level, const std::string& type, const Value& record,
                         const std::string& name, const std::string& new_name);

}  // namespace kasuri
