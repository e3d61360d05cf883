#include "shared/format/files.hpp"
#include "tests/support/files.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace kasuri::testing {

namespace fs = std::filesystem;

std::string source_path(std::string_view relative) {
  return (fs::path(KASURI_SOURCE_DIR) / relative).string();
}

std::string media_file(std::string_view name) {
  return read_file(source_path("tests/support/media/").append(name)).value();
}

std::vector<std::string> sample_levels() {
  std::vector<std::string> paths;
  for (const auto& entry : fs::directory_iterator(source_path("levels"))) {
    if (entry.path().extension() == ".json") paths.push_back(entry.path().string());
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

TempFolder::TempFolder() : path_((fs::temp_directory_path() / "kasuri-test-XXXXXX").string()) {
  if (mkdtemp(path_.data()) == nullptr) throw std::runtime_error("cannot make " + path_);
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string TempFolder::operator/(std::string_view name) const {
  return (fs::path(path_) / name).string();
}

std::string TempFolder::write(std::string_view name, std::string_view bytes) const {
  std::string path = *this / name;
  fs::create_directories(fs::path(path).parent_path());
  std::ofstream(path, std::ios::binary) << bytes;
  return path;
}

std::string TempFolder::read(std::string_view name) const {
  std::ostringstream bytes;
  bytes << std::ifstream(*this / name, std::ios::binary).rdbuf();
  return bytes.str();
}

}  // namespace kasuri::testing
