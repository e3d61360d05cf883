#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

// Between Kasuri's paths, which are UTF-8 with `/`, and those of std::filesystem. On Windows, a
// path that is made straight from a std::string may be read in the system's code page.

namespace kasuri {

std::filesystem::path native_path(std::string_view path);
std::string path_text(const std::filesystem::path& path);

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

/// Null, with errno set, if the file could not be opened.
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

OpenFile open_to_read(const std::filesystem::path& path);
OpenFile open_new_file(const std::filesystem::path& path);

/// What an errno means, in lower case.
std::string error_words(int error);

}  // namespace kasuri
