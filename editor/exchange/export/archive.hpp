#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "shared/format/output.hpp"

namespace kasuri {

/// The same files always give the same bytes.
Result<std::string> zip_of(const std::vector<OutputFile>& files);

/// The files of an archive, but for hidden ones and those that a Mac adds. No path leads out of the
/// folder that they are put in. `file` is for messages.
Result<std::vector<OutputFile>> files_of_zip(std::string_view bytes, const std::string& file);

}  // namespace kasuri
