#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <thread>
#include <utility>

namespace kasuri {

/// Shared between long work and whoever waits for it.
struct JobProgress {
  std::atomic<std::size_t> done{0};
  std::atomic<std::size_t> total{0};
  std::atomic<bool> cancelled{false};

  /// From 0 to 1.
  double fraction() const;
};

/// Calls `work` with each index below `count`, on all cores, and counts them in `progress`. Once
/// that is cancelled, no more are begun.
void on_all_cores(std::size_t count, JobProgress& progress,
                  const std::function<void(std::size_t)>& work);

/// Work on a thread of its own, which must look at `cancelled` often. Dropping a job cancels it.
template <class T>
class Job {
 public:
  Job() = default;
  ~Job() { cancel(); }
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  /// Cancels any earlier work. `work` must own all that it reads.
  void start(std::function<T(JobProgress&)> work) {
    cancel();
    state_ = std::make_unique<State>();
    thread_ = std::thread([state = state_.get(), work = std::move(work)] {
      state->result.emplace(work(state->progress));
      state->finished = true;
    });
  }

  /// Asks the work to stop early. What it has by then can still be taken.
  void wind_up() {
    if (state_) state_->progress.cancelled = true;
  }

  void cancel() {
    wind_up();
    wait();
    state_.reset();
  }

  void wait() {
    if (thread_.joinable()) thread_.join();
  }

  /// From start() until the result is taken.
  bool active() const { return state_ != nullptr; }
  double fraction() const { return state_ ? state_->progress.fraction() : 0; }

  /// The result, once, when it is ready.
  std::optional<T> take() {
    if (!state_ || !state_->finished) return std::nullopt;

    wait();
    const std::unique_ptr<State> state = std::move(state_);
    return std::move(state->result);
  }

 private:
  struct State {
    JobProgress progress;
    std::optional<T> result;
    std::atomic<bool> finished{false};
  };

  std::unique_ptr<State> state_;
  std::thread thread_;
};

}  // namespace kasuri
