#pragma once

#include "shared/format/json.hpp"

namespace kasuri {

/// As parse_json(), but the records in a top-level `objects` list go straight into `objects`, and
/// are never built as Values. Anything else in that list stays in it.
Result<JsonFile> parse_json(std::string bytes, const std::string& file, ObjectList::Chunk* objects);

}  // namespace kasuri
