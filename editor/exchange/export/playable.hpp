#pragma once

#include <string>
#include <vector>

#include "editor/exchange/export/export.hpp"
#include "shared/format/bundle.hpp"
#include "shared/format/output.hpp"

namespace kasuri {

/// A game's files, made from a player template and a bundle. The first is the one to open.
Result<std::vector<OutputFile>> playable_files(ExportTarget target, const std::string& templates,
                                               const std::string& title, const FileBundle& game);

/// Whether the file at `path`, which is in the way of `file`, is from an earlier export.
bool is_earlier_export(const std::string& path, const OutputFile& file);

}  // namespace kasuri
