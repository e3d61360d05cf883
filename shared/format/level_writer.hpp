#pragma once

#include <string>

#include "shared/level/level.hpp"

namespace kasuri {

/// write_level() a run of objects at a time, for a job that must pause. The level must outlast it.
class LevelWriter {
 public:
  explicit LevelWriter(const Level& level);

  /// Writes some more, and returns whether that was the last.
  bool step();

  /// Takes all the steps that are left, and gives the text, once.
  std::string finish();

 private:
  const Level& level_;
  decltype(level_.objects.begin()) next_;
  const char* separator_ = "\n    ";
  std::string out_ = "{";
};

}  // namespace kasuri
