#include <cstdlib>

#include "editor/system/disk.hpp"

namespace kasuri {

std::string home_folder() {
  const char* home = std::getenv("HOME");
  return home != nullptr && *home != '\0' ? home : "/";
}

std::string short_path(const std::string& path) {
  const std::string home = home_folder();
  if (path == home) return "~";
  return path.starts_with(home + "/") ? "~" + path.substr(home.size()) : path;
}

}  // namespace kasuri
