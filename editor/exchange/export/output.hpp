#pragma once

#include <string>
#include <vector>

#include <string_view>
#include "shared/level/problem.hpp"

namespace kasuri {

struct OutputFile {
  std::string name;  ///< Its path within the folder or the archive.
  std::string bytes;
  bool executable = false;
};

/// Makes its folder too. It never replaces a level, a pack or a replay.
Result<void> write_output_file(const std::string& path, std::string_view bytes);

/// Writes all of the files or none, replacing those of the same names and leaving the rest.
Result<void> write_output_folder(const std::string& folder, const std::vector<OutputFile>& files);

/// The same files always give the same bytes.
Result<std::string> zip_of(const std::vector<OutputFile>& files);

}  // namespace kasuri
