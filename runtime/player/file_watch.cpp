#include "runtime/player/file_watch.hpp"

#include <utility>

#include "shared/format/disk_calls.hpp"
#include "shared/geometry/hash.hpp"

namespace kasuri {

FileWatch::FileWatch(std::vector<std::string> paths) : paths_(std::move(paths)), stamp_(stamp()) {}

bool FileWatch::take_change() {
  const std::uint64_t now = stamp();
  return std::exchange(stamp_, now) != now;
}

std::uint64_t FileWatch::stamp() const {
  std::uint64_t stamp = 0;
  for (const std::string& path : paths_) {
    const DiskEntry entry = disk_entry(path);
    stamp = mix(mix(stamp, static_cast<std::uint64_t>(entry.modified)), entry.size);
  }
  return stamp;
}

}  // namespace kasuri
