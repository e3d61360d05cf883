#pragma once

#include <string>
#include <string_view>

#include "shared/level/value.hpp"

namespace kasuri {

/// A hitbox_document() as one header for C99 and C++. Its identifiers end in `stem`, the name of
/// its file, so that a program can include several. None is made from a name in the level.
std::string c_header(const Value& document, std::string_view stem);

}  // namespace kasuri
