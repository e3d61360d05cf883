#include "shared/format/files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>

#include "shared/format/disk_calls.hpp"
#include "shared/format/files_read.hpp"
#include "shared/format/output.hpp"
#include "shared/geometry/hash.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

int make_all_folders(const std::string& path) {
  const DiskEntry entry = disk_entry(path);
  if (entry.kind == DiskEntry::Kind::folder) return 0;
  if (entry.kind != DiskEntry::Kind::missing) return ENOTDIR;
  if (entry.error != ENOENT || path.empty() || folder_of(path) == path) return entry.error;

  if (const int error = make_all_folders(folder_of(path)); error != 0) return error;
  const int error = make_one_folder(path);
  return disk_entry(path).kind == DiskEntry::Kind::folder ? 0 : error;
}

}  // namespace

Result<std::string> read_file(const std::string& path, std::size_t limit) {
  const auto refuse = [&](const std::string& why) {
    return failure("unreadable", path, "cannot read it: " + why);
  };

  FilesRead::note(path);
  const DiskEntry entry = disk_entry(path);
  if (entry.kind == DiskEntry::Kind::missing) return refuse(error_words(entry.error));
  if (entry.kind == DiskEntry::Kind::folder) return refuse("it is a folder, and not a file");
  if (entry.kind != DiskEntry::Kind::file) return refuse("it is not an ordinary file");

  const std::uint64_t size = entry.size;
  if (size > limit) {
    return failure(
        "limit", path,
        fmt::format("the file is too large: it has {} bytes, but the limit is {}", size, limit));
  }

  const OpenFile file = open_to_read(path);
  if (!file) return refuse(error_words(errno));

  std::string bytes(static_cast<std::size_t>(size), '\0');
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
  if (std::ferror(file.get()) != 0) return refuse(error_words(errno));
  return bytes;
}

Result<void> save_file(const std::string& path, std::string_view bytes) {
  return save_output({.path = path,
                      .bytes = std::string(bytes),
                      .replacing = Replacing::in_place,
                      .makes_folder = false},
                     {});
}

std::optional<std::uint64_t> hash_of_file(const std::string& path) {
  const Result<std::string> bytes = read_file(path);
  return bytes ? std::optional(hash_text(*bytes)) : std::nullopt;
}

Result<void> make_folders(const std::string& path) {
  const int error = make_all_folders(path);
  if (error == 0) return {};
  return failure("unwritable", path, "cannot make the folder: " + error_words(error));
}

bool file_exists(const std::string& path) {
  return disk_entry(path).kind != DiskEntry::Kind::missing;
}

std::string file_identity(const std::string& path) {
  const DiskEntry entry = disk_entry(path);
  return entry.number == 0 ? real_path(path) : fmt::format("{}:{}", entry.volume, entry.number);
}

bool same_file(const std::string& a, const std::string& b) {
  return !a.empty() && !b.empty() && file_identity(a) == file_identity(b);
}

std::vector<std::string> names_in(const std::string& folder) {
  std::vector<std::string> names;
  visit_folder(folder, [&](const std::string& name, bool /*is_folder*/) { names.push_back(name); });
  std::sort(names.begin(), names.end());
  return names;
}

std::string suggested_file(const std::string& path) {
  constexpr int most_missing_folders = 16;

  std::string missing = path;
  for (int i = 0; i < most_missing_folders && !file_exists(folder_of(missing)); ++i) {
    missing = folder_of(missing);
  }
  return file_exists(missing) ? "" : suggestion(name_of(missing), names_in(folder_of(missing)));
}

}  // namespace kasuri
