#pragma once

#include <cstdint>
#include <cstdio>
#include <functional>
#include <memory>
#include <string>

// Each system's own calls on the disk. MinGW's std::filesystem will not do: it fails on long paths
// and at the top of a network share, and tells neither files nor moments of one second apart.
// A function that gives an int gives 0, or an errno.

namespace kasuri {

/// What is at a path, behind any links.
struct DiskEntry {
  enum class Kind { missing, file, folder, other };

  Kind kind = Kind::missing;
  int error = 0;  ///< Why it is missing.
  std::uint64_t size = 0;
  std::int64_t modified = 0;  ///< In nanoseconds since 1970.
  std::int64_t changed = 0;   ///< Also by a rename, or new permissions.
  std::uint64_t volume = 0;
  std::uint64_t number = 0;  ///< Within its volume; 0 where that has no numbers.
};

DiskEntry disk_entry(const std::string& path);

/// An absolute path, with the links resolved in as much of it as exists.
std::string resolved_path(const std::string& path);

/// Goes through what a folder holds, in no order.
using EntryVisitor = std::function<void(const std::string& name, bool is_folder)>;
int visit_folder(const std::string& path, const EntryVisitor& visit);

int make_one_folder(const std::string& path);
int remove_entry(const std::string& path);  ///< A file, or an empty folder.
int make_hard_link(const std::string& existing, const std::string& path);

/// Replaces any file at `to` in one step.
int rename_entry(const std::string& from, const std::string& to);

/// Why a file that exists may not be written.
int write_protection(const std::string& path);

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

/// Null, with errno set, if the file could not be opened.
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

OpenFile open_to_read(const std::string& path);
OpenFile open_new_file(const std::string& path);

/// Gives a new file the owner and permissions of the one that it will replace, where it can.
void inherit_mode(std::FILE* file, const std::string& replaced, bool executable);

/// Make a flushed file, and the renames in a folder, survive a power cut.
int sync_file(std::FILE* file);
void sync_folder(const std::string& folder);

/// For FolderLock. It gives EBUSY while another has the claim, and sets `handle` only on success.
int claim_folder(const std::string& folder, std::intptr_t& handle);
void drop_claim(std::intptr_t handle);

/// What an errno means, in lower case.
std::string error_words(int error);

}  // namespace kasuri
