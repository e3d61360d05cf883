#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "editor/system/task.hpp"
#include "shared/format/files_read.hpp"
#include "shared/format/pack_file.hpp"
#include "shared/level/problem.hpp"

// Turns other programs' files into levels. Reading writes nothing, so that it can be previewed.

namespace kasuri {

enum class ImportFormat {
  bulletml,
  lbreakout,
  tiled,

  // These are art: see editor/exchange/art.
  aseprite,
  json_sheet,
  gif,
  numbered_frames,
  plain_sheet
};

/// Such as "LBreakout level set".
std::string_view name_of(ImportFormat format);

struct ImportedLevel {
  std::string file;  ///< A plain name, safe on every system.
  Level level;
  bool updates = false;  ///< It was made from the file that it replaces, and loses nothing of that.
};

struct Import {
  ImportFormat format = ImportFormat::bulletml;
  std::string source;  ///< The path that was read.
  std::vector<ImportedLevel> levels;
  std::optional<Pack> pack;
  std::string pack_file;

  /// The pictures, sounds and patterns that the levels use, by their paths from the levels.
  std::map<std::string, std::shared_ptr<const std::string>> files;

  /// What could not be carried over, as warnings.
  std::vector<Problem> notes;

  FilesRead read;  ///< All that it was made from.
};

/// Such as "20 levels" or "1 level of 350 objects".
std::string summary_of(const Import& import);

/// What a file looks like by its contents, whatever it is called.
std::optional<ImportFormat> import_format_of(const std::string& path);

Result<Import> read_import(const std::string& path);

/// The same for a job. It pauses between the levels of a set, and between runs of a map's objects.
Task<Result<Import>> reading_import(std::string path);

/// The same from bytes. The files that they refer to are looked for beside `path`.
Result<Import> parse_import(std::string bytes, const std::string& path);

enum class Existing { keep, replace };

/// Writes it wholly or not at all, and makes the folder if need be. With `keep`, a file that is
/// there and differs is an error of the code "exists".
Result<void> write_import(const Import& import, const std::string& folder, Existing existing);

}  // namespace kasuri
