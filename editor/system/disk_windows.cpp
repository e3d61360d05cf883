#include <shlobj.h>

#include "editor/system/disk.hpp"
#include "shared/format/wide_text.hpp"

namespace kasuri {

std::string home_folder() {
  wchar_t* documents = nullptr;
  const bool found = SUCCEEDED(SHGetKnownFolderPath(FOLDERID_Documents, 0, nullptr, &documents));
  std::string folder = found ? from_windows_path(documents) : "C:/";
  CoTaskMemFree(documents);
  return folder;
}

std::string short_path(const std::string& path) {
  static const std::string home = home_folder() + "/";
  return path.starts_with(home) ? "Documents/" + path.substr(home.size()) : path;
}

}  // namespace kasuri
