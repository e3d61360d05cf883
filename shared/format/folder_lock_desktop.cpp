#include "shared/format/folder_lock.hpp"

#include <thread>

#include "shared/format/native_path.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#endif

namespace kasuri {
namespace {

constexpr std::intptr_t claim_failed = -1;
constexpr std::intptr_t claim_is_taken = -2;

#ifdef _WIN32

/// Windows cannot lock a folder, so the claim is a file in it that is open for nobody else.
std::intptr_t claim_folder(const std::filesystem::path& folder) {
  HANDLE file = CreateFileW((folder / ".lock").c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS,
                            FILE_ATTRIBUTE_HIDDEN, nullptr);
  if (file != INVALID_HANDLE_VALUE) return reinterpret_cast<std::intptr_t>(file);
  return GetLastError() == ERROR_SHARING_VIOLATION ? claim_is_taken : claim_failed;
}

void drop_claim(std::intptr_t handle) {
  CloseHandle(reinterpret_cast<HANDLE>(handle));
}

#else

std::intptr_t claim_folder(const std::filesystem::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return claim_failed;
  if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) return descriptor;

  const bool is_taken = errno == EWOULDBLOCK;
  close(descriptor);
  return is_taken ? claim_is_taken : claim_failed;
}

void drop_claim(std::intptr_t handle) {
  close(static_cast<int>(handle));
}

#endif

}  // namespace

FolderLock::FolderLock(const std::string& folder, std::chrono::milliseconds patience)
    : handle_(claim_folder(native_path(folder))) {
  constexpr std::chrono::milliseconds pause{2};
  for (; handle_ == claim_is_taken && patience >= pause; patience -= pause) {
    std::this_thread::sleep_for(pause);
    handle_ = claim_folder(native_path(folder));
  }
}

FolderLock::~FolderLock() {
  if (held()) drop_claim(handle_);
}

}  // namespace kasuri
