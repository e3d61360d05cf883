#pragma once

#include <string>
#include <vector>

namespace kasuri::testing {

/// The files that some installed Debian packages hold, sorted, with `part` in their paths. Not
/// every release has every package: for one that is missing, this says so, and gives none of its
/// files.
std::vector<std::string> package_files(const std::string& packages, const std::string& part);

}  // namespace kasuri::testing
