#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace kasuri {

/// Notices when any of some files is written, replaced, removed or made.
class FileWatch {
 public:
  explicit FileWatch(std::vector<std::string> paths);

  /// Whether any has since the last call.
  bool take_change();

 private:
  std::uint64_t stamp() const;

  std::vector<std::string> paths_;
  std::uint64_t stamp_;
};

}  // namespace kasuri
