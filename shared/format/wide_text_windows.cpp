#include <windows.h>

#include "shared/format/paths.hpp"
#include "shared/format/wide_text.hpp"

namespace kasuri {

std::wstring to_wide(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  const int size = static_cast<int>(text.size());
  wide.resize(static_cast<std::size_t>(
      // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size goes with it.
      MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size)));
  return wide;
}

std::string from_wide(std::wstring_view text) {
  std::string bytes(text.size() * 3, '\0');
  bytes.resize(static_cast<std::size_t>(
      WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), bytes.data(),
                          static_cast<int>(bytes.size()), nullptr, nullptr)));
  return bytes;
}

std::wstring to_windows_path(const std::string& path) {
  const std::wstring given = to_wide(path);
  std::wstring whole(GetFullPathNameW(given.c_str(), 0, nullptr, nullptr), L'\0');
  const auto room = static_cast<DWORD>(whole.size());
  whole.resize(GetFullPathNameW(given.c_str(), room, whole.data(), nullptr));

  // A folder's path has to leave room for a name of 12 characters.
  if (whole.size() < MAX_PATH - 12 || whole.starts_with(LR"(\\?\)")) return whole;
  return whole.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + whole.substr(1) : LR"(\\?\)" + whole;
}

std::string from_windows_path(std::wstring_view path) {
  std::string text = forward_slashed(from_wide(path));
  if (text.starts_with("//?/")) text.erase(0, 4);
  // Wine also gives this form of a network path without what was just taken off.
  if (text.starts_with("UNC/")) text.replace(0, 3, "/");
  return text;
}

}  // namespace kasuri
