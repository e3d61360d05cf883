#pragma once

#include <sys/resource.h>

#include <filesystem>
#include <map>
#include <string>

#include "shared/format/files.hpp"

namespace kasuri::testing {

/// Does some work while no file can grow past a size, as on a disk that is nearly full.
template <class Work>
auto with_room_for(rlim_t bytes, const Work& work) {
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{bytes, usual.rlim_max};
  setrlimit(RLIMIT_FSIZE, &small);
  auto result = work();
  setrlimit(RLIMIT_FSIZE, &usual);
  return result;
}

/// Every file and folder below a folder, hidden ones too, each with a hash of what it holds.
inline std::map<std::string, std::uint64_t> all_below(const std::string& folder) {
  std::map<std::string, std::uint64_t> found;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    found[entry.path().string()] = hash_of_file(entry.path().string()).value_or(0);
  }
  return found;
}

}  // namespace kasuri::testing
