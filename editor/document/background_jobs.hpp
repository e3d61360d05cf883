#pragma once

#include <cstdint>
#include <functional>
#include <memory>

namespace kasuri {

/// One thread that runs jobs in turn, so that they never hold up a frame.
class BackgroundJobs {
 public:
  BackgroundJobs();

  /// Finishes the job that is running, and drops the rest.
  ~BackgroundJobs();

  /// What a job leaves for the main thread to do. It may be empty.
  using Sequel = std::function<void()>;

  /// Replaces a job of the same key that has not started. `wake` is called on the other thread when
  /// there is a sequel to collect.
  void post(std::uint64_t key, std::function<Sequel()> job, std::function<void()> wake = {});

  /// Runs the sequels of finished jobs.
  void collect();

  /// Waits until every job is done.
  void wait();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace kasuri
