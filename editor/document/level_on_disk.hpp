#pragma once

#include <optional>
#include <string>
#include <vector>

#include "editor/document/disk.hpp"
#include "editor/document/document.hpp"

namespace kasuri {

/// A document's file as the editor last saw it, so that no change by another program is overwritten
/// unnoticed.
class LevelOnDisk {
 public:
  /// A failure changes nothing.
  Result<Level> load(const std::string& path);

  /// Writes the document to `path`, which becomes its file. A failure changes nothing. A file of a
  /// newer format is never replaced.
  Result<void> save(Document& document, const std::string& path);

  enum class News { none, changed, gone };

  /// What has happened to the file since the last call.
  News look(const std::string& path);

  /// Whether the file holds something other than what was last loaded or saved.
  bool differs(const std::string& path) const;

  /// A hash of what was last loaded or saved. Setting an earlier one makes the file count as
  /// changed.
  std::uint64_t contents() const { return contents_; }
  void set_contents(std::uint64_t contents) { contents_ = contents; }

  /// Whether saving would drop comments.
  bool has_comments() const { return has_comments_; }

  /// What only the file's text shows: duplicate keys.
  const std::vector<Problem>& problems() const { return problems_; }

 private:
  std::optional<FileStamp> seen_;
  std::uint64_t contents_ = 0;
  bool has_comments_ = false;
  std::vector<Problem> problems_;
};

}  // namespace kasuri
