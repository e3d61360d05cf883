#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace kasuri {

/// A claim to a folder, which no other FolderLock can have meanwhile. The system drops it when the
/// program dies.
class FolderLock {
 public:
  /// While another has the claim, this waits for up to `patience`.
  explicit FolderLock(const std::string& folder, std::chrono::milliseconds patience = {});
  ~FolderLock();
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

  /// False if another has the claim, or there is no such folder.
  bool held() const { return handle_ >= 0; }

 private:
  std::intptr_t handle_ = -1;
};

}  // namespace kasuri
