#include "shared/format/files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>

#include "shared/format/files_read.hpp"
#include "shared/format/native_path.hpp"
#include "shared/format/output.hpp"
#include "shared/geometry/hash.hpp"
#include "shared/text/text.hpp"

#ifndef _WIN32
#include <sys/stat.h>
#endif

namespace kasuri {

namespace fs = std::filesystem;

Result<std::string> read_file(const std::string& path, std::size_t limit) {
  const auto refuse = [&](const std::string& why) {
    return failure("unreadable", path, "cannot read it: " + why);
  };

  FilesRead::note(path);
  std::error_code error;
  const fs::file_status status = fs::status(native_path(path), error);
  if (!fs::exists(status)) return refuse(error_words(error ? error.value() : ENOENT));
  if (fs::is_directory(status)) return refuse("it is a folder, and not a file");
  if (!fs::is_regular_file(status)) return refuse("it is not an ordinary file");

  const std::uintmax_t size = fs::file_size(native_path(path), error);
  if (error) return refuse(error_words(error.value()));
  if (size > limit) {
    return failure(
        "limit", path,
        fmt::format("the file is too large: it has {} bytes, but the limit is {}", size, limit));
  }

  const OpenFile file = open_to_read(native_path(path));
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
  std::error_code error;
  fs::create_directories(native_path(path), error);
  if (!error) return {};
  return failure("unwritable", path, "cannot make the folder: " + error_words(error.value()));
}

bool file_exists(const std::string& path) {
  std::error_code error;
  return fs::exists(native_path(path), error);
}

std::string file_identity(const std::string& path) {
#ifdef _WIN32
  return lower_case(real_path(path));
#else
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return real_path(path);
  return fmt::format("{}:{}", status.st_dev, status.st_ino);
#endif
}

bool same_file(const std::string& a, const std::string& b) {
  return !a.empty() && !b.empty() && file_identity(a) == file_identity(b);
}

std::vector<std::string> names_in(const std::string& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(native_path(folder), error);
       !error && entry != fs::directory_iterator(); entry.increment(error)) {
    names.push_back(path_text(entry->path().filename()));
  }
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
