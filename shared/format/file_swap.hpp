#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// How save_files() reaches the disk. Paths here have their links resolved, and a function that
// gives a string gives why it failed, or nothing.

namespace kasuri {

/// Why no file can be written at a path.
std::string obstacle_at(const std::string& path);

/// Writes drafts beside their places, and then renames them all, which needs no room. Unless that
/// succeeds, its destructor takes back all that it did. Ctrl+C waits for either end.
class FileSwap {
 public:
  FileSwap();
  ~FileSwap();
  FileSwap(const FileSwap&) = delete;
  FileSwap& operator=(const FileSwap&) = delete;

  std::string make_folder(const std::string& folder);
  std::string add(const std::string& path, std::string_view bytes, bool executable);

  struct Failure {
    std::size_t index = 0;  ///< In the order of add().
    std::string why;
  };

  std::optional<Failure> finish();

 private:
  struct Entry {
    std::string target;
    std::string draft;
    std::string old;  ///< Where the replaced file is kept, until all are in place.
    bool placed = false;
  };

  class HeldSignals;

  std::unique_ptr<HeldSignals> signals_;
  std::vector<Entry> entries_;
  std::vector<std::string> new_folders_;
};

}  // namespace kasuri
