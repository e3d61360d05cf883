#include "shared/format/files.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <random>

#include "shared/format/native_path.hpp"
#include "shared/geometry/hash.hpp"
#include "shared/text/text.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace kasuri {

namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

using File = std::unique_ptr<std::FILE, CloseFile>;

/// For writing, it fails if the file is there already.
File open_file(const fs::path& path, bool to_write) {
#ifdef _WIN32
  return File(_wfopen(path.c_str(), to_write ? L"wb" : L"rb"));
#else
  return File(std::fopen(path.c_str(), to_write ? "wbx" : "rb"));
#endif
}

std::string reason(int error) {
  return lower_case(std::generic_category().message(error));
}

/// Where a chain of links ends, whether or not anything is there yet.
fs::path behind_links(fs::path path) {
  std::error_code error;
  for (int hops = 0; hops < 40 && fs::is_symlink(path, error); ++hops) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return path;
}

/// Writes the bytes through to the disk, with the owner and permissions of `like`. Gives errno.
int write_through(std::FILE* file, std::string_view bytes, [[maybe_unused]] const fs::path& like) {
#ifndef _WIN32
  if (struct stat old{}; stat(like.c_str(), &old) == 0) {
    // Only root may give a file away. For others, keeping the group is the most that can be done.
    if (fchown(fileno(file), old.st_uid, old.st_gid) != 0) {
      std::ignore = fchown(fileno(file), static_cast<uid_t>(-1), old.st_gid);
    }
    fchmod(fileno(file), old.st_mode & 07777U);
  }
#endif
  if (!bytes.empty() && std::fwrite(bytes.data(), bytes.size(), 1, file) != 1) return errno;
  if (std::fflush(file) != 0) return errno;
#ifdef _WIN32
  return _commit(_fileno(file)) == 0 ? 0 : errno;
#else
  return fsync(fileno(file)) == 0 || errno == EINVAL ? 0 : errno;
#endif
}

/// Makes a rename survive a power cut.
void sync_folder([[maybe_unused]] const fs::path& folder) {
#ifndef _WIN32
  const int descriptor = open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
#endif
}

bool is_writable([[maybe_unused]] const fs::path& path) {
#ifdef _WIN32
  return true;
#else
  return access(path.c_str(), W_OK) == 0;
#endif
}

bool is_absolute(std::string_view path) {
  return path.starts_with('/') || path.starts_with('\\') || (path.size() > 2 && path[1] == ':');
}

}  // namespace

Result<std::string> read_file(const std::string& path, std::size_t limit) {
  const auto refuse = [&](const std::string& why) {
    return failure("unreadable", path, "cannot read it: " + why);
  };

  std::error_code error;
  const fs::file_status status = fs::status(native_path(path), error);
  if (!fs::exists(status)) return refuse(reason(error ? error.value() : ENOENT));
  if (fs::is_directory(status)) return refuse("it is a folder, and not a file");
  if (!fs::is_regular_file(status)) return refuse("it is not an ordinary file");

  const std::uintmax_t size = fs::file_size(native_path(path), error);
  if (error) return refuse(reason(error.value()));
  if (size > limit) {
    return failure(
        "limit", path,
        fmt::format("the file is too large: it has {} bytes, but the limit is {}", size, limit));
  }

  const File file = open_file(native_path(path), false);
  if (!file) return refuse(reason(errno));

  std::string bytes(static_cast<std::size_t>(size), '\0');
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
  if (std::ferror(file.get()) != 0) return refuse(reason(errno));
  return bytes;
}

Result<void> save_file(const std::string& path, std::string_view bytes) {
  const auto refuse = [&](const std::string& why) {
    return failure("unwritable", path, "cannot save it: " + why);
  };

  std::error_code error;
  const fs::path target = behind_links(native_path(path));
  const fs::file_status status = fs::symlink_status(target, error);
  if (fs::is_directory(status)) return refuse("it is a folder, and not a file");
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    return refuse("it is not an ordinary file");
  }
  if (fs::exists(status) && !is_writable(target)) return refuse(reason(errno));

  const fs::path draft =
      target.parent_path() / fmt::format(".kasuri-{:08x}.tmp", std::random_device()());
  File file = open_file(draft, true);
  if (!file) return refuse(errno == ENOENT ? "its folder does not exist" : reason(errno));

  int trouble = write_through(file.get(), bytes, target);
  if (std::fclose(file.release()) != 0 && trouble == 0) trouble = errno;
  if (trouble == 0) {
    fs::rename(draft, target, error);
    trouble = error.value();
  }
  if (trouble != 0) {
    fs::remove(draft, error);
    return refuse(reason(trouble));
  }

  sync_folder(target.parent_path());
  return {};
}

std::optional<std::uint64_t> hash_of_file(const std::string& path) {
  const Result<std::string> bytes = read_file(path);
  return bytes ? std::optional(hash_text(*bytes)) : std::nullopt;
}

Result<void> make_folders(const std::string& path) {
  std::error_code error;
  fs::create_directories(native_path(path), error);
  if (!error) return {};
  return failure("unwritable", path, "cannot make the folder: " + reason(error.value()));
}

bool file_exists(const std::string& path) {
  std::error_code error;
  return fs::exists(native_path(path), error);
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

std::string folder_of(std::string_view path) {
  const std::string folder = path_text(native_path(path).parent_path());
  return folder.empty() ? "." : folder;
}

std::string name_of(std::string_view path) {
  return path_text(native_path(path).filename());
}

std::string stem_of(std::string_view path) {
  return path_text(native_path(path).stem());
}

std::string extension_of(std::string_view path) {
  return lower_case(path_text(native_path(path).extension()));
}

std::string forward_slashed(std::string path) {
  std::replace(path.begin(), path.end(), '\\', '/');
  return path;
}

std::string normal_path(std::string_view path) {
  const std::string slashed = forward_slashed(std::string(path));
  std::string normal = path_text(native_path(slashed).lexically_normal());
  if (normal.size() > 1 && normal.back() == '/') normal.pop_back();
  return normal;
}

std::string join_path(std::string_view folder, std::string_view path) {
  if (is_absolute(path) || folder.empty() || folder == ".") return normal_path(path);

  // The folder is a real path, in which a backslash may be part of a name.
  std::string joined =
      path_text((native_path(folder) / native_path(normal_path(path))).lexically_normal());
  if (joined.size() > 1 && joined.back() == '/') joined.pop_back();
  return joined;
}

std::string absolute_path(std::string_view path) {
  std::error_code error;
  const fs::path whole =
      fs::absolute(native_path(path.empty() ? "." : path), error).lexically_normal();
  return path_text(whole.has_filename() ? whole : whole.parent_path());
}

std::string relative_path(std::string_view path, std::string_view folder) {
  const fs::path whole = native_path(absolute_path(path));
  const fs::path way = whole.lexically_relative(native_path(absolute_path(folder)));
  return path_text(way.empty() ? whole : way);
}

}  // namespace kasuri
