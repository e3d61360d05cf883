#include "tests/support/packages.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <memory>

#include "tests/support/skip.hpp"

namespace kasuri::testing {

std::vector<std::string> package_files(const std::string& packages, const std::string& part) {
  std::unique_ptr<FILE, int (*)(FILE*)> list(popen(("dpkg -L " + packages).c_str(), "r"), pclose);
  std::vector<std::string> paths;
  std::array<char, 4096> line{};
  while (list && std::fgets(line.data(), line.size(), list.get()) != nullptr) {
    std::string path = line.data();
    path.pop_back();

    struct stat status{};
    const bool is_file = lstat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
    if (is_file && path.find(part) != std::string::npos) paths.push_back(path);
  }
  // dpkg fails if any of the packages is missing.
  if (!list || pclose(list.release()) != 0 || paths.empty()) {
    skip("not all of these packages are installed: " + packages);
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

}  // namespace kasuri::testing
