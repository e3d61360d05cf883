#pragma once

#include <string>
#include <string_view>

// Paths are UTF-8, with `/`, on every system. After a link to a folder, `..` leads where the system
// takes it: out of the folder that the link points to.

namespace kasuri {

/// "." for a bare name.
std::string folder_of(std::string_view path);
std::string name_of(std::string_view path);

/// The name without its extension.
std::string stem_of(std::string_view path);

/// In lower case, with its dot.
std::string extension_of(std::string_view path);

/// With `/` for each `\`.
std::string forward_slashed(std::string path);

/// The same, with no `.` or needless `..`. It goes by the text alone, and so is for names within a
/// bundle or a folder: join_path() finds a file on the disk.
std::string normal_path(std::string_view path);

/// `path` as seen from `folder`; an absolute one stays as it is. If the system finds nothing behind
/// a link's `..`, but the file is beside the link itself, then that is the one.
std::string join_path(std::string_view folder, std::string_view path);
std::string absolute_path(std::string_view path);

/// Absolute, with every link resolved. The file need not exist.
std::string real_path(std::string_view path);

/// Whether a file is in a folder or below it, once links are followed.
bool is_within(std::string_view path, std::string_view folder);

/// The way from `folder` to `path`.
std::string relative_path(std::string_view path, std::string_view folder);

}  // namespace kasuri
