#pragma once

#include "shared/format/field_check.hpp"

namespace kasuri {

/// Reports counters that cannot be named or cannot hold their start, and children that have
/// themselves for children.
void check_logic(const Level& level, FieldCheck& check);

}  // namespace kasuri
