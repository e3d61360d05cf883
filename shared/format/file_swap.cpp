#include "shared/format/file_swap.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <csignal>
#include <random>
#include <set>
#include <tuple>

#include "shared/format/native_path.hpp"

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

/// In the same folder, and so on the same disk.
fs::path unused_name_beside(const fs::path& path) {
  std::random_device random;
  return path.parent_path() / fmt::format(".kasuri-{:08x}{:08x}.tmp", random(), random());
}

/// Gives a new file the owner and permissions of the one that it will replace.
void inherit_mode([[maybe_unused]] std::FILE* file, [[maybe_unused]] const fs::path& replaced,
                  [[maybe_unused]] bool executable) {
#ifndef _WIN32
  struct stat like{};
  if (stat(replaced.c_str(), &like) != 0) {
    if (!executable || fstat(fileno(file), &like) != 0) return;
  } else if (fchown(fileno(file), like.st_uid, like.st_gid) != 0) {
    // Only root may give a file away. For others, keeping the group is the most that can be done.
    std::ignore = fchown(fileno(file), static_cast<uid_t>(-1), like.st_gid);
  }
  fchmod(fileno(file), (like.st_mode & 07777U) | (executable ? 0111U : 0U));
#endif
}

/// Writes the bytes through to the disk. Gives errno.
int write_through(std::FILE* file, std::string_view bytes) {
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
  const int descriptor = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
#endif
}

std::string words_of(const std::error_code& error) {
  return error ? error_words(error.default_error_condition().value()) : "";
}

}  // namespace

/// Puts off the signals that would end the program with drafts lying about.
class FileSwap::HeldSignals {
#ifdef __linux__
 public:
  HeldSignals() {
    sigset_t held;
    sigemptyset(&held);
    for (const int number : {SIGHUP, SIGINT, SIGTERM, SIGXFSZ}) {
      sigaddset(&held, number);
    }
    pthread_sigmask(SIG_BLOCK, &held, &before_);
  }

  ~HeldSignals() {
    // A file that passed `ulimit -f` is reported as any failed write is, so its signal is dropped.
    sigset_t too_large;
    sigemptyset(&too_large);
    sigaddset(&too_large, SIGXFSZ);
    const timespec at_once{};
    sigtimedwait(&too_large, nullptr, &at_once);
    pthread_sigmask(SIG_SETMASK, &before_, nullptr);
  }

  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;

 private:
  sigset_t before_{};
#endif
};

std::string obstacle_at(const std::string& path) {
  std::error_code error;
  const fs::file_status status = fs::symlink_status(native_path(path), error);
  if (!fs::exists(status)) return "";
  if (fs::is_directory(status)) return "it is a folder, and not a file";
  if (!fs::is_regular_file(status)) return "it is not an ordinary file";
#ifndef _WIN32
  if (access(path.c_str(), W_OK) != 0) return error_words(errno);
#endif
  return "";
}

FileSwap::FileSwap() : signals_(std::make_unique<HeldSignals>()) {}

FileSwap::~FileSwap() {
  std::error_code error;
  for (const Entry& entry : entries_) {
    if (!entry.placed) fs::remove(entry.draft, error);
    if (entry.old.empty()) {
      if (entry.placed) fs::remove(entry.target, error);
      continue;
    }

    // Renaming one of a file's hard links to another does nothing, and leaves both.
    fs::rename(entry.old, entry.target, error);
    if (!error) fs::remove(entry.old, error);
  }
  for (auto folder = new_folders_.rbegin(); folder != new_folders_.rend(); ++folder) {
    fs::remove(*folder, error);
  }
}

std::string FileSwap::make_folder(const std::string& folder) {
  std::error_code error;
  std::vector<fs::path> missing;
  fs::path above = native_path(folder);
  for (; above.has_relative_path() && !fs::exists(above, error); above = above.parent_path()) {
    missing.push_back(above);
  }
  if (!fs::is_directory(above, error)) return path_text(above) + " is a file, and not a folder";

  for (; !missing.empty() && !error; missing.pop_back()) {
    if (fs::create_directory(missing.back(), error)) new_folders_.push_back(missing.back());
  }
  return words_of(error);
}

std::string FileSwap::add(const std::string& path, std::string_view bytes, bool executable) {
  const fs::path target = native_path(path);
  const fs::path draft = unused_name_beside(target);
  OpenFile file = open_new_file(draft);
  if (!file) return errno == ENOENT ? "its folder does not exist" : error_words(errno);

  entries_.push_back({target, draft});
  inherit_mode(file.get(), target, executable);
  int trouble = write_through(file.get(), bytes);
  if (std::fclose(file.release()) != 0 && trouble == 0) trouble = errno;
  return trouble == 0 ? "" : error_words(trouble);
}

std::optional<FileSwap::Failure> FileSwap::finish() {
  std::error_code error;
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    Entry& entry = entries_[i];

    // Nothing can fail after the last. With a hard link, the others too are never absent.
    if (i + 1 < entries_.size() && fs::is_regular_file(entry.target, error)) {
      const fs::path old = unused_name_beside(entry.target);
      fs::create_hard_link(entry.target, old, error);
      if (error) fs::rename(entry.target, old, error);
      if (error) return Failure{i, words_of(error)};
      entry.old = old;
    }

    fs::rename(entry.draft, entry.target, error);
    if (error) return Failure{i, words_of(error)};
    entry.placed = true;
  }

  std::set<fs::path> changed;
  for (const Entry& entry : entries_) {
    if (!entry.old.empty()) fs::remove(entry.old, error);
    changed.insert(entry.target.parent_path());
  }
  for (const fs::path& folder : new_folders_) {
    changed.insert(folder.parent_path());
  }
  for (const fs::path& folder : changed) {
    sync_folder(folder);
  }

  entries_.clear();
  new_folders_.clear();
  return std::nullopt;
}

}  // namespace kasuri
