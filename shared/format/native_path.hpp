#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// Between Kasuri's paths, which are UTF-8 with `/`, and those of std::filesystem. On Windows, a
// path that is made straight from a std::string may be read in the system's code page.

namespace kasuri {

std::filesystem::path native_path(std::string_view path);
std::string path_text(const std::filesystem::path& path);

}  // namespace kasuri
