#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "shared/level/limits.hpp"
#include "shared/level/problem.hpp"

// Paths are UTF-8, with `/`, on every system.

namespace kasuri {

/// Refuses folders, devices and files above `limit` before reading anything.
Result<std::string> read_file(const std::string& path, std::size_t limit = limits::file_bytes);

/// Replaces a file in one step, so that a failure or a crash leaves the old one whole. A symbolic
/// link is followed, and permissions are kept.
Result<void> save_file(const std::string& path, std::string_view bytes);

/// The hash_text() of what a file holds, if it can be read.
std::optional<std::uint64_t> hash_of_file(const std::string& path);

Result<void> make_folders(const std::string& path);
bool file_exists(const std::string& path);

/// What a folder holds, sorted; nothing when it cannot be read.
std::vector<std::string> names_in(const std::string& folder);

/// `; did you mean "art"?` for the first part of a path that is not there, or nothing.
std::string suggested_file(const std::string& path);

/// "." for a bare name.
std::string folder_of(std::string_view path);
std::string name_of(std::string_view path);

/// The name without its extension.
std::string stem_of(std::string_view path);

/// In lower case, with its dot.
std::string extension_of(std::string_view path);

/// With `/` for each `\`.
std::string forward_slashed(std::string path);

/// The same, with no `.` or needless `..`.
std::string normal_path(std::string_view path);

/// `path` as seen from `folder`; an absolute one stays as it is.
std::string join_path(std::string_view folder, std::string_view path);
std::string absolute_path(std::string_view path);

/// The way from `folder` to `path`.
std::string relative_path(std::string_view path, std::string_view folder);

}  // namespace kasuri
