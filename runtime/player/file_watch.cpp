#include "runtime/player/file_watch.hpp"

#include <filesystem>
#include <utility>

#include "shared/format/native_path.hpp"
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
    const std::filesystem::path file = native_path(path);
    std::error_code error;
    const auto written = std::filesystem::last_write_time(file, error).time_since_epoch();
    stamp = mix(stamp, static_cast<std::uint64_t>(written.count()));
    stamp = mix(stamp, std::filesystem::file_size(file, error));
  }
  return stamp;
}

}  // namespace kasuri
