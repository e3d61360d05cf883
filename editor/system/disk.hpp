#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// What the editor needs to know of files, besides their contents.

namespace kasuri {

/// Differs whenever a file has been written or replaced.
struct FileStamp {
  std::int64_t modified = 0;  ///< In nanoseconds since 1970.
  std::int64_t changed = 0;
  std::uint64_t size = 0;
  std::uint64_t inode = 0;

  friend bool operator==(const FileStamp&, const FileStamp&) = default;
};

/// Nothing when there is no such file.
std::optional<FileStamp> stamp_of(const std::string& path);

bool is_folder(const std::string& path);
void remove_file_or_empty_folder(const std::string& path);

struct FolderEntry {
  std::string name;
  bool folder = false;
};

struct FolderListing {
  std::vector<FolderEntry> entries;  ///< Folders first, and then by name.
  std::string trouble;               ///< Why it could not be read.
};

FolderListing list_folder(const std::string& path);

/// The user's own folder.
std::string home_folder();

/// With `~` for the user's own folder.
std::string short_path(const std::string& path);

/// A stamp's time, or now, in the local zone, by a format of strftime().
std::string time_text(const char* format, std::optional<FileStamp> stamp = {});

}  // namespace kasuri
