#include "editor/lab/job.hpp"

#include <algorithm>
#include <vector>

namespace kasuri {

double JobProgress::fraction() const {
  const std::size_t all = total;
  return all == 0 ? 0 : std::min(1.0, static_cast<double>(done) / static_cast<double>(all));
}

void on_all_cores(std::size_t count, JobProgress& progress,
                  const std::function<void(std::size_t)>& work) {
  progress.total += count;
  std::atomic<std::size_t> next{0};
  const auto take_turns = [&] {
    for (std::size_t index = next++; index < count && !progress.cancelled; index = next++) {
      work(index);
      ++progress.done;
    }
  };

  const std::size_t cores = std::min<std::size_t>(count, std::thread::hardware_concurrency());
  std::vector<std::jthread> others;
  for (std::size_t core = 1; core < cores; ++core) {
    others.emplace_back(take_turns);
  }
  take_turns();
}

}  // namespace kasuri
