#pragma once

#include <string>
#include <string_view>

#include "shared/level/problem.hpp"

namespace kasuri {

/// Settings that come back on the next start. A missing or damaged file gives the defaults.
class Preferences {
 public:
  explicit Preferences(const std::string& folder);

  const Value& operator[](std::string_view key) const { return values_[key]; }
  void set(std::string_view key, Value value);

  /// Writes the keys that were set since the last time over the file as it is now, so that two
  /// editors do not undo each other's settings.
  Result<void> save();

 private:
  std::string path_;
  Value values_;
  Value unsaved_;
};

}  // namespace kasuri
