#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kasuri::testing {

/// The full path of a file in the project, such as "levels/hybrid.json".
std::string source_path(std::string_view relative);

/// A small file in tests/support/media. Each picture there is 16 by 16 pixels, red over blue, and
/// each sound a quarter of a second of 440 Hz at half the full level, unless it is meant to be bad.
std::string media_file(std::string_view name);

/// The full path of every sample level, sorted.
std::vector<std::string> sample_levels();

/// A new folder that is removed with this value.
class TempFolder {
 public:
  TempFolder();
  ~TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

  const std::string& path() const { return path_; }
  std::string operator/(std::string_view name) const;

  /// Writes a file, with its folders, and returns its full path.
  std::string write(std::string_view name, std::string_view bytes) const;
  std::string read(std::string_view name) const;

 private:
  std::string path_;
};

}  // namespace kasuri::testing
