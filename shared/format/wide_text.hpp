#pragma once

#include <string>
#include <string_view>

// For Windows alone, whose calls take UTF-16.

namespace kasuri {

std::wstring to_wide(std::string_view text);
std::string from_wide(std::wstring_view text);

/// Absolute, with backslashes, and in the form that lifts the limit of 260 characters if need be.
std::wstring to_windows_path(const std::string& path);
std::string from_windows_path(std::wstring_view path);

}  // namespace kasuri
