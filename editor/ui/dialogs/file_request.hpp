#pragma once

#include <functional>
#include <string>
#include <vector>

namespace kasuri {

/// What to ask of the file browser, or of the system's own dialog.
struct FileRequest {
  enum class Mode { open, save, folder };

  std::string title;
  Mode mode = Mode::open;
  std::vector<std::string> extensions;  ///< Such as ".png". Saving adds the first. Empty: any.
  std::string folder;                   ///< Where to start. Empty: by the level.
  std::string name;                     ///< The name to propose.

  /// Gets an absolute path, unless the designer cancels. Saving has asked before replacing a file.
  std::function<void(const std::string& path)> chosen;

  /// Set in place of `chosen`, it lets several files be opened at once.
  std::function<void(const std::vector<std::string>& paths)> chosen_several;

  /// Answers with one path or more.
  void give(const std::vector<std::string>& paths) const {
    if (chosen_several) {
      chosen_several(paths);
    } else {
      chosen(paths.front());
    }
  }
};

}  // namespace kasuri
