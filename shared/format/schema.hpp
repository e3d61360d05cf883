#pragma once

#include <string>

#include "shared/level/fields.hpp"

namespace kasuri {

/// The JSON Schema of a file whose top is this record.
std::string schema_of(const Record& record);

}  // namespace kasuri
