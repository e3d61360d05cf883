#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/format/paths.hpp"
#include "shared/level/limits.hpp"
#include "shared/level/problem.hpp"

namespace kasuri {

/// Refuses folders, devices and files above `limit` before reading anything.
Result<std::string> read_file(const std::string& path, std::size_t limit = limits::file_bytes);

/// save_files() for one file that is Kasuri's own, such as its settings, or that is made from the
/// one it replaces. It makes no folder.
Result<void> save_file(const std::string& path, std::string_view bytes);

/// The hash_text() of what a file holds, if it can be read.
std::optional<std::uint64_t> hash_of_file(const std::string& path);

Result<void> make_folders(const std::string& path);
bool file_exists(const std::string& path);

/// The same for all paths that lead to one file, through links, hard links or other spellings,
/// until the file is replaced. The file need not exist.
std::string file_identity(const std::string& path);

/// Whether two paths lead to one file. An empty one leads to none.
bool same_file(const std::string& a, const std::string& b);

/// What a folder holds, sorted; nothing when it cannot be read.
std::vector<std::string> names_in(const std::string& folder);

/// `; did you mean "art"?` for the first part of a path that is not there, or nothing.
std::string suggested_file(const std::string& path);

}  // namespace kasuri
