#include "editor/system/disk.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <utility>

#include "shared/format/files.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

constexpr std::int64_t nanoseconds = 1'000'000'000;

}  // namespace

std::optional<FileStamp> stamp_of(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;

  return FileStamp{status.st_mtim.tv_sec * nanoseconds + status.st_mtim.tv_nsec,
                   status.st_ctim.tv_sec * nanoseconds + status.st_ctim.tv_nsec,
                   static_cast<std::uint64_t>(status.st_size), status.st_ino};
}

bool is_folder(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode);
}

void remove_file_or_empty_folder(const std::string& path) {
  std::remove(path.c_str());
}

FolderListing list_folder(const std::string& path) {
  DIR* folder = opendir(path.c_str());
  if (folder == nullptr) return {.trouble = std::strerror(errno)};

  FolderListing listing;
  while (const dirent* entry = readdir(folder)) {
    const std::string name = entry->d_name;
    if (name == "." || name == "..") continue;

    const bool unsure = entry->d_type == DT_LNK || entry->d_type == DT_UNKNOWN;
    listing.entries.push_back(
        {name, entry->d_type == DT_DIR || (unsure && is_folder(join_path(path, name)))});
  }
  closedir(folder);

  std::ranges::sort(listing.entries, {}, [](const FolderEntry& entry) {
    return std::pair(!entry.folder, lower_case(entry.name));
  });
  return listing;
}

std::string home_folder() {
  const char* home = std::getenv("HOME");
  return home != nullptr && *home != '\0' ? home : "/";
}

std::string short_path(const std::string& path) {
  const std::string home = home_folder();
  if (path == home) return "~";
  return path.starts_with(home + "/") ? "~" + path.substr(home.size()) : path;
}

std::string time_text(const char* format, std::optional<FileStamp> stamp) {
  const std::time_t time = stamp ? stamp->modified / nanoseconds : std::time(nullptr);
  std::tm local{};
  localtime_r(&time, &local);

  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, &local)};
}

}  // namespace kasuri
