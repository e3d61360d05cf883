#pragma once

#include "shared/format/json.hpp"
#include "shared/format/output.hpp"

namespace kasuri {

/// The newest formats that this build reads. A level's and a library's is level_format.
constexpr int pack_format = 2;
constexpr int replay_format = 2;
constexpr int runs_format = 2;

/// Refuses a document of another kind, or of a newer format than this build reads.
Result<void> require_kind(const Value& document, DocumentKind kind, const Source& source);

/// Refuses to let a file be replaced that a newer Kasuri wrote, or that is a level, a pack or a
/// replay and not of the kind that is to be written; and, unless that is agreed, one of those that
/// has comments.
Result<void> check_replacing(const std::string& path, DocumentKind writing, Replacing replacing);

}  // namespace kasuri
