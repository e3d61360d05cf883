#pragma once

#include "shared/format/field_check.hpp"

namespace kasuri {

/// Warns of each `next` and `clip_for` that names a clip which its type does not have.
void check_clip_names(const Level& level, FieldCheck& check);

}  // namespace kasuri
