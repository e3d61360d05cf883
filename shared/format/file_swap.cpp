#include "shared/format/file_swap.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <csignal>
#include <random>
#include <set>

#include "shared/format/disk_calls.hpp"
#include "shared/format/files.hpp"

namespace kasuri {
namespace {

/// In the same folder, and so on the same disk.
std::string unused_name_beside(const std::string& path) {
  std::random_device random;
  return path.substr(0, path.rfind('/') + 1) +
         fmt::format(".kasuri-{:08x}{:08x}.tmp", random(), random());
}

/// Writes the bytes through to the disk. Gives errno.
int write_through(std::FILE* file, std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), bytes.size(), 1, file) != 1) return errno;
  return std::fflush(file) != 0 ? errno : sync_file(file);
}

std::string words_of(int error) {
  return error == 0 ? "" : error_words(error);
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
  const DiskEntry entry = disk_entry(path);
  if (entry.kind == DiskEntry::Kind::missing && entry.error != ELOOP) return "";
  if (entry.kind == DiskEntry::Kind::folder) return "it is a folder, and not a file";
  if (entry.kind != DiskEntry::Kind::file) return "it is not an ordinary file";
  return words_of(write_protection(path));
}

FileSwap::FileSwap() : signals_(std::make_unique<HeldSignals>()) {}

FileSwap::~FileSwap() {
  for (const Entry& entry : entries_) {
    if (!entry.placed) remove_entry(entry.draft);
    if (entry.old.empty()) {
      if (entry.placed) remove_entry(entry.target);
      continue;
    }

    // Renaming one of a file's hard links to another does nothing, and leaves both.
    if (same_file(entry.old, entry.target) || rename_entry(entry.old, entry.target) == 0) {
      remove_entry(entry.old);
    }
  }
  for (auto folder = new_folders_.rbegin(); folder != new_folders_.rend(); ++folder) {
    remove_entry(*folder);
  }
}

std::string FileSwap::make_folder(const std::string& folder) {
  const DiskEntry entry = disk_entry(folder);
  if (entry.kind == DiskEntry::Kind::folder) return "";
  if (entry.kind != DiskEntry::Kind::missing) return folder + " is a file, and not a folder";
  if ((entry.error != ENOENT && entry.error != ENOTDIR) || folder_of(folder) == folder) {
    return error_words(entry.error);
  }

  if (std::string why = make_folder(folder_of(folder)); !why.empty()) return why;
  const int error = make_one_folder(folder);
  if (error == 0) new_folders_.push_back(folder);
  return disk_entry(folder).kind == DiskEntry::Kind::folder ? "" : words_of(error);
}

std::string FileSwap::add(const std::string& path, std::string_view bytes, bool executable) {
  const std::string draft = unused_name_beside(path);
  OpenFile file = open_new_file(draft);
  if (!file) return errno == ENOENT ? "its folder does not exist" : error_words(errno);

  entries_.push_back({path, draft});
  inherit_mode(file.get(), path, executable);
  int trouble = write_through(file.get(), bytes);
  if (std::fclose(file.release()) != 0 && trouble == 0) trouble = errno;
  return words_of(trouble);
}

std::optional<FileSwap::Failure> FileSwap::finish() {
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    Entry& entry = entries_[i];

    // Nothing can fail after the last. With a hard link, the others too are never absent.
    if (i + 1 < entries_.size() && disk_entry(entry.target).kind == DiskEntry::Kind::file) {
      const std::string old = unused_name_beside(entry.target);
      int error = make_hard_link(entry.target, old);
      if (error != 0) error = rename_entry(entry.target, old);
      if (error != 0) return Failure{i, error_words(error)};
      entry.old = old;
    }

    const int error = rename_entry(entry.draft, entry.target);
    if (error != 0) return Failure{i, error_words(error)};
    entry.placed = true;
  }

  std::set<std::string> changed;
  for (const Entry& entry : entries_) {
    if (!entry.old.empty()) remove_entry(entry.old);
    changed.insert(folder_of(entry.target));
  }
  for (const std::string& folder : new_folders_) {
    changed.insert(folder_of(folder));
  }
  for (const std::string& folder : changed) {
    sync_folder(folder);
  }

  entries_.clear();
  new_folders_.clear();
  return std::nullopt;
}

}  // namespace kasuri
