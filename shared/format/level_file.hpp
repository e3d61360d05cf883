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

  std::vector<Source> libraries;  ///< Of each of libraries_of(level).
};

/// Fails when the text is not JSON, not a level, or of a newer format. A level with other errors
/// loads, so that it can be mended. Its libraries are read from the folder of `file`.
Result<LevelFile> parse_level(std::string bytes, const std::string& file);
Result<LevelFile> load_level(const std::string& path);

/// The same without reading any library.
Result<LevelFile> parse_own_level(std::string bytes, const std::string& file);

/// Gives each problem its line and its place in the file that it is in: the level, or a library.
void locate(std::vector<Problem>& problems, const LevelFile& file);

/// With `/` for each `\` in its paths.
Level with_forward_slashes(const Level& level);

/// A level from JSON that is already parsed, as within a replay, and back. Such a level is whole:
/// it has all that it uses, and names no library.
Result<Level> to_level(const Value& document, const std::string& file);
Value to_value(const Level& level);

/// The canonical text: fixed key order, and one object a line. It leaves out what the level has
/// from libraries: write flattened(level) for a text that needs none.
std::string write_level(const Level& level);

/// The JSON Schema of a level.
std::string level_schema();

}  // namespace kasuri
