#pragma once

#include <string>
#include <vector>

namespace kasuri::testing {

/// The files that some installed Debian packages hold, sorted, with `part` in their paths. Not
/// every release has every package: one that is missing gives no files, and is a skip().
std::vector<std::string> package_files(const std::string& packages, const std::string& part);

}  // namespace kasuri::testing
