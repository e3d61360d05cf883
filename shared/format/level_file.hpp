#pragma once

#include <string>
#include <vector>

#include "shared/format/json.hpp"

namespace kasuri {

struct LevelFile {
  Level level;
  Source source;

  /// What only the text can show: duplicate keys. The rest come from validate() or check().
  std::vector<Problem> problems;
};

/// Fails when the text is not JSON, not a level, or of a newer format. A level with other errors
/// loads, so that it can be mended.
Result<LevelFile> parse_level(std::string bytes, const std::string& file);
Result<LevelFile> load_level(const std::string& path);

/// A level from JSON that is already parsed, as within a replay.
Result<Level> to_level(const Value& document, const std::string& file);
Value to_value(const Level& level);

/// The canonical text: fixed key order, and one object a line.
std::string write_level(const Level& level);

/// The JSON Schema of a level.
std::string level_schema();

}  // namespace kasuri
