#pragma once

#include "shared/format/json.hpp"

namespace kasuri {

/// Refuses a document of another kind, or of a newer format than `newest`.
Result<void> require_kind(const Value& document, DocumentKind kind, int newest,
                          const Source& source);

}  // namespace kasuri
