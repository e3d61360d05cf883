#pragma once

#include <map>
#include <string>
#include <string_view>

namespace kasuri {

/// A user's text as a short name that is harmless as a file's on any system, and in any shell.
/// Letters and digits of every script stay.
std::string plain_name(std::string_view text, std::string_view otherwise);

/// Hands out names that differ, even where case is ignored.
class UniqueNames {
 public:
  /// `stem` and `extension`, with a number between them if that is taken.
  std::string take(const std::string& stem, std::string_view extension = {});

  /// A place for a file within a folder of our own: `path` itself, if it is relative and plain and
  /// leads only downward, and else a plain name like its own. `extension` is the one it must have.
  std::string take_path(std::string_view path, std::string_view extension);

 private:
  std::map<std::string, int> uses_;
};

}  // namespace kasuri
