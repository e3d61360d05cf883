#include "shared/format/folder_lock.hpp"

#include <cerrno>
#include <thread>

#include "shared/format/disk_calls.hpp"

namespace kasuri {

FolderLock::FolderLock(const std::string& folder, std::chrono::milliseconds patience) {
  constexpr std::chrono::milliseconds pause{2};
  for (; claim_folder(folder, handle_) == EBUSY && patience >= pause; patience -= pause) {
    std::this_thread::sleep_for(pause);
  }
}

FolderLock::~FolderLock() {
  if (held()) drop_claim(handle_);
}

}  // namespace kasuri
