#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "shared/check/problem.hpp"

namespace kasuri {

struct OutputFile {
  std::string name;  ///< Its path within the folder or the archive.
  std::string bytes;
  bool executable = false;
};

/// A title as a file name that is harmless on every system, and in a shell.
std::string file_name_for(std::string_view title);

/// Writes all of the files or none, replacing those of the same names and leaving the rest.
Result<void> write_output_folder(const std::string& folder, const std::vector<OutputFile>& files);

/// The same files always give the same bytes.
Result<std::string> zip_of(const std::vector<OutputFile>& files);

}  // namespace kasuri
