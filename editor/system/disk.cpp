#include "editor/system/disk.hpp"

#include <algorithm>
#include <array>
#include <ctime>
#include <utility>

#include "shared/format/disk_calls.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

std::optional<FileStamp> stamp_of(const std::string& path) {
  const DiskEntry entry = disk_entry(path);
  if (entry.kind == DiskEntry::Kind::missing) return std::nullopt;
  return FileStamp{entry.modified, entry.changed, entry.size, entry.number};
}

bool is_folder(const std::string& path) {
  return disk_entry(path).kind == DiskEntry::Kind::folder;
}

void remove_file_or_empty_folder(const std::string& path) {
  remove_entry(path);
}

FolderListing list_folder(const std::string& path) {
  FolderListing listing;
  const int error = visit_folder(path, [&](const std::string& name, bool folder) {
    listing.entries.push_back({name, folder});
  });
  if (error != 0) return {.trouble = error_words(error)};

  std::ranges::sort(listing.entries, {}, [](const FolderEntry& entry) {
    return std::pair(!entry.folder, lower_case(entry.name));
  });
  return listing;
}

std::string time_text(const char* format, std::optional<FileStamp> stamp) {
  constexpr std::int64_t nanoseconds = 1'000'000'000;
  const std::time_t time = stamp ? stamp->modified / nanoseconds : std::time(nullptr);

  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, std::localtime(&time))};
}

}  // namespace kasuri
