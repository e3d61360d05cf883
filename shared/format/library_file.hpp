#pragma once

#include <functional>
#include <string>
#include <vector>

#include "shared/format/level_file.hpp"
#include "shared/level/library.hpp"

namespace kasuri {

struct LibraryFile {
  Library library;
  Source source;

  /// Duplicate keys, and the problems of its top level. Its entries are checked within a level.
  std::vector<Problem> problems;
};

/// Fails when the text is not JSON, not a library, or of a newer format.
Result<LibraryFile> parse_library(std::string bytes, const std::string& file);
Result<LibraryFile> load_library(const std::string& path);

std::string write_library(const Library& library);

/// The JSON Schema of a library.
std::string library_schema();

/// A library with nothing in it.
Library empty_library();

/// The library with its paths rewritten for a file in another folder.
Library library_moved(const Library& library, const std::string& from, const std::string& to);

using LibraryReader = std::function<Result<LibraryFile>(const std::string& path)>;

/// A level in `folder`, joined with the libraries that it `uses` in place of any that it had. One
/// that cannot be read is an error for validate() to report.
LevelFile with_libraries(LevelFile file, const std::string& folder,
                         const LibraryReader& read = load_library);

/// A level beside a library that has nothing of its own, and uses it: a library is checked so.
LevelFile level_around_library(const LibraryFile& file);

}  // namespace kasuri
