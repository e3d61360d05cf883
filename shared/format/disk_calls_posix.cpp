#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <tuple>

#include "shared/format/disk_calls.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

int errno_of(int result) {
  return result == 0 ? 0 : errno;
}

std::int64_t nanoseconds_of(const timespec& time) {
  return std::int64_t{time.tv_sec} * 1'000'000'000 + time.tv_nsec;
}

}  // namespace

DiskEntry disk_entry(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return {.error = errno};

  using Kind = DiskEntry::Kind;
  return {.kind = S_ISREG(status.st_mode)   ? Kind::file
                  : S_ISDIR(status.st_mode) ? Kind::folder
                                            : Kind::other,
          .size = static_cast<std::uint64_t>(status.st_size),
#ifdef __APPLE__
          .modified = nanoseconds_of(status.st_mtimespec),
          .changed = nanoseconds_of(status.st_ctimespec),
#else
          .modified = nanoseconds_of(status.st_mtim),
          .changed = nanoseconds_of(status.st_ctim),
#endif
          .volume = static_cast<std::uint64_t>(status.st_dev),
          .number = status.st_ino};
}

std::string resolved_path(const std::string& path) {
  std::error_code error;
  const std::filesystem::path real = std::filesystem::weakly_canonical(path, error);
  return error ? path : real.string();
}

int visit_folder(const std::string& path, const EntryVisitor& visit) {
  DIR* folder = opendir(path.c_str());
  if (folder == nullptr) return errno;

  while (const dirent* entry = readdir(folder)) {
    const std::string name = entry->d_name;
    if (name == "." || name == "..") continue;

    bool is_folder = entry->d_type == DT_DIR;
    if (entry->d_type == DT_LNK || entry->d_type == DT_UNKNOWN) {
      is_folder = disk_entry((path + "/").append(name)).kind == DiskEntry::Kind::folder;
    }
    visit(name, is_folder);
  }
  closedir(folder);
  return 0;
}

int make_one_folder(const std::string& path) {
  return errno_of(mkdir(path.c_str(), 0777));
}

int remove_entry(const std::string& path) {
  return errno_of(std::remove(path.c_str()));
}

int make_hard_link(const std::string& existing, const std::string& path) {
  return errno_of(link(existing.c_str(), path.c_str()));
}

int rename_entry(const std::string& from, const std::string& to) {
  return errno_of(std::rename(from.c_str(), to.c_str()));
}

int write_protection(const std::string& path) {
  return errno_of(access(path.c_str(), W_OK));
}

OpenFile open_to_read(const std::string& path) {
  return OpenFile(std::fopen(path.c_str(), "rb"));
}

OpenFile open_new_file(const std::string& path) {
  return OpenFile(std::fopen(path.c_str(), "wbx"));
}

void inherit_mode(std::FILE* file, const std::string& replaced, bool executable) {
  struct stat like{};
  if (stat(replaced.c_str(), &like) != 0) {
    if (!executable || fstat(fileno(file), &like) != 0) return;
  } else if (fchown(fileno(file), like.st_uid, like.st_gid) != 0) {
    // Only root may give a file away. For others, keeping the group is the most that can be done.
    std::ignore = fchown(fileno(file), static_cast<uid_t>(-1), like.st_gid);
  }
  fchmod(fileno(file), (like.st_mode & 07777U) | (executable ? 0111U : 0U));
}

int sync_file(std::FILE* file) {
  return fsync(fileno(file)) == 0 || errno == EINVAL ? 0 : errno;
}

void sync_folder(const std::string& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

int claim_folder(const std::string& folder, std::intptr_t& handle) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return errno;

  const int error = errno_of(flock(descriptor, LOCK_EX | LOCK_NB));
  if (error == 0) {
    handle = descriptor;
  } else {
    close(descriptor);
  }
  return error == EWOULDBLOCK ? EBUSY : error;
}

void drop_claim(std::intptr_t handle) {
  close(static_cast<int>(handle));
}

std::string error_words(int error) {
  return lower_case(std::generic_category().message(error));
}

}  // namespace kasuri
